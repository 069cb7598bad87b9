// Package transcript turns a session's JSONL into typed events. No other package knows the record format.
//
// Start with Read, or with a Reader to follow a file as it grows. Lines are decoded on all cores into
// entries, and one pass in file order then pairs calls with results and settles the queue and rewinds.
// An event's text is as it was written: pass it through package text before it is shown or stored.
package transcript

import (
	"cmp"
	"sort"
	"strings"
	"time"
)

// A Transcript is a session's events in file order. It is never changed once made.
type Transcript struct {
	Meta
	Events  []Event
	Lines   int
	Damaged int // lines that held a broken record, or were over a limit
}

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

	// Entries that assemble folds into the events above.
	toolResult
	summary
	enqueued
	unqueued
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

	link string // a prompt's parent, or the id that pairs a call with its result
}

// A Boundary describes a compaction.
type Boundary struct {
	Trigger      string
	TokensBefore int
	TokensAfter  int
}

// Action is what a tool does, whatever a host version calls it.
type Action uint8

// The actions that bear on where the work stands.
const (
	Other Action = iota
	Shell
	EditFile
	ProposePlan
	SetTodos
	CreateTask
	UpdateTask
	RunAgent
	StopJob
)

// A Call is what the model tried.
type Call struct {
	Tool   string
	Action Action
	Target string // the command, path, pattern or description
	Body   string // a plan, or a command that holds a prep
	Tasks  []Task
}

// ShortName is the tool's name without its MCP server's.
func (c *Call) ShortName() string {
	parts := strings.Split(c.Tool, "__")
	return parts[len(parts)-1]
}

// A Task is an entry of either family of task tools. In an update, empty fields are unchanged.
type Task struct{ ID, Subject, Status string }

// Status is how a call ended.
type Status uint8

// The ways a call ends.
const (
	Succeeded Status = iota
	Failed
	NotRun // rejected, denied or cancelled
)

// A Result is what happened. The output itself is left in the file: see Detail.
type Result struct {
	Status     Status
	Background bool // the work goes on
	Line       int
	Offset     int64
	Failure    string // the telling line of an error, also where a pipe hid the exit code
	Ref        string // the id of a task, subagent or background job; a plan's path
	Commit     string // hash and subject
}

// Speech reports whether e is something the user or the assistant said in the conversation that stands.
func (e *Event) Speech() bool {
	return (e.Kind == Prompt || e.Kind == Reply) && !e.Sidechain && !e.Abandoned
}

// Did reports whether e is a call with that action that succeeded.
func (e *Event) Did(action Action) bool {
	return e.Kind == ToolCall && e.Call.Action == action && e.Result != nil && e.Result.Status == Succeeded
}

// Range returns the events on lines first to last.
func (t *Transcript) Range(first, last int) []Event { return between(t.Events, first, last) }

func between(events []Event, first, last int) []Event {
	from := sort.Search(len(events), func(i int) bool { return events[i].Line >= first })
	events = events[from:]
	return events[:sort.Search(len(events), func(i int) bool { return events[i].Line > last })]
}

// Title is the session's name: the user's, else the host's, else its first request.
func (m Meta) Title() string { return m.title }

// Sources of a title, the weakest first.
const (
	titleFromPrompt = iota + 1
	titleFromSummary
	titleFromHost
	titleFromUser
)

func (m *Meta) offerTitle(title string, rank int) {
	if title != "" && (rank > m.titleRank || rank == m.titleRank && rank != titleFromPrompt) {
		m.title, m.titleRank = title, rank
	}
}

// add takes in what a later part of the file says.
func (m *Meta) add(later Meta) {
	m.LaunchDir = cmp.Or(m.LaunchDir, later.LaunchDir)
	m.ForkedFrom = cmp.Or(later.ForkedFrom, m.ForkedFrom)
	m.Branch = cmp.Or(later.Branch, m.Branch)
	m.Version = cmp.Or(later.Version, m.Version)
	m.Tokens = cmp.Or(later.Tokens, m.Tokens)
	m.offerTitle(later.title, later.titleRank)
}

// Subject is what was said, or what a call was about.
func (e *Event) Subject() string {
	if e.Kind == ToolCall {
		return e.Call.Target
	}
	return e.Text
}
