package work

import (
	"cmp"
	"slices"
	"strings"

	"holdfast/core/transcript"
)

func approvedPlan(t *transcript.Transcript) *Plan {
	var latest *Plan
	for e := range ownEvents(t) {
		switch {
		case e.Did(transcript.ProposePlan):
			latest = &Plan{Line: e.Line, Title: title(e.Call.Body), Path: cmp.Or(e.Result.Ref, e.Call.Target)}
		case e.Kind == transcript.Plan:
			latest = &Plan{Line: e.Line, Title: title(e.Text)}
		}
	}
	return latest
}

func title(plan string) string {
	firstLine, _, _ := strings.Cut(strings.TrimSpace(plan), "\n")
	return strings.TrimLeft(firstLine, "# ")
}

func openTasks(tr *transcript.Transcript) (open []Task) {
	type task struct {
		transcript.Task
		line int
	}
	var todos, created []*task
	byID := map[string]*task{}
	for e := range ownEvents(tr) {
		switch {
		case e.Did(transcript.SetTodos):
			todos = todos[:0]
			for _, todo := range e.Call.Tasks {
				todos = append(todos, &task{todo, e.Line})
			}
		case e.Did(transcript.CreateTask):
			created = append(created, &task{e.Call.Tasks[0], e.Line})
			if earlier := byID[e.Result.Ref]; earlier != nil && e.Result.Ref != "" { // the host began a new list
				earlier.Status = transcript.TaskClosed
			}
			byID[e.Result.Ref] = created[len(created)-1]
		case e.Did(transcript.UpdateTask):
			if update := e.Call.Tasks[0]; byID[update.ID] != nil {
				t := byID[update.ID]
				t.Subject, t.Status = cmp.Or(update.Subject, t.Subject), cmp.Or(update.Status, t.Status)
			}
		}
	}
	var begun []Task
	for _, t := range append(todos, created...) {
		switch t.Status {
		case transcript.TaskInProgress:
			begun = append(begun, Task{t.line, t.Subject, true})
		case transcript.TaskPending, transcript.TaskUnchanged:
			open = append(open, Task{t.line, t.Subject, false})
		}
	}
	return append(begun, open...)
}

func runs(found []run, root string) (list []Run) {
	for _, r := range found {
		steps := r.checks
		if steps == nil {
			steps = r.steps
		}
		list = append(list, Run{r.event.Line, shorten(r.event.Call.Target, steps, root), r.checks != nil, r.failure})
	}
	return list
}

func runningJobs(t *transcript.Transcript, root string) (jobs []Job) {
	var started []*transcript.Event
	ended := map[string]int{}
	for e := range ownEvents(t) {
		switch {
		case e.Kind == transcript.JobEnd:
			ended[e.About] = e.Line
		case e.Did(transcript.StopJob):
			ended[e.Call.Target] = e.Line
		case e.Kind == transcript.Prompt && e.Via == transcript.Typed: // a new turn: nothing runs in the foreground
			started = slices.DeleteFunc(started, func(call *transcript.Event) bool { return call.Result == nil })
		case e.Kind == transcript.ToolCall && (e.Result == nil && e.Call.Action == transcript.RunAgent || e.Result != nil && e.Result.Background):
			started = append(started, e)
		}
	}
	for _, e := range slices.Backward(started) {
		id := ""
		if e.Result != nil {
			id = e.Result.Ref
		}
		if ended[id] <= e.Line {
			jobs = append(jobs, Job{e.Line, id, e.Call.Action, shorten(e.Call.Target, nil, root)})
		}
	}
	return jobs
}

func commits(t *transcript.Transcript) (list []Commit) {
	for e := range ownEvents(t) {
		if e.Call != nil && e.Result != nil && e.Result.Commit != "" && strings.Contains(e.Call.Target, "git ") {
			list = append(list, Commit{e.Line, e.Result.Commit})
		}
	}
	slices.Reverse(list)
	return list
}

func changes(t *transcript.Transcript, options Options, lastPass int) (list []Change) {
	edits := slices.Concat(Edits(t), options.SubagentEdits)
	slices.SortStableFunc(edits, func(x, y Edit) int { return x.Line - y.Line })
	seen := map[string]bool{}
	for _, edit := range slices.Backward(edits) {
		if !seen[edit.Path] {
			seen[edit.Path] = true
			list = append(list, Change{Edit{Relative(edit.Path, options.Root), edit.Line}, edit.Line <= lastPass})
		}
	}
	return list
}

// Edits lists the changes to files that a transcript shows, other than to the host's plans.
func Edits(t *transcript.Transcript) (edits []Edit) {
	for i := range t.Events {
		if e := &t.Events[i]; e.Did(transcript.EditFile) && !strings.Contains(strings.ReplaceAll(e.Call.Target, `\`, "/"), "/.claude/plans/") {
			edits = append(edits, Edit{e.Call.Target, e.Line})
		}
	}
	return edits
}

// Relative shortens a path below dir. It works on the paths of any system, since a transcript may come from another.
func Relative(path, dir string) string {
	if rest, below := strings.CutPrefix(path, dir); below && dir != "" && len(rest) > 1 && (rest[0] == '/' || rest[0] == '\\') {
		return rest[1:]
	}
	return path
}
