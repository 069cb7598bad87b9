package tui

import (
	"fmt"
	"slices"
	"sort"
	"strings"

	"holdfast/core/conversation/redact"
	"holdfast/core/lessons"
	"holdfast/core/text"
	"holdfast/tui/widget"
)

// A findingsPane lists what holdfast lessons check finds.
type findingsPane struct {
	list     widget.List
	sources  lessons.Sources // the versions that were checked; nil before the first check
	all      []lessons.Finding
	byPath   map[string][]lessons.Finding
	err      error
	followed *lessons.Finding // the one that the list of lessons last moved to
}

// check keeps the old findings on the screen until the new ones are there.
func (t *lessonsTab) check() {
	current, sources := t.m.data.project, t.Sources
	if !t.hasFiles() {
		t.findings = findingsPane{}
		return
	}
	t.m.jobs.start(checkJob, func() result {
		findings, err := current.CheckLessons(sources)
		byPath := map[string][]lessons.Finding{}
		for _, finding := range findings {
			byPath[finding.Path] = append(byPath[finding.Path], finding)
		}
		return func() {
			if !t.hasFiles() {
				return
			}
			t.findings.sources = sources
			t.findings.byPath = byPath
			t.findings.all = findings
			t.findings.err = err
			t.list.Redraw()
			t.showFindings()
		}
	})
}

// about returns the findings on a lesson's own lines.
func (p *findingsPane) about(lesson lessonRow) []lessons.Finding {
	inFile := p.byPath[lesson.path]
	indexOf := func(line int) int {
		return sort.Search(len(inFile), func(i int) bool { return inFile[i].Line >= line })
	}
	return inFile[indexOf(lesson.Start):indexOf(lesson.Start+strings.Count(lesson.Own, "\n")+1)]
}

// summary is for the title of the pane that the findings hide behind.
func (p *findingsPane) summary(theme *widget.Theme) string {
	switch {
	case p.err != nil:
		return theme.Bad.Render("the check failed")
	case len(p.all) > 0:
		return theme.Warn.Render("tab: " + text.Count(len(p.all), "finding"))
	}
	return ""
}

// describe gives the findings on one lesson, and then the outcome of the whole check.
func (p *findingsPane) describe(theme *widget.Theme, lesson lessonRow) string {
	lines := []string{theme.Title.Render("Findings")}
	for _, finding := range p.about(lesson) {
		lines = append(lines, theme.Warn.Render("! ")+theme.Inline(redact.Excerpt(finding.Message, 400)))
	}
	outcome := "The check has " + text.Count(len(p.all), "finding") + ". Press tab to go to the list."
	switch {
	case p.err != nil:
		outcome = theme.Bad.Render("The check failed: " + explain(p.err))
	case p.sources == nil:
		outcome = theme.Muted.Render("Checking the lessons…")
	case len(p.all) == 0:
		outcome = "The check found nothing to fix or remove."
	}
	return strings.Join(append(lines, outcome), "\n")
}

func (t *lessonsTab) showFindings() {
	theme, sources, all := t.m.theme, t.findings.sources, t.findings.all
	drawMessage := func(row, width int) []string {
		label := " " + theme.Warn.Render(lineLabel(all[row].Line, sources.At(all[row].Path).File.Lines))
		lines := widget.Hang(label, theme.Inline(redact.Excerpt(all[row].Message, 400)), width)
		if len(sources) > 1 && (row == 0 || all[row-1].Path != all[row].Path) {
			return append(t.fileHeading(row, all[row].Path), lines...)
		}
		return lines
	}
	drawWithLessons := func(row, width int) []string {
		lines := drawMessage(row, width)
		if all[row].Lesson == nil {
			return lines
		}
		file := sources.At(all[row].Path).File
		return slices.Concat(lines, []string{""}, drawLessonsOf(theme, file, all[row], width), []string{widget.Outside})
	}
	rows := widget.RowsOf(all, drawWithLessons, func(f lessons.Finding) string { return f.Message })
	rows.Folded = drawMessage
	t.findings.list.Set(rows)
	t.about.stale = true
}

