package tui

import (
	"slices"
	"strings"

	"charm.land/lipgloss/v2"

	"holdfast/core/conversation/redact"
	"holdfast/core/lessons"
	"holdfast/core/text"
	"holdfast/tui/widget"
)

// This file draws the list of lessons.

var bulletOrHeadingMark = text.Pattern(`^\s*(?:#+|[-*+])\s+`)

// lessonText returns Markdown from the lessons file without its first bullet and 🔴, and ready to be wrapped.
func lessonText(markdown string) string {
	markdown = bulletOrHeadingMark().ReplaceAllString(text.Clean(redact.Head(markdown, foldedBytes)), "")
	return widget.Unwrap(strings.TrimPrefix(markdown, lessons.RedMark+" "))
}

func (t *lessonsTab) lessonRows() widget.Rows {
	loaded := t.loadedLessons
	rows := widget.RowsOf(t.rows,
		func(row, width int) []string { return t.drawLesson(row, width, false) },
		func(r lessonRow) string { return loaded.fileOf(r).MaskedLesson(r.Lesson).Own })
	rows.Folded = func(row, width int) []string { return t.drawLesson(row, width, true) }
	return rows
}

func (t *lessonsTab) drawLesson(row, width int, folded bool) []string {
	costWidth := 7
	if len(t.uses) > 0 {
		costWidth += len(" 999x")
	}
	theme, r := t.m.theme, t.rows[row]
	flag, mark, costStyle := " ", "  ", theme.Muted
	if len(t.findings.about(r)) > 0 {
		flag = theme.Warn.Bold(true).Render("!")
	}
	if r.Red {
		mark = lessons.RedMark
		costStyle = theme.Bold
	}
	prefix := " " + theme.Muted.Render(lineLabel(r.Start, t.fileOf(r).Lines)) + flag + mark + " "
	if !t.byCost && !t.redOnly && width >= minColumnsWidth {
		prefix += strings.Repeat("  ", min(3, max(0, r.Depth-1)))
	}
	textWidth := width - costWidth - lipgloss.Width(prefix)
	lines := t.drawLessonText(r, textWidth)
	switch {
	case folded && t.byCost:
		lines = widget.Clip(lines, 2, textWidth)
	case folded:
		lines = widget.Clip(lines, 4, textWidth)
	case t.byCost: // The costliest lesson comes first, and must not hide the others.
		lines = widget.Clip(lines, max(2, t.m.height/4), textWidth)
	}
	lines = widget.Prefix(prefix, lines)
	figures := ""
	if r.cost > 0 {
		figures = costStyle.Render(text.Number(r.cost))
	}
	if times := t.uses[r.Own].Reminded; times > 0 {
		figures = theme.Good.Render(text.Round(times)+"×") + lipgloss.PlaceHorizontal(6, lipgloss.Right, figures)
	}
	if figures != "" {
		lines[0] = widget.Spread(lines[0], figures, width)
	}
	return append(t.linesAbove(row), lines...)
}

func (t *lessonsTab) drawLessonText(r lessonRow, width int) []string {
	theme := t.m.theme
	own := lessonText(t.fileOf(r).MaskedLesson(r.Lesson).Own)
	switch {
	case r.Retired:
		return widget.Paint(theme.Muted.Strikethrough(true), widget.Unmark(own), width)
	case r.Kind == lessons.Heading && !t.byCost:
		title, rest, hasMore := strings.Cut(own, "\n")
		lines := widget.Paint(theme.Title, widget.Unmark(title), width)
		if hasMore {
			lines = append(lines, theme.Verbatim(rest, width)...)
		}
		return lines
	case r.Section == lessons.Preamble && !r.Red && t.fileOf(r).Title == "":
		return widget.Paint(theme.Muted, own, width)
	}
	return theme.Verbatim(own, width)
}

// linesAbove returns the heading or the blank line that sets a row apart from the one before it.
func (t *lessonsTab) linesAbove(row int) []string {
	r, previous := t.rows[row], t.rows[max(0, row-1)]
	switch {
	case t.byCost && (row == 0 || previous.isRed() != r.isRed()):
		if r.isRed() {
			return t.m.theme.Heading(row, "Marked 🔴: the cost in every session")
		}
		return t.m.theme.Heading(row, "Not marked: what a 🔴 would cost")
	case t.byCost:
		return nil
	case len(t.Sources) > 1 && (row == 0 || previous.path != r.path):
		return t.fileHeading(row, r.path)
	case t.redOnly && (row == 0 || previous.Section != r.Section) && !t.startsSection(r) && r.Section != "":
		return t.m.theme.Heading(row, redact.Excerpt(r.Section, 100))
	case r.Kind == lessons.Heading:
		return widget.Spaced(row)
	}
	return nil
}

func (t *lessonsTab) fileHeading(row int, path string) []string {
	return widget.Spaced(row, widget.Outside+" "+t.m.theme.Badge.Render(" "+t.nameOf(path)+" "))
}

// startsSection reports whether a lesson is its own section's heading.
func (t *lessonsTab) startsSection(r lessonRow) bool {
	return slices.ContainsFunc(t.fileOf(r).Sections, func(s lessons.Section) bool {
		return r.Kind == lessons.Heading && s.Start == r.Start
	})
}
