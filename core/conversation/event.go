package conversation

import (
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"holdfast/core/claude/transcript"
	"holdfast/core/text"
)

// An Event is one thing that was said or done. It is a transcript.Event, which explains the fields that the two
// share, with its speaker known and its texts masked.
type Event struct {
	Kind       transcript.Kind
	Via        transcript.Via
	Hook       transcript.HookEvent
	Cut        bool
	InSubagent bool
	Rewound    bool // on a branch that the session did not continue
	Speaker    Speaker
	Line       int
	QueuedAt   int
	ID         string
	QueuedID   string
	Time       time.Time
	Text       Text
	About      Text
	Option     Text
	Output     Text
	Pasted     []transcript.Span
	Call       *Call
	Result     *Result // nil while the call runs
	Boundary   *transcript.Boundary

	// given holds the secrets that this event gives without a name. Even a plain word is masked here.
	given []string
}

// A Call is what the model tried. See transcript.Call.
type Call struct {
	Tool     string // the name without that of its MCP server
	FullName string
	Action   transcript.Action
	Internal bool
	Dir      string
	Target   Text
	Body     Text
	Purpose  Text
	Tasks    []Task
	Place    transcript.Place
}

// A Result is how a call or a background job ended. See transcript.Result.
type Result struct {
	transcript.Ending
	Tasks []Task

	// errorText masks what a failed call printed. Like all output of tools, that waits until it is asked for.
	errorText func() Text
}

// A Task is an entry of a to-do list or a task list. In an update, empty fields are unchanged.
type Task struct {
	ID      string
	Subject Text
	Status  transcript.TaskStatus
}

// IsLive reports whether the event is among a conversation's Events.
func (e *Event) IsLive() bool { return !e.Rewound && !e.InSubagent }

// IsRequest reports whether the event asks the model for something: a prompt, a plan that the user approved,
// or a message from a teammate, a channel or a timer.
func (e *Event) IsRequest() bool {
	return e.Kind == transcript.Prompt || e.Kind == transcript.Plan || e.Kind == transcript.Automated
}

// IsMessage reports a request or a reply, as opposed to a tool call or a notice.
func (e *Event) IsMessage() bool { return e.IsRequest() || e.Kind == transcript.Reply }

// IsWork reports that the model said or did something.
func (e *Event) IsWork() bool { return e.Kind == transcript.Reply || e.Kind == transcript.ToolCall }

// Did reports whether e is a call with that action that succeeded.
func (e *Event) Did(action transcript.Action) bool {
	isCall := e.Kind == transcript.ToolCall && e.Call.Action == action
	return isCall && e.Result != nil && e.Result.Status == transcript.Succeeded
}

// Commits reports whether e is a command that ran `git commit`. It goes by the wording alone, which is enough to count.
func (e *Event) Commits() bool {
	return e.Did(transcript.Shell) && strings.Contains(e.Call.Target.masked, "git commit")
}

// ErrorOutput is the two ends of what a failed call printed. It is empty for any other event.
func (e *Event) ErrorOutput() Text {
	if e.Result == nil || e.Result.errorText == nil {
		return Text{}
	}
	return e.Result.errorText()
}

// Failure is the line that says most about why a call failed. It is empty for any other event.
func (e *Event) Failure() Text {
	output := e.ErrorOutput().masked
	if output == "" {
		return Text{}
	}
	line := text.FirstFailure(output)
	if line == "" && e.Result.ExitCode == 0 { // a tool's own message
		line, _, _ = strings.Cut(output, "\n")
	}
	return Text{strings.TrimSpace(line)}
}

// Subject is what was said, or what a call was about.
func (e *Event) Subject() Text {
	if e.Kind == transcript.ToolCall {
		return e.Call.Target
	}
	return e.Text
}

// fill copies an event, and passes each of its texts through mask. It may be called again with another mask.
func (e *Event) fill(raw *transcript.Event, mask func(string) Text) {
	e.Kind, e.Via, e.Hook, e.Cut = raw.Kind, raw.Via, raw.Hook, raw.Cut
	e.Line, e.QueuedAt, e.ID, e.QueuedID = raw.Line, raw.QueuedAt, raw.ID, raw.QueuedID
	if e.ID == "" { // Only a damaged record has no uuid, and a mark needs some anchor.
		e.ID = "line " + strconv.Itoa(e.Line)
	}
	e.InSubagent = raw.Sidechain
	e.Speaker = speakerOf(raw)
	e.Time = raw.Time
	e.Boundary = raw.Boundary
	e.About = mask(raw.About)
	e.Option = mask(raw.Option)
	if raw.Kind != transcript.ToolCall {
		e.Text = mask(raw.Text)
		e.Pasted = movePastes(raw, e.Text, mask)
	}
	if call := raw.Call; call != nil {
		name := call.Tool
		if call.Action == transcript.Other { // Any other name is one of Claude Code's.
			name = mask(name).masked
		}
		set(&e.Call, Call{
			Tool:     transcript.ShortName(name),
			FullName: name,
			Action:   call.Action,
			Internal: call.Internal,
			Dir:      call.Dir,
			Target:   mask(call.Target),
			Body:     mask(call.Body),
			Purpose:  mask(call.Purpose),
			Tasks:    maskTasks(call.Tasks, mask),
			Place:    raw.Place(),
		})
	}
	if result := raw.Result; result != nil {
		set(&e.Result, Result{Ending: result.Ending, Tasks: maskTasks(result.Tasks, mask)})
	}
}

// set reuses the memory of an earlier fill, which lowers the peak memory on a huge session.
func set[T any](field **T, value T) {
	if *field == nil {
		*field = new(T)
	}
	**field = value
}

// fillToolText adds a call's whole input and output, if they were read. Code is full of values that only look like
// secrets, so the session learns none from these.
func (e *Event) fillToolText(raw *transcript.Event, secrets *Secrets) {
	if raw.Kind == transcript.ToolCall && raw.Text+raw.Output != "" {
		e.Text = secrets.MaskIn(e, raw.Text)
		e.Output = secrets.MaskIn(e, raw.Output)
	}
}

// maskTasks keeps the difference between no list and an empty one.
func maskTasks(raw []transcript.Task, mask func(string) Text) []Task {
	if raw == nil {
		return nil
	}
	tasks := make([]Task, len(raw))
	for i, task := range raw {
		tasks[i] = Task{task.ID, mask(task.Subject), task.Status}
	}
	return tasks
}

// movePastes finds the pasted parts again in the masked text. A secret can be named in one part and given in the
// next, so the parts cannot be masked apart.
func movePastes(raw *transcript.Event, masked Text, mask func(string) Text) []transcript.Span {
	if masked.masked == raw.Text {
		return raw.Pasted
	}
	// Each boundary costs a pass over the text, so the pastes after these count as one.
	const mostPastes = 8
	done := 0
	move := func(at int) int {
		end := min(len(mask(raw.Text[:at]).masked), len(masked.masked))
		for end < len(masked.masked) && !utf8.RuneStart(masked.masked[end]) {
			end++
		}
		done = max(done, end)
		return done
	}
	var moved []transcript.Span
	for i, paste := range raw.Pasted[:min(len(raw.Pasted), mostPastes)] {
		if i == mostPastes-1 {
			paste.End = raw.Pasted[len(raw.Pasted)-1].End
		}
		moved = append(moved, transcript.Span{Start: move(paste.Start), End: move(paste.End)})
	}
	return moved
}