// drawLessonsOf draws the lesson that a finding is about, or two similar lessons side by side.
func drawLessonsOf(theme *widget.Theme, file *lessons.File, finding lessons.Finding, width int) []string {
	const maxLines = 14
	column := func(lesson lessons.Lesson, width int) []string {
		title := widget.Dotted(fmt.Sprint("L", lesson.Start), redact.Excerpt(lesson.Section, 60))
		if lesson.Red {
			title = lessons.RedMark + " " + title
		}
		body := widget.Clip(theme.Verbatim(lessonText(file.MaskedLesson(lesson).Text), width), maxLines, width)
		return append([]string{theme.Muted.Render(title)}, body...)
	}
	if finding.Other == nil {
		return widget.Indent("   ", column(*finding.Lesson, width-3))
	}
	half := (width - 4) / 2
	return widget.Indent(" ", theme.SideBySide(column(*finding.Other, half), column(*finding.Lesson, half), half))
}

func (t *lessonsTab) selectedFinding() *lessons.Finding {
	return &t.findings.all[t.findings.list.Cursor]
}

// rowFor returns the lesson of a finding that has one.
func rowFor(finding lessons.Finding) lessonRow {
	return lessonRow{Lesson: *finding.Lesson, path: finding.Path}
}

// followFinding moves the list of lessons to the selected finding.
func (t *lessonsTab) followFinding() {
	finding := t.selectedFinding()
	if finding == t.findings.followed || finding.Lesson == nil {
		return
	}
	t.findings.followed = finding
	if row := t.rowOf(rowFor(*finding)); row >= 0 {
		t.list.Select(row)
	}
}

// open does the most likely thing for the selected lesson or finding.
func (t *lessonsTab) open() {
	if !t.onFindings() {
		t.withLesson(t.edit)()
		return
	}
	finding := *t.selectedFinding()
	switch {
	case finding.Kind == lessons.RedCost:
		t.byCost = false
		t.toggleSort()
	case finding.Other != nil:
		t.resolveDuplicate(finding)
	case finding.Lesson == nil || finding.Kind == lessons.UnclosedBlock:
		t.openEditor()
	default:
		t.edit(rowFor(finding))
	}
}

func (t *lessonsTab) resolveDuplicate(finding lessons.Finding) {
	m, left, right := t.m, *finding.Other, *finding.Lesson
	// This is a merge that takes no text from the other lesson, so the kept one inherits its 🔴.
	keep := func(side string, kept, other lessons.Lesson) choice {
		label := fmt.Sprintf("Keep L%d on the %s, and move L%d to archive/", kept.Start, side, other.Start)
		message := fmt.Sprintf("Kept L%d and moved L%d to archive/", kept.Start, other.Start)
		return choice{label, func() { t.saveEdit(message, finding.Path, lessons.Merge(kept, other, kept.Body())) }}
	}
	merge := func() {
		title := fmt.Sprintf("One lesson in place of L%d and L%d", left.Start, right.Start)
		m.dialog.askText(title, text.Clean(lessons.MergeDraft(left, right)), func(typed string) {
			t.saveEdit("Merged the lessons", finding.Path, lessons.Merge(left, right, typed))
		})
	}
	m.dialog.offer("These lessons are nearly the same", keep("left", left, right), keep("right", right, left),
		choice{"Merge them into one lesson…", merge}, choice{"Keep both, and stop reporting them", t.ignoreFinding})

	rows := &m.dialog.picker.List.Rows
	file, drawChoice := t.findings.sources.At(finding.Path).File, rows.Draw
	rows.Draw = func(row, width int) []string {
		if row > 0 {
			return drawChoice(row, width)
		}
		both := drawLessonsOf(m.theme, file, finding, width)
		both = widget.Clip(both, max(2, m.height-11), width) // The choices must stay in view.
		return append(widget.Indent(widget.Outside, append(both, "")), drawChoice(row, width)...)
	}
}

func (t *lessonsTab) ignoreFinding() {
	if !t.onFindings() {
		t.m.flash.warn("Press tab and select a finding first.")
		return
	}
	finding := *t.selectedFinding()
	if finding.Lesson == nil || finding.Kind == lessons.RedCost {
		t.m.flash.warn("This finding cannot be ignored. Press enter to fix it.")
		return
	}
	t.saveEdit("Ignored the finding", finding.Path, lessons.Ignore(*finding.Lesson))
}
