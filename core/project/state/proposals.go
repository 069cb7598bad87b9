package state

import (
	"time"

	"holdfast/core/conversation"
	"holdfast/core/sys/safefile"
)

// A Proposal is a lesson that Claude suggests. It is kept once it is settled, so that it is not made again.
type Proposal struct {
	ID      string            `json:"id"`
	Text    conversation.Text `json:"text"`
	Section conversation.Text `json:"section"`
	Red     bool              `json:"red"`
	Status  ProposalStatus    `json:"status"`
	Made    time.Time         `json:"made"`
	Sources []Quotation       `json:"sources"`
}

// A ProposalStatus is what the user has decided.
type ProposalStatus string

// The statuses of a proposal.
const (
	Waiting   ProposalStatus = "waiting"
	Accepted  ProposalStatus = "accepted"
	Dismissed ProposalStatus = "dismissed"
)

// A Quotation is what a proposal rests on. It outlasts its transcript.
type Quotation struct {
	Session string               `json:"session"`
	Line    int                  `json:"line"`
	Record  string               `json:"record"`
	Time    time.Time            `json:"time"`
	Speaker conversation.Speaker `json:"speaker"`
	About   conversation.Text    `json:"about"` // what the user responded to, or the tool and how it ended
	Text    conversation.Text    `json:"text"`
}

// ProposalsPath is the file that holds the proposals of the project at root.
func (s Store) ProposalsPath(root string) string { return s.path("proposals", root) }

// Proposals returns a project's proposals of every status, oldest first.
func (s Store) Proposals(root string) ([]Proposal, error) {
	proposals, _, err := load[[]Proposal](s.ProposalsPath(root))
	return proposals, err
}

// UpdateProposals changes a project's proposals. It never overwrites a file that it cannot read, and writes nothing
// if change returns an error.
func (s Store) UpdateProposals(root string, change func(*[]Proposal) error) (safefile.Change, error) {
	return update(s.ProposalsPath(root), nil, change)
}

// Announced is what the user was last told about a project at the start of a session.
type Announced struct {
	Proposal string `json:"proposal"` // the id of the newest proposal at that time
	History  bool   `json:"history"`  // that lessons can be found in the history, or there was no need
}

// Announced holds what the user has been told about the project at root.
func (s Store) Announced(root string) Record[Announced] {
	return record[Announced](s, "announced", root)
}
