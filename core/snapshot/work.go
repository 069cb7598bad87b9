package snapshot

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"holdfast/core/redact"
	"holdfast/core/text"
	"holdfast/core/transcript"
)

const failureUnits = 120

// An Edit is a change to a file. For a subagent's, Line is where the session last heard of that subagent.
type Edit struct {
	Path string
	Line int
}

// The labels of the work's state.
const (
	PlanLabel      = "Approved plan"
	TaskLabel      = "Open task"
	FailingLabel   = "Still failing"
	RunningLabel   = "Still running"
	UncheckedLabel = "Changed since the last passing check"
	ChangedLabel   = "Changed"
	PassedLabel    = "Passed"
	CommitLabel    = "Committed"
)

// addWork gives each kind of fact its first line before any gets a second, so that a tight budget loses no kind.
func (b *builder) addWork() {
	commands := readCommands(b.Transcript.Events)
	room := b.share(workShare)
	kinds := []struct {
		most  int
		items []Item
	}{
		{1, b.plan()}, {12, b.tasks()}, {5, b.commandItems(commands.failing, FailingLabel, "it failed and has not passed since")},
		{6, b.running()}, {2, b.files(commands.lastPass, int(room)/6)},
		{3, b.commandItems(commands.passing, PassedLabel, "a check that worked")}, {3, b.commits()},
	}
	const counted = 24 // room for " (and 12 more)"
	taken, spare := make([]int, len(kinds)), room-headingCost(Work)
	for round := range 12 {
		for k := range kinds {
			kind := &kinds[k]
			if round == 0 {
				kind.items = slices.DeleteFunc(kind.items, func(i Item) bool { return b.Dropped[i.Line] })
				spare -= text.Budget(counted * min(1, len(kind.items)/2))
			}
			if taken[k] == round && round < min(kind.most, len(kind.items)) {
				item := &kind.items[round]
				if item.quote(item); spare.Take(item.String()) || round == 0 {
					taken[k]++
				}
			}
		}
	}
	var items []Item
	for k, kind := range kinds {
		items = append(items, kind.items[:taken[k]]...)
		if more := len(kind.items) - taken[k]; more > 0 && kind.items[0].Label != PassedLabel {
			items[len(items)-1].Text += fmt.Sprintf(" (and %d more)", more)
		}
	}
	b.addWithin(room, items)
}

// fact makes an item that is quoted only if it is taken, since masking takes time.
func fact(line int, label, reason string, quote func(*Item)) Item {
	return Item{Section: Work, Line: line, Label: label, Reason: reason, quote: quote}
}

func excerpt(s string, limit int) func(*Item) {
	return func(i *Item) { i.set(redact.Excerpt(s, limit), "") }
}

// set gives an item its quotation, and words about it.
func (i *Item) set(quotation, more string) {
	i.Text, i.Pieces = strings.TrimSpace(quotation+more), []string{quotation}
}

// enclosed is s between two marks, or nothing.
func enclosed(before, s, after string) string {
	if s == "" {
		return ""
	}
	return before + s + after
}

// standing yields the session's own events that no rewind undid.
func (b *builder) standing(yield func(*transcript.Event) bool) {
	for i := range b.Transcript.Events {
		if e := &b.Transcript.Events[i]; !e.Abandoned && !e.Sidechain && !yield(e) {
			return
		}
	}
}

func (b *builder) plan() (latest []Item) {
	for e := range b.standing {
		plan, path := e.Text, ""
		if e.Did(transcript.ProposePlan) {
			plan, path = e.Call.Body, cmp.Or(e.Result.Ref, e.Call.Target)
		} else if e.Kind != transcript.Plan {
			continue
		}
		latest = []Item{fact(e.Line, PlanLabel, "the plan you approved", func(i *Item) {
			title, _, _ := strings.Cut(strings.TrimSpace(plan), "\n")
			i.set(redact.Excerpt(strings.TrimLeft(title, "# "), 120), enclosed(" (", redact.Excerpt(path, 300), ")"))
		})}
	}
	return latest
}

