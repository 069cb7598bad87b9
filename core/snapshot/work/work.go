// Package work reads from a session's tool calls where the work stands: the approved plan, open tasks, running jobs,
// and a record of commands, changed files and commits. It quotes and does not judge. It is pure, and executes nothing.
//
// Start with Of, which returns a State. State.Facts words that state within a given size.
// shell.go splits a command line into steps, steps.go names their kinds, and record.go chooses the runs to quote.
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
	ConfigDir     string // Claude Code's config folder, whose files are not the project's
	SubagentEdits []Edit
	// Printed reads what a call printed, and reports whether it could. It is asked about a few calls only.
	Printed func(*conversation.Event) (conversation.Text, bool)
}

// A State is where the work stands at the end of a conversation. Use Facts for text that is safe to show.
type State struct {
	Plan    *Plan    // the last approved plan, or nil
	Tasks   []Task   // open tasks, those in progress first
	Running []Job    // jobs with no reported end, the newest first
	Runs    []Run    // each kind of command as it was last run, the most needed first
	Changed []Change // each file once, the newest first
	Commits []Commit // the newest first

	CheckFailed    bool // the last test, build or lint run failed
	LacksSubagents bool // Changed lacks the edits of a subagent whose transcript is gone
}

// A Plan is a plan that the user approved.
type Plan struct {
	Line        int
	Title, Path string
}

// A Task is an entry of the model's task list that is not done.
type Task struct {
	Line       int
	Subject    string
	InProgress bool
	Age        int // prompts since a tool call last changed the task
}

// A Job is a command, subagent, workflow or monitor that works in the background.
type Job struct {
	Line    int
	ID      string
	Action  transcript.Action // Shell, RunAgent, RunWorkflow or RunMonitor
	Subject string            // the command or the description
	Purpose string            // a command's description, if it has one
	Old     bool              // started long ago or before a kill, so it may have ended unseen
}

// Of returns where the work stands at the end of t.
func Of(t *conversation.Conversation, options Options) State {
	r := newReader(t, options)
	commands := slices.Collect(r.commands())
	check, failed := r.lastCheck(slices.Values(commands))
	return State{
		Plan:           approvedPlan(t, r.folders),
		Tasks:          openTasks(t),
		Running:        runningJobs(t, r.jobEnds, lastKill(commands)),
		Runs:           r.record(commands, check),
		Changed:        r.changes(r.edits(commands)),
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
	*folders
	t       *conversation.Conversation
	jobEnds map[string]jobEnd
}

func newReader(t *conversation.Conversation, options Options) *reader {
	return &reader{options, newFolders(t, options), t, latestJobEnds(t)}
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
		p := newParser(r.home)
		launch := resolve("/", r.t.LaunchDir)
		age := 0
		for _, e := range slices.Backward(r.t.Everything) {
			isShell := e.Kind == transcript.ToolCall && e.Call.Action == transcript.Shell && e.Call.Body.IsEmpty()
			if !isShell || e.Result == nil || e.Result.Status == transcript.NotRun {
				continue
			}
			parsed := p.parse(e.Call.Target.String(), resolve(launch, e.Call.Dir))
			if !yield(&command{Event: e, script: parsed, age: age}) {
				return
			}
			if age++; age == commandWindow {
				return
			}
		}
	}
}

// isTypedPrompt reports whether e is a prompt with which the user began a turn.
func isTypedPrompt(e *conversation.Event) bool {
	return e.Kind == transcript.Prompt && !e.InSubagent && (e.Via == transcript.Typed || e.Via == transcript.Command)
}
