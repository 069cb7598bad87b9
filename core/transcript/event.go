// Package transcript turns a session's JSONL into typed events. No other package knows the record format.
//
// Start with Read, or with a Reader to follow a file as it grows. Lines are decoded on all cores into
// entries, and one pass in file order then pairs calls with results and settles the queue and rewinds.
// An event's text is as it was written: pass it through package text before it is shown or stored.
package transcript

import (
	"sort"
	"time"
)

// A Transcript is a session's events in file order. It is never changed once made.
type Transcript struct {
	Meta
	Events  []Event
	Lines   int
	Damaged int // lines that held a broken record, or were over a limit
}

// Kind is what an event is.
type Kind uint8

// The kinds of event.
const (
	Prompt     Kind = iota + 1 // the human's words
	Reply                      // the assistant's
	ToolCall                   // with its result, once there is one
	Plan                       // the model's own plan, handed over as a first message
	Compaction                 // Text is the summary
	HookOutput                 // what a hook put before the model; About names the hook
	JobEnd                     // About is the id of a background job or subagent that has ended
	Aside                      // an interruption, a bare slash command or a shell escape
)

// Via is how the human's words came.
type Via uint8

// The ways a Prompt comes.
const (
	Typed       Via = iota
	MidTurn         // typed while the model worked
	Command         // a slash command with its arguments
	CompactText     // the text given to /compact
	Rejection       // About is the call that was refused
	Answer          // About is the question
)

// An Event is one thing that was said or done. A line can hold several.
type Event struct {
	Kind      Kind
	Via       Via
	Sidechain bool // a subagent's
	Abandoned bool // rewound by the user
	Cut       bool // a hook's output that the host replaced with a preview
	Line      int
	Offset    int64  // of the line
	ID        string // the record's uuid, which a fork keeps; queued messages have none
	Time      time.Time
	Text      string
	About     string
	Call      *Call
	Result    *Result // nil while the call runs
	Boundary  *Boundary

	Link string // a prompt's parent, or the id that pairs a call with its result
}

// A Boundary describes a compaction.
type Boundary struct {
	Trigger      string
	TokensBefore int
	TokensAfter  int
}

// Speech reports whether e is something the user or the assistant said in the conversation that stands.
func (e *Event) Speech() bool {
	return (e.Kind == Prompt || e.Kind == Reply) && !e.Sidechain && !e.Abandoned
}

// Range returns the events on lines first to last.
func (t *Transcript) Range(first, last int) []Event { return Between(t.Events, first, last) }

func Between(events []Event, first, last int) []Event {
	from := sort.Search(len(events), func(i int) bool { return events[i].Line >= first })
	events = events[from:]
	return events[:sort.Search(len(events), func(i int) bool { return events[i].Line > last })]
}

// Subject is what was said, or what a call was about.
func (e *Event) Subject() string {
	if e.Kind == ToolCall {
		return e.Call.Target
	}
	return e.Text
}
