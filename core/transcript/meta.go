package transcript

import "cmp"

// Meta is what the records say about the session as a whole.
type Meta struct {
	LaunchDir  string
	Branch     string
	Version    string
	ForkedFrom string
	Tokens     int // in the model's context, at its last reply
	title      string
	titleRank  int
}

// Title is the session's name: the user's, else the host's, else its first request.
func (m Meta) Title() string { return m.title }

// Sources of a title, the weakest first.
const (
	TitleFromPrompt = iota + 1
	TitleFromSummary
	TitleFromHost
	TitleFromUser
)

func (m *Meta) OfferTitle(title string, rank int) {
	if title != "" && (rank > m.titleRank || rank == m.titleRank && rank != TitleFromPrompt) {
		m.title, m.titleRank = title, rank
	}
}

// Add takes in what a later part of the file says.
func (m *Meta) Add(later Meta) {
	m.LaunchDir = cmp.Or(m.LaunchDir, later.LaunchDir)
	m.ForkedFrom = cmp.Or(later.ForkedFrom, m.ForkedFrom)
	m.Branch = cmp.Or(later.Branch, m.Branch)
	m.Version = cmp.Or(later.Version, m.Version)
	m.Tokens = cmp.Or(later.Tokens, m.Tokens)
	m.OfferTitle(later.title, later.titleRank)
}
