package transcript

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"holdfast/core/text"
)

// PrepTitle opens the text that the compact-prep skill has the model write.
const PrepTitle = "# Compact Prep State"

const maxTarget = 16 << 10 // bytes kept of a command, which may write a file before it runs a check

var (
	actions = map[string]Action{
		"Bash": Shell, "PowerShell": Shell,
		"Edit": EditFile, "MultiEdit": EditFile, "Write": EditFile, "NotebookEdit": EditFile,
		"ExitPlanMode": ProposePlan, "exit_plan_mode": ProposePlan,
		"TodoWrite": SetTodos, "TaskCreate": CreateTask, "TaskUpdate": UpdateTask,
		"Agent": RunAgent, "Task": RunAgent,
		"KillShell": StopJob, "KillBash": StopJob, "TaskStop": StopJob,
	}
	// targetKeys are the arguments that say what a call is about, the most telling first.
	targetKeys = strings.Fields("command file_path notebook_path planFilePath pattern url query skill subject title description path task_id shell_id taskId")
	// notRunStarts begin the error of a call that never ran to its end.
	notRunStarts = []string{"The user doesn't want", "<tool_use_error>Sibling", "<tool_use_error>Cancelled", "Permission ", "Interrupted by user", "[Request interrupted", "PreToolUse:"}
)

func (d *Decoder) call(block *value) {
	input := block.Get("input")
	call := &Call{Tool: str(block, "name")}
	call.Action = actions[call.Tool]
	for _, key := range targetKeys {
		if target := input.GetStringBytes(key); len(target) > 0 {
			call.Target = head(target, maxTarget)
			break
		}
	}
	switch call.Action {
	case Shell:
		if command := input.GetStringBytes("command"); bytes.Contains(command, []byte(PrepTitle)) {
			call.Body = string(command)
		}
	case ProposePlan:
		call.Body = str(input, "plan")
	case SetTodos:
		for _, todo := range input.GetArray("todos") {
			call.Tasks = append(call.Tasks, Task{Subject: str(todo, "content"), Status: str(todo, "status")})
		}
	case CreateTask, UpdateTask:
		call.Tasks = []Task{{id(input.Get("taskId")), str(input, "subject"), str(input, "status")}}
	}
	e := Event{Kind: ToolCall, Call: call, link: str(block, "id")}
	if d.full {
		e.Text = strings.Join(leaves(nil, input), "\n")
	} else {
		d.actions[e.link] = call.Action
	}
	d.emit(e)
}

func (d *Decoder) result(block, record *value) {
	result := &Result{Offset: d.offset}
	e := Event{Kind: toolResult, Result: result, link: str(block, "tool_use_id")}
	var outcome *value
	if record.GetObject("toolUseResult") != nil {
		outcome = record.Get("toolUseResult")
	}
	if d.full {
		e.Text = string(joinText(block.Get("content")))
	}
	action, known := d.actions[e.link]
	switch {
	case block.GetBool("is_error"):
		output := edges(joinText(block.Get("content")))
		if record.Exists("toolDenialKind") || slices.ContainsFunc(notRunStarts, func(s string) bool { return strings.HasPrefix(output, s) }) {
			result.Status = NotRun
			d.rejection(record, string(joinText(block.Get("content"))), e.link)
			break
		}
		result.Status, result.Failure, result.Commit = Failed, strings.Clone(errorLine(output)), commitIn(output)
	case action == Shell || !known:
		output := edges(joinText(block.Get("content")))
		result.Failure, result.Commit = strings.Clone(failureLine(output)), cmp.Or(commitIn(output), str(outcome, "gitOperation", "commit", "sha"))
	}
	job := str(outcome, "backgroundTaskId")
	result.Background = job != "" || outcome.GetBool("isAsync")
	result.Ref = cmp.Or(job, str(outcome, "agentId"), id(outcome.Get("task", "id")))
	if outcome.Exists("plan") {
		result.Ref = str(outcome, "filePath")
	}
	d.answers(outcome, e.link) // while the call still waits
	d.emit(e)
	if task := outcome.Get("task"); task.Exists("task_id") && !is(task, "status", "running") && !is(task, "status", "pending") {
		d.emit(Event{Kind: JobEnd, About: str(task, "task_id")})
	} else if outcome.Exists("shellId") && !is(outcome, "status", "running") {
		d.emit(Event{Kind: JobEnd, About: str(outcome, "shellId")})
	}
}

// id reads an id that is a string or a number.
func id(v *value) string {
	if number := v.GetInt(); number != 0 {
		return v.String()
	}
	return str(v)
}

func head(data []byte, limit int) string {
	return text.Head(string(data[:min(len(data), limit+text.Lookahead)]), limit)
}

// leaves appends the strings in a JSON value, without its keys.
func leaves(found []string, v *value) []string {
	for _, item := range v.GetArray() {
		found = leaves(found, item)
	}
	v.GetObject().Visit(func(_ []byte, member *value) { found = leaves(found, member) })
	if s := str(v); s != "" {
		found = append(found, s)
	}
	return found
}
