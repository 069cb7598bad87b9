package tui

import (
	"strings"

	"holdfast/core/lessons"
	"holdfast/core/redact"
	"holdfast/core/text"
	"holdfast/tui/widget"
)

// An aboutPane says what the selected lesson costs, and when Claude is given it.
type aboutPane struct {
	list  widget.List
	shown lessonRow
	stale bool // The file or its findings have changed since the pane was filled.
}

func (t *lessonsTab) showAbout() {
	r, ok := t.selected()
	p := &t.about
	if t.file == nil || r == p.shown && !p.stale {
		return
	}
	if r.Start != p.shown.Start {
		p.list.Jump(0)
	}
	p.shown = r
	p.stale = false

	theme := t.m.theme
	var paragraphs []string
	if ok {
		paragraphs = append(paragraphs, t.describeCost(r))
		for _, finding := range t.findings.about(r.Lesson) {
			paragraphs = append(paragraphs, "", theme.Warn.Render("! "+redact.Excerpt(finding.Message, 400)))
		}
		paragraphs = append(paragraphs, "")
	}
	paragraphs = append(paragraphs, theme.Title.Render("Findings"), t.findings.describe(theme))
	if t.redChars == 0 {
		paragraphs = append(paragraphs, "", redCriteria(theme))
	}
	p.list.Set(widget.Paragraphs(strings.Split(strings.Join(paragraphs, "\n"), "\n")))
}

func (t *lessonsTab) describeCost(r lessonRow) string {
	size := t.m.theme.Bold.Render(text.Count(r.cost, "character"))
	switch {
	case r.Retired:
		return "It is struck through, so no session is given it."
	case t.givenWhole:
		return "Every session gets it, because the file is small enough to give whole. It costs " + size + "."
	case r.Red:
		return "Every session gets it in full. That costs " + size + "."
	case r.insideRed:
		return "Every session gets it as part of the 🔴 lesson above it. That costs " + size + "."
	}
	return "It is not marked. A 🔴 would cost " + size + " in every session."
}

// redCriteria explains which lessons deserve the mark.
func redCriteria(theme *widget.Theme) string {
	criteria := strings.ReplaceAll(widget.Unwrap(lessons.Criteria), "`", "")
	return theme.Title.Render("What gets a 🔴") + "\n" + criteria
}
