package transcript

import (
	"cmp"
	"time"
)

// Meta is what the records say about the session as a whole.
type Meta struct {
	LaunchDir   string
	LastDir     string // This is where the session's shell is now.
	Branch      string
	Version     string
	ForkedFrom  string
	Tokens      int       // This many were in the model's context at its last reply.
	LastMessage time.Time // This is when the user or the model last said or did something.
	Driver      Driver

	title     string
	titleRank TitleRank
}

// A Driver is what runs a session. If a session has had both, the person counts.
type Driver uint8

// The drivers of a session.
const (
	UnknownDriver Driver = iota
	Script               // It was run by claude -p, or by a program that uses the SDK.
	Person
)

// A TitleRank says where a title comes from. A higher one is a better title.
type TitleRank uint8

// The sources of a title, the weakest first.
const (
	TitleFromSmallTalk TitleRank = iota + 1
	TitleFromCommand
	TitleFromRequest
	TitleFromSummary
	TitleFromHost
	TitleFromUser
)

// Title is the session's name: the user's, or else Claude Code's, or else its first real request. It is not masked.
func (m Meta) Title() string { return m.title }

// TitleRank says where the title comes from.
func (m Meta) TitleRank() TitleRank { return m.titleRank }

// MaskTitle hides a session's secrets in its title.
func (m *Meta) MaskTitle(masker *Masker) { m.title = masker.Replace(m.title) }

// OfferTitle keeps the better title. Of two prompts that is the first, and of two names the last.
func (m *Meta) OfferTitle(title string, rank TitleRank) {
	if title != "" && (rank > m.titleRank || rank == m.titleRank && rank > TitleFromRequest) {
		m.title = title
		m.titleRank = rank
	}
}

// Add takes in what a later part of the file says.
func (m *Meta) Add(later Meta) {
	m.LaunchDir = cmp.Or(m.LaunchDir, later.LaunchDir)
	m.LastDir = cmp.Or(later.LastDir, m.LastDir)
	m.ForkedFrom = cmp.Or(later.ForkedFrom, m.ForkedFrom)
	m.Branch = cmp.Or(later.Branch, m.Branch)
	m.Version = cmp.Or(later.Version, m.Version)
	m.Tokens = cmp.Or(later.Tokens, m.Tokens)
	m.Driver = max(m.Driver, later.Driver)
	if later.LastMessage.After(m.LastMessage) {
		m.LastMessage = later.LastMessage
	}
	m.OfferTitle(later.title, later.titleRank)
}
