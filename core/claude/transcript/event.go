// Package transcript defines what a transcript file decodes to: who said what, which tools ran, and how they ended.
//
// Start with Event. Its text is as it was written, secrets included, so only package conversation is given any.
// The packages above that use only the constants that are defined here.
package transcript

import (
	"time"
)

// A Transcript is a session's events in file order. It is never changed once made.
type Transcript struct {
	Meta
	Titles   Titles
	Events   []*Event
	Attached []Attachment
	Tree     Tree
	Bookmark Bookmark // how far the file was read
	Lines    int
	Damaged  int // lines with a broken record, or over a limit
}

// An Attachment is text from a file that the model was shown without a call: the user named the file with @, selected
// lines of it in an editor, or changed it. Without a Path, it is the text of a /compact that is still running.
type Attachment struct{ Path, Text string }

// A Bookmark is a place in a file. If the checksum of the bytes before it changes, the file was written anew.
type Bookmark struct {
	Offset   int64  `json:"offset"`
	Checksum uint32 `json:"checksum"`
}

// A Tree links the records of the main conversation. A rewind, or a second terminal on the session, makes a fork.
type Tree struct {
	Records []Record    // a parent comes before its children
	Tip     RecordIndex // the latest record in which the conversation went on
}

// A RecordIndex is a place in Tree.Records.
type RecordIndex int32

// Root stands for the start of the conversation.
const Root RecordIndex = 0

// A Record is a node of a Tree.
type Record struct {
	Parent     RecordIndex
	StartsTurn bool
}

// Kind is what an event is.
type Kind uint8

// The kinds of event.
const (
	Prompt       Kind = iota + 1 // typed by a person, unless Sidechain is set
	Reply                        // written by Claude
	ToolCall                     // has a Result once it has ended
	Plan                         // Claude's own plan, handed over as a session's first message
	Compaction                   // Text is the summary
	HookOutput                   // given to the model by the hook that About names
	JobEnd                       // the end of the background job or subagent whose id is About
	Aside                        // an interruption, a bare slash command, or a shell command after "!"
	Automated                    // typed by no person; Via and About say what sent it
	TaskReminder                 // the task list, in Result.Tasks, as Claude Code showed it to the model
)

// Via is how a message arrived.
type Via uint8

// The ways a Prompt arrives, the senders of an Automated message, and two kinds of Aside.
const (
	Typed       Via = iota
	MidTurn         // typed while the model worked
	Command         // a slash command with its arguments
	CompactText     // the text given to /compact
	Rejection       // About is the call that was refused
	Answer          // About is the question

	FromAgent    // a teammate or another session
	FromSchedule // a timer
	FromProgram  // a channel, or a program that drives Claude Code

	Interruption // the user stopped Claude
	BareCommand  // a slash command that has no arguments and starts work
)

// HookEvent is the moment at which a hook ran.
type HookEvent uint8

// The moments at which a hook can give text to the model.
const (
	OtherHook HookEvent = iota
	SessionStartHook
	PromptHook
	BeforeToolHook
	AfterToolHook
	ToolFailureHook
)

// An Event is one thing that was said or done. A line can hold several.
type Event struct {
	Kind      Kind
	Via       Via
	Hook      HookEvent // for a HookOutput
	Sidechain bool      // belongs to a subagent
	Cut       bool      // Text is the preview that Claude Code made of a hook's long output
	CallIndex uint16    // how many tool calls come before this one on its line
	Record    RecordIndex
	Line      int
	QueuedAt  int    // the line at which a delivered message was first queued, or 0
	Offset    int64  // where the line starts in the file
	ID        string // the record's uuid, which a copy of the session keeps; a message in the queue gets another
	QueuedID  string // the ID that a delivered message had in the queue
	Time      time.Time
	Text      string
	About     string
	Output    string // what a command after "!" printed; a tool's output only from decode.ReadWithToolText
	Option    string // the description of the option that an Answer chose
	Pasted    []Span // the parts of a Prompt's Text that were pasted, in order
	Call      *Call
	Result    *Result // nil while the call runs
	Boundary  *Boundary
}

// A Place is where a tool call and its result are in the file.
type Place struct {
	Offset       int64
	ResultOffset int64 // 0 while the call runs
	CallIndex    uint16
}

// Place says where to read the whole of a tool call.
func (e *Event) Place() Place {
	place := Place{Offset: e.Offset, CallIndex: e.CallIndex}
	if e.Result != nil {
		place.ResultOffset = e.Result.Offset
	}
	return place
}

// A Span is the bytes Text[Start:End].
type Span struct{ Start, End int }

// A Boundary describes a compaction.
type Boundary struct {
	Trigger      string
	TokensBefore int
	TokensAfter  int
}
