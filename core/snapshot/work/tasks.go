package work

import (
	"cmp"
	"slices"
	"strings"

	"holdfast/core/claude/transcript"
	"holdfast/core/conversation"
)

func approvedPlan(t *conversation.Conversation, where *folders) *Plan {
	var latest *Plan
	for _, e := range t.Events {
		switch {
		case e.Did(transcript.ProposePlan):
			file := Relative(cmp.Or(e.Result.Ref, e.Call.Target.String()), where.root)
			latest = &Plan{Line: e.Line, Title: title(e.Call.Body.String()), Path: file}
		case e.Kind == transcript.Plan:
			latest = &Plan{Line: e.Line, Title: title(e.Text.String())}
		}
	}
	return latest
}

func title(plan string) string {
	firstLine, _, _ := strings.Cut(strings.TrimSpace(plan), "\n")
	return strings.TrimLeft(firstLine, "# ")
}

// A taskList replays the calls of the task tools.
type taskList struct {
	byID    map[string]*trackedTask
	count   int // tasks added so far
	prompts int // prompts seen so far
}

type trackedTask struct {
	conversation.Task
	line      int
	order     int
	changedAt int // the number of prompts when the task last changed
}

// openTasks follows both families of tools: the to-do list, which is always written whole, and the task list.
func openTasks(t *conversation.Conversation) []Task {
	list := taskList{byID: map[string]*trackedTask{}}
	var todos *conversation.Event
	todosWrittenAt := 0
	for _, e := range t.Events {
		switch {
		case isTypedPrompt(e):
			list.prompts++
		case e.Did(transcript.SetTodos):
			todos = e
			todosWrittenAt = list.prompts
		case e.Result != nil:
			list.apply(e)
		}
	}

	var tracked []*trackedTask
	for _, task := range list.byID {
		tracked = append(tracked, task)
	}
	slices.SortFunc(tracked, func(a, b *trackedTask) int { return a.order - b.order })
	if todos != nil {
		for _, todo := range todos.Call.Tasks {
			tracked = append(tracked, &trackedTask{Task: todo, line: todos.Line, changedAt: todosWrittenAt})
		}
	}

	var begun, pending []Task
	for _, task := range tracked {
		open := Task{Line: task.line, Subject: task.Subject.String(), Age: list.prompts - task.changedAt}
		switch {
		case task.Status == transcript.TaskClosed || task.Subject.IsEmpty():
		case task.Status == transcript.TaskInProgress:
			open.InProgress = true
			begun = append(begun, open)
		default:
			pending = append(pending, open)
		}
	}
	return append(begun, pending...)
}

func (l *taskList) apply(e *conversation.Event) {
	switch {
	case e.Kind == transcript.TaskReminder, e.Did(transcript.ListTasks) && e.Result.Tasks != nil:
		l.replace(e.Result.Tasks, e.Line)
	case e.Kind != transcript.ToolCall:
	case e.Did(transcript.ClearTasks):
		clear(l.byID)
	case e.Did(transcript.CreateTask):
		task := e.Call.Tasks[0]
		task.ID = cmp.Or(e.Result.Ref, task.Subject.String())
		delete(l.byID, task.ID) // Claude Code uses an id again when it starts a new list.
		l.update(task, e.Line)
	case e.Did(transcript.UpdateTask):
		l.update(e.Call.Tasks[0], e.Line)
	case e.Call.Action == transcript.UpdateTask, e.Call.Action == transcript.GetTask:
		for _, task := range e.Result.Tasks {
			l.update(task, e.Line)
		}
	}
}

// replace takes a whole list as the truth. Subagents and other sessions change tasks without a call in this one.
func (l *taskList) replace(tasks []conversation.Task, line int) {
	before := l.byID
	l.byID = make(map[string]*trackedTask, len(tasks))
	for _, task := range tasks {
		if known := before[task.ID]; known != nil && known.Subject == task.Subject {
			l.byID[task.ID] = known
		}
		l.update(task, line)
	}
}

func (l *taskList) update(change conversation.Task, line int) {
	task := l.byID[change.ID]
	if task == nil {
		l.count++
		task = &trackedTask{line: line, order: l.count}
		l.byID[change.ID] = task
	}
	before := task.Task
	task.ID = change.ID
	task.Subject = cmp.Or(change.Subject, task.Subject)
	task.Status = cmp.Or(change.Status, task.Status, transcript.TaskPending)
	if task.Task != before {
		task.changedAt = l.prompts
	}
}