func (b *builder) tasks() (open []Item) {
	type task struct {
		transcript.Task
		line int
	}
	var todos, created []*task
	byID := map[string]*task{}
	for e := range b.standing {
		switch {
		case e.Did(transcript.SetTodos):
			todos = todos[:0]
			for _, todo := range e.Call.Tasks {
				todos = append(todos, &task{todo, e.Line})
			}
		case e.Did(transcript.CreateTask):
			created = append(created, &task{e.Call.Tasks[0], e.Line})
			if earlier := byID[e.Result.Ref]; earlier != nil && e.Result.Ref != "" { // the host began a new list
				earlier.Status = "deleted"
			}
			byID[e.Result.Ref] = created[len(created)-1]
		case e.Did(transcript.UpdateTask):
			if update := e.Call.Tasks[0]; byID[update.ID] != nil {
				t := byID[update.ID]
				t.Subject, t.Status = cmp.Or(update.Subject, t.Subject), cmp.Or(update.Status, t.Status)
			}
		}
	}
	var begun []Item
	for _, t := range append(todos, created...) {
		switch t.Status {
		case "in_progress":
			begun = append(begun, fact(t.line, TaskLabel+", in progress", "a task in progress", excerpt(t.Subject, 120)))
		case "pending", "":
			open = append(open, fact(t.line, TaskLabel, "a task not yet done", excerpt(t.Subject, 120)))
		}
	}
	return append(begun, open...)
}

func (b *builder) commandItems(runs []run, label, reason string) (items []Item) {
	for _, r := range runs {
		items = append(items, fact(r.event.Line, label, reason, func(i *Item) {
			steps := r.checks
			if steps == nil {
				steps = r.steps
			}
			i.set(codeSpan(r.event.Call.Target, steps, b.Transcript.LaunchDir), enclosed(" printed “", redact.Excerpt(r.failure, failureUnits), "”"))
		}))
	}
	return items
}

func (b *builder) running() (items []Item) {
	var started []*transcript.Event
	ended := map[string]int{}
	for e := range b.standing {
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
		if ended[id] > e.Line {
			continue
		}
		items = append(items, fact(e.Line, RunningLabel, "no end was reported", func(i *Item) {
			if e.Call.Action == transcript.RunAgent {
				i.set(redact.Excerpt(e.Call.Target, 120), " ("+redact.Excerpt("subagent "+id, 50)+")")
			} else {
				i.set(codeSpan(e.Call.Target, nil, b.Transcript.LaunchDir), " ("+redact.Excerpt("background job "+id, 50)+")")
			}
		}))
	}
	return items
}

func (b *builder) commits() (items []Item) {
	for e := range b.standing {
		if e.Result != nil && e.Result.Commit != "" && strings.Contains(e.Call.Target, "git ") {
			items = append(items, fact(e.Line, CommitLabel, "a commit of this session", excerpt(e.Result.Commit, 90)))
		}
	}
	slices.Reverse(items)
	return items
}

// files lists the changed files, the newest first. A rewind may have left them changed, so it does not count here.
func (b *builder) files(lastPass, limit int) (items []Item) {
	edits := slices.Concat(Edits(b.Transcript), b.SubagentEdits)
	slices.SortStableFunc(edits, func(x, y Edit) int { return x.Line - y.Line })
	var paths [2][]string // since the last pass, and before it
	var lines [2]int
	seen := map[string]bool{}
	for _, edit := range slices.Backward(edits) {
		if seen[edit.Path] || b.Dropped[edit.Line] {
			continue
		}
		group := 1
		if seen[edit.Path] = true; edit.Line > lastPass {
			group = 0
		}
		paths[group], lines[group] = append(paths[group], edit.Path), max(lines[group], edit.Line)
	}
	labels := [2]string{UncheckedLabel, ChangedLabel}
	if lastPass == 0 {
		labels[0] = ChangedLabel + ", with no check passed"
	}
	for group, list := range paths {
		if len(list) > 0 {
			items = append(items, fact(lines[group], labels[group], "files changed in this session", func(i *Item) {
				for n, path := range list[:min(len(list), max(1, limit/2))] {
					list[n] = redact.Excerpt(Relative(path, b.Transcript.LaunchDir), 160)
				}
				i.Text, i.Pieces = listed(list, limit/(group+1))
			}))
		}
	}
	return items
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
