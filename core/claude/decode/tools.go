package decode

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"holdfast/core/claude/transcript"
	"holdfast/core/text"
)

// This file decodes tool calls and their results.

// maxTarget is how many bytes of a command are kept. A command may write a long file before it runs a check.
const maxTarget = 16 << 10

var (
	// targetKeys are the arguments that say what a call is about. The first one that is present is used.
	targetKeys = []string{
		"command", "file_path", "notebook_path", "planFilePath", "pattern", "url", "query", "skill", "subject", "title",
		"description", "path", "task_id", "shell_id", "taskId", "scriptPath", "summary", "name",
	}
	// notRunStarts begin the error of a call that was refused or cancelled.
	notRunStarts = []string{
		"The user doesn't want", "Interrupted by user", "[Request interrupted", "Permission ",
		"PreToolUse:", "Hook PreToolUse:",
		"<tool_use_error>Sibling", "<tool_use_error>Cancelled", "<tool_use_error>Blocked",
	}
	// internalFolder matches the folders that Claude Code keeps for itself, under the usual names of its config folder.
	internalFolder = text.Pattern(
		`[/\\](\.claude(-[\w.-]+)?|\.config[/\\]claude)[/\\](plans|projects|teams|todos)[/\\]`)
)

func actionOfTool(tool string) transcript.Action {
	switch tool {
	case "Bash", "PowerShell":
		return transcript.Shell
	case "Edit", "MultiEdit", "Write", "NotebookEdit":
		return transcript.EditFile
	case "ExitPlanMode", "exit_plan_mode":
		return transcript.ProposePlan
	case "TodoWrite":
		return transcript.SetTodos
	case "TaskCreate":
		return transcript.CreateTask
	case "TaskUpdate":
		return transcript.UpdateTask
	case "TaskGet":
		return transcript.GetTask
	case "TaskList":
		return transcript.ListTasks
	case "TeamCreate", "TeamDelete": // A team has a task list of its own.
		return transcript.ClearTasks
	case "Agent", "Task":
		return transcript.RunAgent
	case "SendMessage":
		return transcript.MessageAgent
	case "Workflow":
		return transcript.RunWorkflow
	case "Monitor":
		return transcript.RunMonitor
	case "KillShell", "KillBash", "TaskStop":
		return transcript.StopJob
	case "EnterWorktree":
		return transcript.EnterWorktree
	case "ExitWorktree":
		return transcript.LeaveWorktree
	}
	return transcript.Other
}

func (d *decoder) call(block *value) {
	input := block.Get("input")
	call := &transcript.Call{Tool: str(block, "name")}
	call.Action = actionOfTool(call.Tool)
	for _, key := range targetKeys {
		if target := input.GetStringBytes(key); len(target) > 0 {
			call.Target = head(target, maxTarget)
			break
		}
	}
	isForAgent := call.Action == transcript.RunAgent || call.Action == transcript.MessageAgent
	if isForAgent || call.Tool == "Grep" || transcript.ShortName(call.Tool) != call.Tool {
		call.Arguments = text.Head(inputText(input), maxTarget)
	}
	switch call.Action {
	case transcript.Shell:
		call.Dir = str(d.record, "cwd")
		if input.GetBool("run_in_background") {
			call.Purpose = str(input, "description")
		}
		if command := input.GetStringBytes("command"); bytes.Contains(command, []byte(transcript.PrepTitle)) {
			call.Body = string(command)
		}
	case transcript.EditFile:
		call.Internal = isInternalFile(call.Target, str(d.record, "slug"))
	case transcript.RunMonitor:
		call.Purpose = str(input, "description")
	case transcript.ProposePlan:
		call.Body = str(input, "plan")
	case transcript.SetTodos:
		call.Tasks = tasks(input.GetArray("todos"))
	case transcript.CreateTask, transcript.UpdateTask:
		call.Tasks = tasks([]*value{input})
	case transcript.LeaveWorktree:
		if is(input, "action", "remove") {
			call.Action = transcript.RemoveWorktree
		}
	}
	d.emitCall(block, call)
}

