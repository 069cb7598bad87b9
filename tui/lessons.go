package tui

import (
	"cmp"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"holdfast/core/brief"
	"holdfast/core/claude"
	"holdfast/core/conversation/redact"
	"holdfast/core/lessons"
	"holdfast/core/project"
	"holdfast/core/proposals"
	"holdfast/core/snapshot/work"
	"holdfast/core/stats"
	"holdfast/core/text"
	"holdfast/tui/widget"
)

// A lessonsTab lists the lessons. Its second pane describes the selected lesson, or with the focus lists findings.
// While proposals wait, it opens on those.
type lessonsTab struct {
	baseTab
	list     widget.List
	about    aboutPane
	findings findingsPane

	proposals proposalsView

	loadedLessons
	uses    map[string]stats.Use // by a lesson's own text; nil until counted
	rows    []lessonRow
	redOnly bool
	byCost  bool
	wanted  *lessonRow // where the cursor goes after the next load
	draft   string     // the text of an edit that was refused
}

// loadedLessons is the files as one job has read them.
type loadedLessons struct {
	brief.Lessons             // those that could be read
	problem       error       // what is wrong with the others
	all           []lessonRow // in the order of the files
	costliest     []lessonRow // the 🔴 lessons, then the others, each by falling cost
	redChars      int
	hasOwn        bool        // some lessons are the project's own
	given         brief.Given // what every session gets in full
}

// A lessonRow is a lesson and what it costs. Edits need it as it is written, so it is masked only when drawn.
type lessonRow struct {
	lessons.Lesson
	path string
	cost int // 0 if no brief can hold it
}

func (l loadedLessons) hasFiles() bool { return len(l.Sources) > 0 }

func (l loadedLessons) fileOf(r lessonRow) *lessons.File { return l.Sources.At(r.path).File }

func (t *lessonsTab) title() string { return "Lessons" }

func (t *lessonsTab) keys() []binding {
	if t.proposals.showing {
		return t.proposals.keys()
	}
	onLessons := func(hint string) string { return hintIf(!t.onFindings() && t.hasFiles(), hint) }
	onFindings := func(hint string) string { return hintIf(t.onFindings(), hint) }
	return []binding{
		{"p", hintIf(len(t.proposals.waiting) > 0, "proposals"), "show the proposals that wait", t.proposals.toggle},
		{"F", hintIf(!t.hasOwn, "find lessons"), "start Claude Code on /find-lessons", t.proposals.findLessons},
		{"enter", onFindings("resolve"), "edit the lesson; resolve a finding, such as two similar lessons", t.open},
		{"x", onFindings("ignore"), "stop reporting findings about this lesson", t.ignoreFinding},
		{"r", onLessons("🔴"), "mark the lesson or the range 🔴, or unmark it", t.withLessons(t.toggleRed)},
		{"a", hintIf(!t.onFindings(), "add"), "add a lesson to this section", t.add},
		{"e", hintIf(t.hasFiles(), "edit"), "edit the lesson", t.withLesson(t.edit)},
		{"s", onLessons("by cost"), "sort by cost, or show the file's order", t.toggleSort},
		{"t", onLessons("try"), "try a text, to see which lessons it would call up", t.tryText},
		{"d", hintIf(t.hasFiles(), "archive"), "move the lesson or the range to archive/", t.withLessons(t.archive)},
		{"m", onLessons("move"), "move the lesson or the range to another section", t.withLessons(t.move)},
		t.rangeKey(onLessons("range"), &t.list),
		{"f", onLessons("🔴 only"), "show only 🔴 lessons, or all", t.toggleRedOnly},
		{"E", "$EDITOR", "open your editor at this line", t.openEditor},
		{"i", hintIf(len(t.Sources.ForBrief()) == 0, "create"), "create the files of docs/session", t.createFiles},
	}
}

func (t *lessonsTab) help() []string { return []string{redCriteria(t.m.theme)} }

func (t *lessonsTab) onFindings() bool {
	return t.focus == 1 && t.findings.list.Count > 0 && !t.about.trying
}

func (t *lessonsTab) panes() []pane {
	if t.proposals.showing {
		return t.proposals.panes()
	}
	left := pane{title: "Lessons", list: &t.list, percent: 60}
	if !t.hasFiles() {
		return []pane{left}
	}
	if r, isSelected := t.selected(); isSelected || len(t.Sources) == 1 {
		left.title = t.nameOf(cmp.Or(r.path, t.Sources[0].Path))
	}
	if t.redOnly {
		left.title += " · 🔴 only"
	}
	if t.byCost {
		left.title += " · by cost"
	}
	if t.onFindings() {
		left.percent = 40
		return []pane{left, {title: "Findings", list: &t.findings.list}}
	}
	t.about.list.NoCursor = true
	if t.about.trying {
		left.percent = 45
		return []pane{left, {title: "What Claude would be given", list: &t.about.list}}
	}
	return []pane{left, {title: widget.Dotted("This lesson", t.findings.summary(t.m.theme)), list: &t.about.list}}
}

