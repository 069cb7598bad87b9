// Package transcript defines the events of a session: who said what, which tools ran, and how they ended.
//
// Start with Event. Package claude makes events from Claude Code's files; this package knows no file format.
// An event's text is as it was written, so pass it through package redact before it is shown or stored.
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
	Damaged int // This many lines held a broken record, or were over a limit.
}

// Kind is what an event is.
type Kind uint8

// The kinds of event.
const (
	Prompt       Kind = iota + 1 // A person typed it, unless Sidechain is set.
	Reply                        // Claude wrote it.
	ToolCall                     // Result is set once the call has ended.
	Plan                         // Claude's own plan, handed over as the first message of a session.
	Compaction                   // Text is the summary.
	HookOutput                   // A hook gave this text to the model. About names the hook.
	JobEnd                       // About is the id of a background job or subagent that has ended.
	Aside                        // An interruption, a bare slash command or a shell command typed after "!".
	Automated                    // A message that no person typed. Via says what sent it, and About may name it.
	TaskReminder                 // Claude Code showed the model its task list, which Result.Tasks is.
)

// Via is how a message arrived.
type Via uint8

// The ways a Prompt arrives, the senders of an Automated message, and a kind of Aside.
const (
	Typed       Via = iota
	MidTurn         // It was typed while the model worked.
	Command         // It is a slash command with its arguments.
	CompactText     // It is the text given to /compact.
	Rejection       // About is the call that was refused.
	Answer          // About is the question.

	FromAgent    // A teammate or another session sent it.
	FromSchedule // A timer sent it.
	FromProgram  // A program that drives Claude Code sent it.

	Interruption // This Aside is the user stopping Claude.
)

// HookEvent is the moment at which a hook ran.
type HookEvent uint8

// The moments at which a hook can give text to the model.
const (
	OtherHook HookEvent = iota
	SessionStartHook
	PromptHook      // The user sent a prompt.
	BeforeToolHook  // A tool was about to run.
	AfterToolHook   // A tool succeeded.
	ToolFailureHook // A tool failed.
)

// An Event is one thing that was said or done. A line can hold several.
type Event struct {
	Kind      Kind
	Via       Via
	Hook      HookEvent // It is set for a HookOutput.
	Sidechain bool      // The event belongs to a subagent.
	Abandoned bool      // The event is on a branch that the session did not continue.
	Cut       bool      // Claude Code replaced this hook output with a preview, which Text is.
	CallIndex uint16    // This many tool calls come before this one on its line.
	Line      int
	QueuedAt  int    // This is the line at which a delivered message was first queued, or 0.
	Offset    int64  // This is where the line starts in the file.
	ID        string // This is the record's uuid, which a fork keeps. A message in the queue has none.
	Time      time.Time
	Text      string
	About     string
	Output    string // This is a tool call's whole output. Only decode.ReadWithToolText sets it.
	Option    string // This is the description of the option that an Answer chose, if it has one.
	Pasted    []Span // These parts of a Prompt's Text were pasted, not typed. They are in order.
	Call      *Call
	Result    *Result // It is nil while the call runs.
	Boundary  *Boundary

	// Masker hides the secrets that the user gave. The event's own fields are masked already. Apply it to
	// any other text that is read for a tool call, such as a subagent's file.
	Masker *Masker
}

// A Span is the bytes Text[Start:End].
type Span struct{ Start, End int }

// A Boundary describes a compaction.
type Boundary struct {
	Trigger      string
	TokensBefore int
	TokensAfter  int
}

// Speech reports whether the user or Claude said e in the main conversation, on the branch that continues.
func (e *Event) Speech() bool {
	return (e.Kind == Prompt || e.Kind == Reply) && !e.Sidechain && !e.Abandoned
}

// Subject is what was said, or what a call was about.
func (e *Event) Subject() string {
	if e.Kind == ToolCall {
		return e.Call.Target
	}
	return e.Text
}

// Range returns the events on lines first to last.
func (t *Transcript) Range(first, last int) []Event { return Between(t.Events, first, last) }

// Between returns those of the events, which are in file order, that are on lines first to last.
func Between(events []Event, first, last int) []Event {
	from := sort.Search(len(events), func(i int) bool { return events[i].Line >= first })
	events = events[from:]
	return events[:sort.Search(len(events), func(i int) bool { return events[i].Line > last })]
}
