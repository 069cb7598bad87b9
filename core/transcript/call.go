package transcript

import "strings"

// PrepTitle opens the text that the compact-prep skill has the model write.
const PrepTitle = "# Compact Prep State"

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

// Did reports whether e is a call with that action that succeeded.
func (e *Event) Did(action Action) bool {
	return e.Kind == ToolCall && e.Call.Action == action && e.Result != nil && e.Result.Status == Succeeded
}
