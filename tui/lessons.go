package tui

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"holdfast/core/lessons"
	"holdfast/core/project"
	"holdfast/core/redact"
	"holdfast/core/text"
	"holdfast/core/work"
	"holdfast/tui/widget"
)

const (
	lessonsJob jobName = "lessons"
	checkJob   jobName = "check"
)

// A lessonsTab is the lessons under their sections, beside what 🔴 costs and what check found.
type lessonsTab struct {
	baseTab
	list, upkeep widget.List

	path     string
	file     *lessons.File
	redChars int
	shown    []lessons.Lesson
	redOnly  bool
	wanted   *lessons.Lesson // to select once it has loaded
	findings []lessons.Finding
	checked  bool
	draft    string // what a refused edit had typed
}

func (p *lessonsTab) title() string { return "Lessons" }

func (p *lessonsTab) keys() []binding {
	return []binding{
		{"r", "🔴", "mark or unmark the lesson", p.toggleRed},
		{"a", "add", "add a lesson to this section", p.addLesson},
		{"e", "edit", "edit the lesson", p.editLesson},
		{"m", "move", "move the lesson to another section", p.moveLesson},
		{"d", "archive", "move the lesson to archive/", p.archiveLesson},
		{"f", "🔴 only", "show only 🔴 lessons, or all", p.toggleRedOnly},
		{"E", "$EDITOR", "open your editor at this line", p.openEditor},
		{"i", "", "create the files of docs/session", p.initProject},
		{"enter", "", "edit the lesson", p.open},
	}
}

func (p *lessonsTab) panes() []pane {
	title := "Lessons"
	if p.file != nil {
		title = redact.Excerpt(work.Relative(p.path, p.m.data.project.Root), 80)
	}
	if p.redOnly {
		title += ", 🔴 only"
	}
	p.upkeep.NoCursor = true
	return []pane{{title: title, list: &p.list, percent: 62}, {title: "Upkeep", list: &p.upkeep}}
}

func (p *lessonsTab) refresh() {
	current, known := p.m.data.project, p.file
	p.m.jobs.start(lessonsJob, func() result {
		path, file, err := current.ReadLessons()
		redChars := 0
		if file != nil {
			redChars = file.RedChars()
		}
		same := file != nil && known != nil && slices.Equal(file.Lessons, known.Lessons)
		return func() {
			p.path, p.file, p.redChars = path, file, redChars
			switch p.list.Empty = "No lessons to show. Press a to add one."; {
			case errors.Is(err, project.ErrNoLessons):
				p.list.Empty = "This project has no lessons file.\n\nPress i to create docs/session, or a to add a first lesson."
			case err != nil:
				p.list.Empty = explain(err) + "\n\nPress E to open it in your editor."
			}
			if !same {
				p.check()
			}
			if p.show(); !p.m.edits.pending() && !p.m.jobs.running(lessonsJob) {
				p.wanted = nil // it is filtered out, or gone again
			}
		}
	})
}

func (p *lessonsTab) check() {
	project, file := p.m.data.project, p.file
	if p.findings, p.checked = nil, false; file == nil {
		return
	}
	p.m.jobs.start(checkJob, func() result {
		findings, _ := project.CheckLessons(file)
		return func() {
			if !p.m.jobs.running(checkJob) && p.file != nil {
				p.findings, p.checked = findings, true
				p.show()
			}
		}
	})
}

// show keeps the cursor on the same lesson, wherever that has moved to.
func (p *lessonsTab) show() {
	was, had := p.selected()
	if p.wanted != nil {
		was, had = *p.wanted, true
	}
	var shown []lessons.Lesson
	if p.file != nil {
		if shown = p.file.Lessons; p.redOnly {
			shown = nil
			for _, l := range p.file.Lessons {
				if l.Red && !l.Retired {
					shown = append(shown, l)
				}
			}
		}
		at := -1
		if !had {
			at = slices.IndexFunc(shown, func(l lessons.Lesson) bool { return l.Kind != lessons.Heading && l.Section != lessons.Preamble })
		} else if now, found := p.file.Find(was); found {
			at = slices.IndexFunc(shown, func(l lessons.Lesson) bool { return l.Start == now.Start })
		}
		if at >= 0 {
			p.list.Cursor, p.wanted = at, nil
		}
	}
	p.shown = shown
	p.list.Set(widget.RowsOf(shown, func(row, width int) []string { return p.drawLesson(row, width) }, func(l lessons.Lesson) string { return l.Own }))
	p.showUpkeep()
}

