package transcript

import "strings"

// PrepTitle opens the text that the compact-prep skill has the model write.
const PrepTitle = "# Compact Prep State"

// Action is what a tool does, whatever name a version of Claude Code gives it.
type Action uint8

// The actions that affect where the work stands.
const (
	Other Action = iota
	Shell
	EditFile
	ProposePlan
	SetTodos   // replaces the whole to-do list
	CreateTask // Result.Ref is the new task's id.
	UpdateTask
	GetTask    // Result.Tasks holds the task.
	ListTasks  // Result.Tasks holds all tasks.
	ClearTasks // switches to a new, empty task list
	RunAgent
	MessageAgent // resumes a subagent that had ended if Result.Background is set
	RunWorkflow
	RunMonitor
	StopJob
	EnterWorktree  // Result.Ref is the worktree's folder, as for the next two.
	LeaveWorktree  // The worktree is kept.
	RemoveWorktree // The session leaves the worktree, which is deleted.
)

// A Call is what the model tried.
type Call struct {
	Tool     string
	Action   Action
	Internal bool   // the edited file is Claude Code's own, such as a plan or a memory
	Target   string // the command, path, pattern or description
	Dir      string // where a shell command starts
	Body     string // a plan, or the whole of a command that holds a prep
	Purpose  string // the model's description of a command that it started in the background
	Tasks    []Task
	// Arguments is the input of Grep, an agent or an MCP tool, whose Target does not tell whether it handles a secret.
	Arguments string
}

// ShortName is a tool's name without the name of its MCP server.
func ShortName(tool string) string {
	if at := strings.LastIndex(tool, "__"); at >= 0 {
		return tool[at+len("__"):]
	}
	return tool
}

// A Task is an entry of a to-do list or a task list. In an update, empty fields are unchanged.
type Task struct {
	ID, Subject string
	Status      TaskStatus
}

// TaskStatus is how far a task is.
type TaskStatus uint8

// The statuses of a task.
const (
	TaskUnchanged TaskStatus = iota
	TaskPending
	TaskInProgress
	TaskClosed // completed, cancelled or deleted
)

// Status is how a call or a background job ended.
type Status uint8

// The ways a call or a job ends.
const (
	Succeeded Status = iota
	Failed
	NotRun // A call was rejected, denied or cancelled. A job was stopped, or its result is not known.
)

// A Result is how a call or a background job ended. The output itself stays in the file.
type Result struct {
	Ending
	Error string // the two ends of what a failed call printed
	Tasks []Task
}

// An Ending is the part of a Result that quotes nobody.
type Ending struct {
	Status     Status
	Background bool  // the work goes on as a job
	Killed     bool  // ended by a timeout or a signal
	ExitCode   uint8 // 0 if none was reported
	Line       int
	Offset     int64
	Ref        string // the id of a task, subagent or job, or the path of a plan or worktree
	Stored     string // a workflow's folder of transcripts or, if outputs were read, the file with a long one
}
