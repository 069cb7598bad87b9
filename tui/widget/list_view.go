package widget

import (
	"fmt"
	"strings"

	"holdfast/core/text"
)

// This file is a list on the screen.

// visible yields each line on screen, with its row.
func (l *List) visible(yield func(row int, line string) bool) {
	for row, skip, room := l.Top, l.skip, l.Height; row < l.Count && room > 0; row, skip = row+1, 0 {
		lines := l.lines(row)
		for _, line := range lines[min(skip, len(lines)):min(len(lines), skip+room)] {
			if room--; !yield(row, line) {
				return
			}
		}
	}
}

// click selects the row on a line of the screen, and reports whether it was selected already.
func (l *List) Click(y int) (again bool) {
	for row := range l.visible {
		if y--; y < 0 && !l.NoCursor {
			again, l.Cursor, l.AtEnd = row == l.Cursor, row, false
			break
		}
	}
	return again
}

// aboveRow starts a line that is drawn with a row but is no part of it, such as a heading: the cursor leaves it out.
const AboveRow = "\x00"

// heading is the lines that put a title above a row.
func Heading(row int, title string) []string {
	if row == 0 {
		return []string{AboveRow + title}
	}
	return []string{AboveRow, AboveRow + title}
}

// draw gives exactly the list's lines, each with a column for the cursor and one of margin.
func (l *List) Draw(t Theme, decorate func(string) string) []string {
	var lines []string
	bar := t.Muted.Render(markResting)
	if l.Focused {
		bar = t.Accent.Render(MarkCursor)
	}
	for row, line := range l.visible {
		line, outside := strings.CutPrefix(line, AboveRow)
		gutter := " "
		if row == l.Cursor && !outside && !l.NoCursor {
			gutter = bar
		}
		lines = append(lines, gutter+Fit(decorate(line), l.Width)+" ")
	}
	if l.Count == 0 {
		for _, line := range append([]string{""}, Paint(t.Muted, l.Empty, l.Width-2)...) {
			lines = append(lines, Fit("  "+line, l.Width+2))
		}
	}
	for blank := strings.Repeat(" ", l.Width+2); len(lines) < l.Height; {
		lines = append(lines, blank)
	}
	return lines[:l.Height]
}

// position is shown only where there is more than fits.
func (t Theme) Position(l *List) string {
	switch {
	case l.Needs(l.Height+1) <= l.Height:
		return ""
	case l.NoCursor:
		return t.Muted.Render(fmt.Sprintf("%d%%", 100*(l.Last()+1)/l.Count))
	}
	return t.Muted.Render(text.Number(l.Cursor+1) + " of " + text.Number(l.Count))
}