// nameOf returns a file's name for the screen, and whose it is.
func (t *lessonsTab) nameOf(path string) string {
	source := t.Sources.At(path)
	name := work.Relative(path, t.m.data.project.Root)
	if note := source.Origin.Note(); note != "" {
		name = filepath.Base(path) + note
	}
	return redact.Excerpt(name, 100)
}

func (t *lessonsTab) loading() bool {
	jobs := &t.m.jobs
	return jobs.running(lessonsJob) || t.focus == 1 && (jobs.running(checkJob) || jobs.running(aboutJob))
}

func (t *lessonsTab) refresh() {
	current, known := t.m.data.project, t.Sources
	t.m.jobs.start(lessonsJob, func() result {
		read := readLessons(current)
		waiting, proposalsErr := proposals.Waiting(current)
		unchanged := read.hasFiles() && slices.EqualFunc(read.Sources, known, func(a, b lessons.Source) bool {
			return a.Path == b.Path && slices.Equal(a.File.Lessons, b.File.Lessons)
		})
		return func() {
			t.loadedLessons = read
			t.proposals.set(waiting, proposalsErr)
			t.countReminders()
			t.list.Ranged = t.list.Ranged && unchanged
			if !read.hasOwn && len(waiting) == 0 {
				t.proposals.describeHistory(t.explainEmpty)
			}
			t.explainEmpty()
			if !unchanged || t.findings.err != nil {
				t.check()
			}
			t.arrange()
			if !t.m.edits.pending() && !t.m.jobs.running(lessonsJob) {
				t.wanted = nil // The lesson is filtered out, or it is gone again.
			}
		}
	})
}

// countReminders is a job of its own, because the first count reads all of the project's sessions.
func (t *lessonsTab) countReminders() {
	current, rows := t.m.data.project, t.all
	if len(rows) == 0 {
		return
	}
	t.m.jobs.start(remindedJob, func() result {
		reminders, _ := stats.RemindersOf(current) // The totals name the sessions that cannot be read.
		uses := map[string]stats.Use{}
		for _, r := range rows {
			if use := reminders.Of(r.Lesson); use.Reminded > 0 {
				uses[r.Own] = use
			}
		}
		return func() {
			t.uses = uses
			t.about.stale = true
			t.list.Redraw()
		}
	})
}

func readLessons(p *project.Project) loadedLessons {
	var read loadedLessons
	read.Lessons, read.problem = p.ReadLessons()
	read.hasOwn = proposals.HasOwnLessons(read.Sources)
	_, read.redChars = read.Sources.RedCost()
	read.given = brief.Layout{Parts: claude.Parts, Size: claude.Cap}.Pack(read.Lessons).Given
	var red, others []lessonRow
	for _, source := range read.Sources {
		file := source.File
		// Masking is cached, so that drawing does not have to wait for it.
		file.Masked()
		isEntry := map[int]bool{}
		for _, entry := range file.Entries() {
			isEntry[entry.Start] = true
		}
		redEnd := 0
		for _, lesson := range file.Lessons {
			row := lessonRow{Lesson: lesson, path: source.Path}
			if source.Origin != lessons.Memory {
				row.cost = file.Cost(lesson)
			}
			read.all = append(read.all, row)
			if row.isRed() {
				red = append(red, row)
				redEnd = max(redEnd, lesson.End)
			} else if row.cost > 0 && isEntry[lesson.Start] && lesson.Start > redEnd {
				others = append(others, row)
			}
		}
	}
	byFallingCost := func(a, b lessonRow) int { return b.cost - a.cost }
	slices.SortStableFunc(red, byFallingCost)
	slices.SortStableFunc(others, byFallingCost)
	read.costliest = append(red, others...)
	return read
}

func (r lessonRow) isRed() bool { return r.Red && r.cost > 0 }

// explainEmpty sets what the list says while it has no rows.
func (t *lessonsTab) explainEmpty() {
	switch err := t.problem; {
	case err == nil:
		t.list.Empty = "There are no lessons to show. Press a to add one."
	case errors.Is(err, project.ErrNoLessons) && !errors.Is(err, project.ErrLessonsMissing):
		paragraphs := []string{
			"This project has no lessons file. A lesson is something that Claude should know in later sessions.",
			t.proposals.history,
			"Press i to create docs/session, or a to add a first lesson.",
		}
		t.list.Empty = strings.Join(slices.DeleteFunc(paragraphs, func(p string) bool { return p == "" }), "\n\n")
	default:
		t.list.Empty = explain(err) + "\n\nPress E to open the file in your editor."
	}
}