// isInternalFile reports whether path is one of Claude Code's own files.
// The folder of plans can be anywhere, but a plan is named after the session's slug.
func isInternalFile(path, slug string) bool {
	name, isMarkdown := strings.CutSuffix(baseName(path), ".md")
	if isMarkdown && slug != "" && (name == slug || strings.HasPrefix(name, slug+"-agent-")) {
		return true
	}
	return strings.Contains(path, "claude") && internalFolder().MatchString(path)
}

func (d *decoder) result(block, record *value) {
	result := new(transcript.Result)
	outcome := record.Get("toolUseResult")
	if d.toolText {
		result.Stored = storedName(joinText(block.Get("content")))
	}
	if block.GetBool("is_error") {
		output := joinText(block.Get("content"))
		refused := func(start string) bool { return bytes.HasPrefix(output, []byte(start)) }
		if record.Exists("toolDenialKind") || slices.ContainsFunc(notRunStarts, refused) {
			result.Status = transcript.NotRun
		} else {
			readError(result, output)
		}
	}
	readOutcome(result, outcome)
	d.emitResult(block, result)
	if end, ended := jobEndInOutcome(outcome); ended {
		d.emit(end)
	}
}

// readOutcome reads a result's structured form. It goes by the fields, since the call may be in another chunk.
func readOutcome(result *transcript.Result, outcome *value) {
	outcome.GetObject().Visit(func(key []byte, field *value) {
		switch string(key) {
		case "backgroundTaskId", "resumedAgentId":
			result.Ref = str(field)
			result.Background = result.Ref != ""
		case "agentId", "task_id", "worktreePath":
			result.Ref = cmp.Or(result.Ref, str(field))
		case "isAsync":
			result.Background = result.Background || field.GetBool()
		case "taskId":
			result.Ref = id(field)
		case "runId":
			result.Stored = str(field)
		case "plan":
			result.Ref = str(outcome, "filePath")
		case "task":
			result.Ref = id(field.Get("id"))
			if field.Exists("id") && field.Exists("status") {
				result.Tasks = tasks([]*value{field})
			}
		case "tasks":
			result.Tasks = tasks(field.GetArray())
		case "success":
			if field.String() == "false" {
				result.Status = transcript.Failed
			}
		case "error":
			if str(field) == "Task not found" {
				result.Tasks = []transcript.Task{{ID: id(outcome.Get("taskId")), Status: transcript.TaskClosed}}
			}
		case "interrupted":
			result.Killed = result.Killed || field.GetBool()
		}
	})
}

// settleResult returns the result as it stands once its call is known. It does not change r.
func settleResult(call *transcript.Call, r *transcript.Result) *transcript.Result {
	if call.Action != transcript.RunWorkflow && call.Action != transcript.RunMonitor {
		return r
	}
	settled := *r
	settled.Background = r.Status == transcript.Succeeded && r.Ref != ""
	return &settled
}

// tasks decodes entries of a to-do list or a task list. It never returns nil, so an empty list is still a list.
func tasks(entries []*value) []transcript.Task {
	list := make([]transcript.Task, 0, len(entries))
	for _, entry := range entries {
		task := transcript.Task{
			ID:      cmp.Or(id(entry.Get("taskId")), id(entry.Get("id"))),
			Subject: cmp.Or(str(entry, "subject"), str(entry, "content")),
		}
		switch str(entry, "status") {
		case "":
		case "pending":
			task.Status = transcript.TaskPending
		case "in_progress":
			task.Status = transcript.TaskInProgress
		default:
			task.Status = transcript.TaskClosed
		}
		list = append(list, task)
	}
	return list
}

// id reads an id that is a string or a number.
func id(v *value) string {
	if v.GetInt() != 0 {
		return v.String()
	}
	return str(v)
}

// baseName is the last element of a path from any system.
func baseName(path string) string { return path[strings.LastIndexAny(path, `/\`)+1:] }

func head(data []byte, limit int) string {
	return text.Head(string(data[:min(len(data), limit+1)]), limit)
}
