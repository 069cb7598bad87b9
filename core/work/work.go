// Package work reads from a session's tool calls where the work stands: the approved plan, open tasks,
// failing and passing checks, running jobs, changed files and commits. It is pure, and executes nothing.
//
// Start with Of, which returns a State. State.Facts words that state within a given size.
package work

import (
	"iter"

	"holdfast/core/transcript"
)

// Options is what Of needs beside the transcript.
type Options struct {
	Root          string // the project's folder; "" means the folder that the session was started in
	SubagentEdits []Edit
}

// A State is where the work stands at the end of a transcript.
// Its texts are as the transcript has them. Use Facts for text that is masked and safe to show.
type State struct {
	Plan    *Plan    // the last approved plan, or nil
	Tasks   []Task   // the open tasks, those in progress first
	Failing []Run    // the newest first, as in all the lists below
	Passing []Run    // the latest pass of each kind of check
	Running []Job    // background jobs and subagents whose end was not reported
	Changed []Change // each file once
	Commits []Commit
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
}

// A Run is a shell command that passed or failed.
type Run struct {
	Line    int
	Command string // without the parts that do not matter to its result
	IsCheck bool   // it runs tests, a build or a linter
	Failure string // the line of its output that reports the failure
}

// A Job is a command or a subagent that works in the background.
type Job struct {
	Line    int
	ID      string
	Action  transcript.Action
	Subject string // the command, or the description
}

// An Edit is a change to a file. For a subagent's edit, Line is where the session last heard of that subagent.
type Edit struct {
	Path string
	Line int
}

// A Change is the latest edit of a file. The path starts at the project's root if the file is below it.
type Change struct {
	Edit
	Checked bool // a check passed after the edit
}

// A Commit is a commit that the session made.
type Commit struct {
	Line    int
	Summary string // the hash and the subject
}

// Of returns where the work stands at the end of t.
func Of(t *transcript.Transcript, options Options) State {
	if options.Root == "" {
		options.Root = t.LaunchDir
	}
	commands := readCommands(t.Events)
	return State{
		Plan:    approvedPlan(t),
		Tasks:   openTasks(t),
		Failing: runs(commands.failing, options.Root),
		Passing: runs(commands.passing, options.Root),
		Running: runningJobs(t, options.Root),
		Changed: changes(t, options, commands.lastPass),
		Commits: commits(t),
	}
}

// ownEvents yields the events that are not a subagent's and were not rewound.
func ownEvents(t *transcript.Transcript) iter.Seq[*transcript.Event] {
	return func(yield func(*transcript.Event) bool) {
		for i := range t.Events {
			e := &t.Events[i]
			if !e.Abandoned && !e.Sidechain && !yield(e) {
				return
			}
		}
	}
}