// arrange filters and sorts the rows, and keeps the cursor on the same lesson, wherever that has moved.
func (t *lessonsTab) arrange() {
	previous, hadOne := t.selected()
	t.rows = t.all
	if t.byCost {
		t.rows = t.costliest
	}
	if t.redOnly {
		t.rows = slices.DeleteFunc(slices.Clone(t.rows), func(r lessonRow) bool { return !r.isRed() })
	}
	row := -1
	switch {
	case t.wanted != nil:
		row = t.rowOf(*t.wanted)
	case t.byCost && hadOne && t.list.Cursor < len(t.rows) && t.noLongerRed(previous):
		// The cursor stays in place, on the next most costly 🔴 lesson.
	case hadOne:
		row = t.rowOf(previous)
	default:
		row = slices.IndexFunc(t.rows, func(r lessonRow) bool {
			return r.Kind != lessons.Heading && r.Section != lessons.Preamble || t.fileOf(r).Title != ""
		})
	}
	if row >= 0 {
		t.list.Cursor = row
		t.wanted = nil
	}
	t.list.Set(t.lessonRows())
	t.showFindings()
}

func (t *lessonsTab) noLongerRed(old lessonRow) bool {
	now, found := t.find(old)
	return old.Red && found && !now.Red
}

// find returns a lesson from this or an earlier version of its file, as it now stands.
func (t *lessonsTab) find(old lessonRow) (lessons.Lesson, bool) {
	if file := t.fileOf(old); file != nil {
		return file.Find(old.Lesson)
	}
	return lessons.Lesson{}, false
}

// rowOf returns the row that shows such a lesson, or -1.
func (t *lessonsTab) rowOf(old lessonRow) int {
	now, found := t.find(old)
	return slices.IndexFunc(t.rows, func(r lessonRow) bool { return found && r.path == old.path && r.Start == now.Start })
}

func (t *lessonsTab) selected() (lessonRow, bool) {
	if t.list.Count == 0 {
		return lessonRow{}, false
	}
	return t.rows[t.list.Cursor], true
}

func (t *lessonsTab) cancel() {
	t.list.Ranged = false
	t.proposals.list.Ranged = false
}

func (t *lessonsTab) sync() {
	switch {
	case t.proposals.showing:
		t.proposals.sync()
	case t.onFindings():
		t.followFinding()
	case t.hasFiles():
		t.findings.followed = nil
		t.showAbout()
	}
}

func (t *lessonsTab) status() (left, right string) {
	switch {
	case t.proposals.showing:
		left = t.proposals.status()
	case t.proposals.err != nil:
		left = t.m.theme.Bad.Render("The proposals cannot be read: " + explain(t.proposals.err))
	case t.list.Ranged:
		left = rangeStatus(t.m.theme, &t.list)
	}
	if !t.hasFiles() {
		return left, ""
	}
	theme, limit := t.m.theme, t.m.data.project.Config.RedWarning
	figures := theme.Muted.Render(text.Number(t.redChars) + " / " + text.Number(limit))
	right = lessons.RedMark + " " + theme.Meter(t.redChars, limit, min(10, t.m.width/12)) + " " + figures
	switch {
	case left != "":
	case t.findings.err != nil:
		left = theme.Bad.Render("The check failed: " + explain(t.findings.err))
	case t.problem != nil:
		left = theme.Warn.Render(explain(t.problem))
	case t.redChars > limit && !t.byCost:
		left = theme.Warn.Render("The 🔴 lessons are over the limit. Press s to sort by cost.")
	case !t.hasOwn && t.proposals.history != "":
		left = theme.Muted.Render("Press F to find lessons in this project's history.")
	case len(t.uses) > 0:
		left = theme.Muted.Render("After a lesson: times reminded (2×), and characters.")
	default:
		left = theme.Muted.Render("The number after a lesson is its size in characters.")
	}
	return left, right
}

func (t *lessonsTab) toggleRedOnly() {
	t.redOnly = !t.redOnly
	t.list.Ranged = false
	t.focus = 0
	t.arrange()
}

func (t *lessonsTab) toggleSort() {
	t.byCost = !t.byCost
	t.list.Ranged = false
	t.focus = 0
	t.arrange()
	if t.byCost {
		t.list.Jump(0)
	}
}

func rangeStatus(theme *widget.Theme, list *widget.List) string {
	first, end := list.Selection()
	return theme.Accent.Render(text.Count(end-first, "row")+" selected.") + theme.Muted.Render(" Press esc to stop.")
}
