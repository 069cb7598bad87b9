// Package work reads from a session's tool calls where the work stands: the approved plan, open tasks,
// failing and passing checks, running jobs, changed files and commits. It is pure, and executes nothing.
//
// Start with Of, which returns a State. State.Facts words that state within a given size.
// Most of the package reads shell commands: shell.go splits a command line into steps, steps.go and writes.go
// say what a step does, and checks.go settles which checks pass or fail.
package work

import (
	"slices"

	"holdfast/core/claude/transcript"
	"holdfast/core/conversation"
)

// Options is what Of needs beside the transcript. Each field is optional.
type Options struct {
	Root          string // This is the project's folder. The default is the folder that the session was started in.
	ConfigDir     string // The files in Claude Code's config folder are not the project's.
	SubagentEdits []Edit

	// WithStoredOutput adds the verdict to a result whose output Claude Code moved to a file.
	WithStoredOutput func(conversation.Result) conversation.Result
}

// A State is where the work stands at the end of a transcript. All lists but Tasks start with the newest entry.
// Its texts are as the transcript has them. Use Facts for text that is masked and safe to show.
type State struct {
	Plan    *Plan    // This is the last approved plan, or nil.
	Tasks   []Task   // These are the open tasks. Those in progress come first.
	Failing []Run    // These commands failed and have not passed since.
	Passing []Run    // This is the latest run of each kind of check, if it passed.
	Unknown []Run    // These checks ran on the latest code or after a failure, but their result is not shown.
	Running []Job    // No end was reported for these jobs.
	Changed []Change // Each file is listed once.
	Commits []Commit

	// ShellEdit is the last command, after the last passing check, that may have changed files without naming them.
	ShellEdit *Run
	// LacksSubagents reports that Changed lacks the edits of a subagent whose transcript is gone.
	LacksSubagents bool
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
	Age        int // The user has sent this many prompts since a tool call last changed the task.
}

// A Run is a shell command and what is known of its result.
type Run struct {
	Line        int
	Commands    []string // These are the parts of the command line that matter. One failed, or all passed.
	Dir         string   // They ran in this folder. It is "" for the project's root.
	IsCheck     bool     // They run tests, a build or a linter.
	Failure     string   // This line of the output reports the failure.
	ExitCode    int
	EditedSince bool // Files were changed after it started.
	PartPassed  int  // A narrower run of a failing check passed on this later line.
	FailedAt    int  // A check whose result is not known had failed on this earlier line.
}

// A Job is a command, subagent, workflow or monitor that works in the background.
type Job struct {
	Line    int
	ID      string
	Action  transcript.Action // It is Shell, RunAgent, RunWorkflow or RunMonitor.
	Subject string            // This is the command or the description.
	Purpose string            // This is the description of a command, if it has one.
	Old     bool              // It started long ago, or before a command that ends processes, so it may have ended unseen.
}

// An Edit is a change to a file. For a subagent's edit, Line is where the session last heard of that subagent.
type Edit struct {
	Path string // It is "" if a command may have changed files that it does not name.
	Line int
	Lost bool // The subagent's transcript is gone, so it is not known whether it changed anything.

	step    *step // This part of a shell command made the edit.
	removed bool  // The file, or the folder with all in it, was deleted or restored.
	rewound bool
}

// A Change is the latest edit of a file.
type Change struct {
	Path      string // It starts at the project's root if the file is in the project.
	Line      int
	Unchecked bool // A check had passed before the edit, and none has run since.
	Rewound   bool // The user rewound the conversation past the edit, and may have restored the file.
}

// A Commit is a commit that the session made.
type Commit struct {
	Line    int
	Summary string // This is the hash and the subject.
	Dir     string // It is "" unless the commit was made outside the project.
}

// Of returns where the work stands at the end of t.
func Of(t *conversation.Conversation, options Options) State {
	where := newFolders(t, options)
	commands := recentCommands(t, where.home)
	edits := allEdits(t, commands, options.SubagentEdits, where)
	jobEnds := latestJobEnds(t)
	checks := readChecks(commands, jobEnds, options, where)

	state := State{
		Plan:    approvedPlan(t, where),
		Tasks:   openTasks(t),
		Running: runningJobs(t, jobEnds, lastKill(commands)),
		Commits: commits(commands, where),
	}
	state.LacksSubagents = slices.ContainsFunc(options.SubagentEdits, func(e Edit) bool { return e.Lost })
	state.Changed, state.ShellEdit = changes(edits, checks, where)
	checks.report(&state, lastEdit(edits, where))
	return state
}

// isTypedPrompt reports whether e is a prompt with which the user began a turn.
func isTypedPrompt(e *conversation.Event) bool {
	return e.Kind == transcript.Prompt && !e.InSubagent && (e.Via == transcript.Typed || e.Via == transcript.Command)
}
