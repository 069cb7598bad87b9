// Package work reads from a session's tool calls where the work stands: the approved plan, open tasks, running jobs,
// and a record of commands, changed files and commits. It quotes and does not judge. It is pure, and executes nothing.
//
// Start with Of, which returns a State. State.Facts fits that state into a given size. The record rests on four ideas:
//   - A command line is a list of steps, each with its folder and with or without its own exit code (shell.go).
//   - A step has a kind, such as "go test", or none if it only looks around (steps.go).
//   - Each kind is quoted as it last ran, or as it last worked (record.go).
//   - A step failed if its exit code says so or, where that is hidden, its output (ending.go).
package work

import (
	"iter"
	"slices"

	"holdfast/core/claude/transcript"
	"holdfast/core/conversation"
)

// commandWindow is how many of the latest shell commands are read. It keeps the time constant in a huge session.
const commandWindow = 500

// Options is what Of needs beside the conversation. Each field is optional.
type Options struct {
	Root          string // the project's folder, by default the one that the session was started in
	SubagentEdits []Edit
	// Printed reads what a call printed, and reports whether it could. It is asked about a few calls only.
	Printed func(*conversation.Event) (conversation.Text, bool)
}

// A State is where the work stands at the end of a conversation.
type State struct {
	Plan    []Fact   // the last approved plan, if there is one
	Tasks   []Fact   // open tasks, those in progress first
	Running []Fact   // jobs with no reported end, the newest first
	Runs    []Fact   // each kind of command as it was last run, the most needed first
	Commits []Fact   // the newest first
	Changed []Change // each file once, the newest first

	CheckFailed    bool // the last test, build or lint run failed
	LacksSubagents bool // Changed lacks the edits of a subagent whose transcript is gone
}

// Of returns where the work stands at the end of t.
func Of(t *conversation.Conversation, options Options) State {
	r := newReader(t, options)
	commands := slices.Collect(r.commands())
	check, failed := r.lastCheck(slices.Values(commands))
	runs := r.record(commands, check)
	if failed {
		runs[0].Kind = Failing
	}
	return State{
		Plan:           approvedPlan(t, r.root),
		Tasks:          openTasks(t),
		Running:        r.runningJobs(commands),
		Runs:           runs,
		Changed:        r.changes(commands),
		Commits:        r.commits(commands),
		CheckFailed:    failed,
		LacksSubagents: slices.ContainsFunc(options.SubagentEdits, func(e Edit) bool { return e.Lost }),
	}
}

// Outline is Of for a list of sessions. It fills in only Tasks and CheckFailed, and reads no more than they need.
func Outline(t *conversation.Conversation, options Options) State {
	r := newReader(t, options)
	_, failed := r.lastCheck(r.commands())
	return State{Tasks: openTasks(t), CheckFailed: failed}
}

// A reader holds what all parts of a State are read from.
type reader struct {
	Options
	folders
	t       *conversation.Conversation
	jobEnds map[string]jobEnd
}

func newReader(t *conversation.Conversation, options Options) *reader {
	return &reader{options, newFolders(t, options.Root), t, latestJobEnds(t)}
}

// A command is a shell call that ran.
type command struct {
	*conversation.Event
	script
	age    int     // commands that ran after it
	ending *ending // nil until it is needed
}

// commands parses the latest shell calls, the newest first. A call that was refused never ran.
func (r *reader) commands() iter.Seq[*command] {
	return func(yield func(*command) bool) {
		launch := resolve("/", r.t.LaunchDir)
		home := homeFolder().FindString(launch)
		age := 0
		for _, e := range slices.Backward(r.t.Everything) {
			isShell := e.Kind == transcript.ToolCall && e.Call.Action == transcript.Shell && e.Call.Body.IsEmpty()
			if !isShell || e.Result == nil || e.Result.Status == transcript.NotRun {
				continue
			}
			parsed := parse(e.Call.Target.String(), resolve(launch, e.Call.Dir), home)
			if age == commandWindow || !yield(&command{Event: e, script: parsed, age: age}) {
				return
			}
			age++
		}
	}
}

// isTypedPrompt reports whether e is a prompt with which the user began a turn.
func isTypedPrompt(e *conversation.Event) bool {
	return e.Kind == transcript.Prompt && !e.InSubagent && (e.Via == transcript.Typed || e.Via == transcript.Command)
}