func (p *lessonsTab) selected() (lessons.Lesson, bool) {
	if p.list.Count == 0 {
		return lessons.Lesson{}, false
	}
	return p.shown[p.list.Cursor], true
}

func (p *lessonsTab) findingOn(l lessons.Lesson) (lessons.Finding, bool) {
	at, _ := slices.BinarySearchFunc(p.findings, l.Start, func(f lessons.Finding, line int) int { return f.Line - line })
	if at == len(p.findings) || p.findings[at].Line > l.Start+strings.Count(l.Own, "\n") {
		return lessons.Finding{}, false
	}
	return p.findings[at], true
}

var lessonMark = text.Pattern(`^\s*(?:#+|[-*+])\s+`)

func (p *lessonsTab) drawLesson(row, width int) (lines []string) {
	t, l := p.m.theme, p.shown[row]
	own := lessonMark().ReplaceAllString(redact.Safe(redact.Head(l.Own, foldedBytes)), "")
	gutter := "  "
	if l.Red {
		gutter, own = lessons.RedMark, strings.TrimPrefix(own, lessons.RedMark+" ")
	}
	if !strings.Contains(own, "```") {
		own = strings.ReplaceAll(text.OneLine(own), "**", "")
	}
	flag := " "
	if _, found := p.findingOn(l); found {
		flag = t.Warn.Bold(true).Render("!")
	}
	switch {
	case l.Retired:
		own = t.Muted.Strikethrough(true).Render(text.OneLine(strings.ReplaceAll(own, "~~", "")))
	case l.Kind == lessons.Heading:
		own = t.Title.Render(own)
	case l.Section == lessons.Preamble && !l.Red:
		own = t.Muted.Render(text.OneLine(own))
	default:
		own = t.Inline(own)
	}
	if p.redOnly && (row == 0 || p.shown[row-1].Section != l.Section) {
		lines = widget.Heading(row, " "+t.Title.Render(redact.Excerpt(l.Section, 100)))
	} else if l.Kind == lessons.Heading && row > 0 {
		lines = []string{widget.Outside}
	}
	indent := strings.Repeat("  ", min(4, max(0, l.Depth-1)))
	return append(lines, widget.Hang(" "+t.Muted.Render(lineLabel(l.Start, p.file.Lines))+flag+gutter+" "+indent, own, width)...)
}

func (p *lessonsTab) showUpkeep() {
	findings, checked := p.findings, p.checked && p.file != nil
	p.upkeep.Set(widget.Rows{Count: len(findings) + 1, Draw: func(row, width int) []string {
		t := p.m.theme
		if row > 0 {
			return widget.Hang(t.Warn.Render(fmt.Sprintf(" L%-4d ", findings[row-1].Line)), t.Inline(redact.Excerpt(findings[row-1].Message, 400)), width)
		}
		lines := []string{t.Title.Render("What gets a 🔴")}
		for paragraph := range strings.SplitSeq(lessons.Criteria, "\n\n") {
			lines = append(append(lines, widget.Wrap(strings.ReplaceAll(text.OneLine(paragraph), "`", ""), width-1)...), "")
		}
		if checked {
			lines = append(lines, t.Title.Render("Findings"))
		}
		if checked && len(findings) == 0 {
			lines = append(lines, t.Good.Render(carriedMark)+" Nothing to prune.")
		}
		return widget.Prefix(" ", lines)
	}, Text: func(row int) string {
		if row == 0 {
			return lessons.Criteria
		}
		return findings[row-1].Message
	}})
}

func (p *lessonsTab) loading() bool { return p.m.jobs.running(lessonsJob) }

func (p *lessonsTab) open() { p.editLesson() }

func (p *lessonsTab) status() (left, right string) {
	if p.file == nil {
		return "", ""
	}
	t, limit := p.m.theme, p.m.data.project.Config.RedWarning
	right = "🔴 " + t.Meter(p.redChars, limit, min(10, p.m.width/12)) + t.Muted.Render(" "+text.Number(p.redChars)+" / "+text.Number(limit))
	l, ok := p.selected()
	switch finding, found := p.findingOn(l); {
	case !ok:
	case found:
		left = t.Warn.Render(redact.Excerpt(finding.Message, 300))
	case l.Retired:
		left = "retired: no session is given it"
	case l.Red:
		left = "every session is given this in full"
	default:
		left = "looked up when its section is needed"
	}
	return left, right
}

func (p *lessonsTab) toggleRedOnly() {
	p.redOnly = !p.redOnly
	p.show()
}
