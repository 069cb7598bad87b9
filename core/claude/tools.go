package claude

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"holdfast/core/redact"
	"holdfast/core/transcript"
)

const maxTarget = 16 << 10 // bytes kept of a command, which may write a file before it runs a check

var (
	actions = map[string]transcript.Action{
		"Bash": transcript.Shell, "PowerShell": transcript.Shell,
		"Edit": transcript.EditFile, "MultiEdit": transcript.EditFile, "Write": transcript.EditFile, "NotebookEdit": transcript.EditFile,
		"ExitPlanMode": transcript.ProposePlan, "exit_plan_mode": transcript.ProposePlan,
		"TodoWrite": transcript.SetTodos, "TaskCreate": transcript.CreateTask, "TaskUpdate": transcript.UpdateTask,
		"Agent": transcript.RunAgent, "Task": transcript.RunAgent,
		"KillShell": transcript.StopJob, "KillBash": transcript.StopJob, "TaskStop": transcript.StopJob,
	}
	// targetKeys are the arguments that say what a call is about, the most telling first.
	targetKeys = strings.Fields("command file_path notebook_path planFilePath pattern url query skill subject title description path task_id shell_id taskId")
	// notRunStarts begin the error of a call that never ran to its end.
	notRunStarts = []string{"The user doesn't want", "<tool_use_error>Sibling", "<tool_use_error>Cancelled", "Permission ", "Interrupted by user", "[Request interrupted", "PreToolUse:"}
)

func (d *Decoder) call(block *value) {
	input := block.Get("input")
	call := &transcript.Call{Tool: str(block, "name")}
	call.Action = actions[call.Tool]
	for _, key := range targetKeys {
		if target := input.GetStringBytes(key); len(target) > 0 {
			call.Target = head(target, maxTarget)
			break
		}
	}
	switch call.Action {
	case transcript.Shell:
		if command := input.GetStringBytes("command"); bytes.Contains(command, []byte(transcript.PrepTitle)) {
			call.Body = string(command)
		}
	case transcript.ProposePlan:
		call.Body = str(input, "plan")
	case transcript.SetTodos:
		for _, todo := range input.GetArray("todos") {
			call.Tasks = append(call.Tasks, transcript.Task{Subject: str(todo, "content"), Status: str(todo, "status")})
		}
	case transcript.CreateTask, transcript.UpdateTask:
		call.Tasks = []transcript.Task{{ID: id(input.Get("taskId")), Subject: str(input, "subject"), Status: str(input, "status")}}
	}
	e := transcript.Event{Kind: transcript.ToolCall, Call: call, Link: str(block, "id")}
	if d.full {
		e.Text = strings.Join(leaves(nil, input), "\n")
	} else {
		d.actions[e.Link] = call.Action
	}
	d.emit(e)
}

func (d *Decoder) result(block, record *value) {
	result := &transcript.Result{Offset: d.offset}
	e := transcript.Event{Kind: toolResult, Result: result, Link: str(block, "tool_use_id")}
	var outcome *value
	if record.GetObject("toolUseResult") != nil {
		outcome = record.Get("toolUseResult")
	}
	if d.full {
		e.Text = string(joinText(block.Get("content")))
	}
	action, known := d.actions[e.Link]
	switch {
	case block.GetBool("is_error"):
		output := edges(joinText(block.Get("content")))
		if record.Exists("toolDenialKind") || slices.ContainsFunc(notRunStarts, func(s string) bool { return strings.HasPrefix(output, s) }) {
			result.Status = transcript.NotRun
			d.rejection(record, string(joinText(block.Get("content"))), e.Link)
			break
		}
		result.Status, result.Failure, result.Commit = transcript.Failed, strings.Clone(errorLine(output)), commitIn(output)
	case action == transcript.Shell || !known:
		output := edges(joinText(block.Get("content")))
		result.Failure, result.Commit = strings.Clone(failureLine(output)), cmp.Or(commitIn(output), str(outcome, "gitOperation", "commit", "sha"))
	}
	job := str(outcome, "backgroundTaskId")
	result.Background = job != "" || outcome.GetBool("isAsync")
	result.Ref = cmp.Or(job, str(outcome, "agentId"), id(outcome.Get("task", "id")))
	if outcome.Exists("plan") {
		result.Ref = str(outcome, "filePath")
	}
	d.answers(outcome, e.Link) // while the call still waits
	d.emit(e)
	if task := outcome.Get("task"); task.Exists("task_id") && !is(task, "status", "running") && !is(task, "status", "pending") {
		d.emit(transcript.Event{Kind: transcript.JobEnd, About: str(task, "task_id")})
	} else if outcome.Exists("shellId") && !is(outcome, "status", "running") {
		d.emit(transcript.Event{Kind: transcript.JobEnd, About: str(outcome, "shellId")})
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
	return redact.Head(string(data[:min(len(data), limit+redact.Lookahead)]), limit)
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
