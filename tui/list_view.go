package tui

import (
	"fmt"
	"strings"

	"holdfast/core/text"
)

// This file is a list on the screen.

// visible yields each line on screen, with its row.
func (l *list) visible(yield func(row int, line string) bool) {
	for row, skip, room := l.top, l.skip, l.height; row < l.count && room > 0; row, skip = row+1, 0 {
		lines := l.lines(row)
		for _, line := range lines[min(skip, len(lines)):min(len(lines), skip+room)] {
			if room--; !yield(row, line) {
				return
			}
		}
	}
}

// click selects the row on a line of the screen, and reports whether it was selected already.
func (l *list) click(y int) (again bool) {
	for row := range l.visible {
		if y--; y < 0 && !l.noCursor {
			again, l.cursor, l.atEnd = row == l.cursor, row, false
			break
		}
	}
	return again
}

// aboveRow starts a line that is drawn with a row but is no part of it, such as a heading: the cursor leaves it out.
const aboveRow = "\x00"

// heading is the lines that put a title above a row.
func heading(row int, title string) []string {
	if row == 0 {
		return []string{aboveRow + title}
	}
	return []string{aboveRow, aboveRow + title}
}

// draw gives exactly the list's lines, each with a column for the cursor and one of margin.
func (l *list) draw(t theme, decorate func(string) string) []string {
	var lines []string
	bar := t.muted.Render(markResting)
	if l.focused {
		bar = t.accent.Render(markCursor)
	}
	for row, line := range l.visible {
		line, outside := strings.CutPrefix(line, aboveRow)
		gutter := " "
		if row == l.cursor && !outside && !l.noCursor {
			gutter = bar
		}
		lines = append(lines, gutter+fit(decorate(line), l.width)+" ")
	}
	if l.count == 0 {
		for _, line := range append([]string{""}, paint(t.muted, l.empty, l.width-2)...) {
			lines = append(lines, fit("  "+line, l.width+2))
		}
	}
	for blank := strings.Repeat(" ", l.width+2); len(lines) < l.height; {
		lines = append(lines, blank)
	}
	return lines[:l.height]
}

// position is shown only where there is more than fits.
func (t theme) position(l *list) string {
	switch {
	case l.needs(l.height+1) <= l.height:
		return ""
	case l.noCursor:
		return t.muted.Render(fmt.Sprintf("%d%%", 100*(l.last()+1)/l.count))
	}
	return t.muted.Render(text.Number(l.cursor+1) + " of " + text.Number(l.count))
}
