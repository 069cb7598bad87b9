package work

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"holdfast/core/claude/transcript"
	"holdfast/core/conversation"
)

func approvedPlan(t *conversation.Conversation, root string) []Fact {
	for _, e := range slices.Backward(t.Events) {
		if e.Kind != transcript.Plan && !e.Did(transcript.ProposePlan) {
			continue
		}
		plan, file := e.Text, ""
		if e.Kind == transcript.ToolCall {
			plan, file = e.Call.Body, cmp.Or(e.Result.Ref, e.Call.Target.String())
		}
		f := Fact{Kind: ApprovedPlan, Line: e.Line, Label: "Approved plan", Reason: "the last plan that you approved"}
		f.quote("", strings.TrimLeft(firstLine(plan.String()), "# "), "", subjectLength)
		f.quote(" (", Relative(file, root), ")", pathLength)
		return []Fact{f}
	}
	return nil
}

func firstLine(s string) string {
	line, _, _ := strings.Cut(strings.TrimSpace(s), "\n")
	return line
}

type task struct {
	conversation.Task
	line      int
	changedAt int // the number of prompts when the task last changed
}

// openTasks replays both families of tools: the to-do list, which is always written whole, and the task list.
func openTasks(t *conversation.Conversation) []Fact {
	var list taskList
	var todos []task
	for _, e := range t.Events {
		switch {
		case isTypedPrompt(e):
			list.prompts++
		case e.Did(transcript.SetTodos):
			todos = todos[:0]
			for _, todo := range e.Call.Tasks {
				todos = append(todos, task{todo, e.Line, list.prompts})
			}
		case e.Result != nil:
			list.apply(e)
		}
	}
	var begun, pending []Fact
	for _, task := range append(list.tasks, todos...) {
		switch {
		case task.Status == transcript.TaskClosed || task.Subject.IsEmpty():
		case task.Status == transcript.TaskInProgress:
			begun = append(begun, task.fact("Open task, in progress", list.prompts))
		default:
			pending = append(pending, task.fact("Open task", list.prompts))
		}
	}
	return append(begun, pending...)
}

func (t task) fact(label string, prompts int) Fact {
	f := Fact{Kind: OpenTask, Line: t.line, Label: label, Reason: "a task that is not marked as done"}
	f.quote("", t.Subject.String(), "", subjectLength)
	if age := prompts - t.changedAt; age >= staleAge {
		f.Label = "Task never marked as done"
		f.Text += fmt.Sprintf(" (last updated %d prompts ago)", age)
	}
	return f
}

type taskList struct {
	tasks   []task
	prompts int // seen so far
}

func (l *taskList) apply(e *conversation.Event) {
	switch {
	case e.Kind == transcript.TaskReminder, e.Did(transcript.ListTasks) && e.Result.Tasks != nil:
		// A whole list is the truth. Subagents and other sessions change tasks without a call in this one.
		l.tasks = slices.DeleteFunc(l.tasks, func(old task) bool {
			isSame := func(now conversation.Task) bool { return now.ID == old.ID && now.Subject == old.Subject }
			return !slices.ContainsFunc(e.Result.Tasks, isSame)
		})
		l.update(e.Line, e.Result.Tasks...)
	case e.Kind != transcript.ToolCall:
	case e.Did(transcript.ClearTasks):
		l.tasks = nil
	case e.Did(transcript.CreateTask):
		created := e.Call.Tasks[0]
		created.ID = cmp.Or(e.Result.Ref, created.Subject.String())
		// Claude Code uses an id again when it starts a new list.
		l.tasks = slices.DeleteFunc(l.tasks, func(old task) bool { return old.ID == created.ID })
		l.update(e.Line, created)
	case e.Did(transcript.UpdateTask):
		l.update(e.Line, e.Call.Tasks[0])
	case e.Call.Action == transcript.UpdateTask, e.Call.Action == transcript.GetTask:
		l.update(e.Line, e.Result.Tasks...)
	}
}

func (l *taskList) update(line int, changes ...conversation.Task) {
	for _, change := range changes {
		at := slices.IndexFunc(l.tasks, func(old task) bool { return old.ID == change.ID })
		if at < 0 {
			at, l.tasks = len(l.tasks), append(l.tasks, task{line: line})
		}
		old := l.tasks[at]
		change.Subject = cmp.Or(change.Subject, old.Subject)
		change.Status = cmp.Or(change.Status, old.Status, transcript.TaskPending)
		if change != old.Task {
			l.tasks[at] = task{change, old.line, l.prompts}
		}
	}
}
