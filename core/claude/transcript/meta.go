package transcript

import (
	"cmp"
	"time"
)

// Meta is what the records say about the session as a whole.
type Meta struct {
	LaunchDir   string
	LastDir     string // where the session's shell is now
	Branch      string
	Version     string
	ForkedFrom  string
	FirstRecord string    // the uuid of the first user record, which a copy of the session shares
	Tokens      int       // the size of the model's context at its last reply
	Began       time.Time // of the first record that has a time
	LastMessage time.Time // when the user or the model last said or did something
	Driver      Driver
}

// A Driver is what runs a session. If a session has had both, the person counts.
type Driver uint8

// The drivers of a session.
const (
	UnknownDriver Driver = iota
	Script               // claude -p, or a program that uses the SDK
	Person
	Teammate // another session, which leads a team
)

// IsPerson reports that nothing shows the session to be run by a program.
func (d Driver) IsPerson() bool { return d == Person || d == UnknownDriver }

// Titles are the latest names of a session. Each may be empty.
type Titles struct {
	ByUser  string
	ByHost  string
	Summary string // what old versions of Claude Code wrote instead of a title
}

// Add takes in what a later part of the file says.
func (m *Meta) Add(later Meta) {
	m.LaunchDir = cmp.Or(m.LaunchDir, later.LaunchDir)
	m.FirstRecord = cmp.Or(m.FirstRecord, later.FirstRecord)
	m.Began = cmp.Or(m.Began, later.Began)
	m.LastDir = cmp.Or(later.LastDir, m.LastDir)
	m.ForkedFrom = cmp.Or(later.ForkedFrom, m.ForkedFrom)
	m.Branch = cmp.Or(later.Branch, m.Branch)
	m.Version = cmp.Or(later.Version, m.Version)
	m.Tokens = cmp.Or(later.Tokens, m.Tokens)
	m.Driver = max(m.Driver, later.Driver)
	if later.LastMessage.After(m.LastMessage) {
		m.LastMessage = later.LastMessage
	}
}
