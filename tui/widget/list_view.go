package widget

import (
	"fmt"
	"strings"

	"holdfast/core/text"
)

// This file puts a list on the screen.

// Outside starts a line that is drawn with a row but is not part of it, such as a heading. It gets no cursor.
const Outside = "\x00"

// Spaced puts a blank line above the lines of any row but the first.
func Spaced(row int, lines ...string) []string {
	if row == 0 {
		return lines
	}
	return append([]string{Outside}, lines...)
}

// Heading returns the lines that put a title above a row.
func (t *Theme) Heading(row int, title string) []string {
	return Spaced(row, Outside+" "+t.Title.Render(title))
}

// visible yields each line that is on the screen, with its row.
func (l *List) visible(yield func(row int, line string) bool) {
	skip, room := l.skip, l.Height
	for row := l.Top; row < l.Count && room > 0; row++ {
		lines := l.RowLines(row)
		for _, line := range lines[min(skip, len(lines)):min(len(lines), skip+room)] {
			if !yield(row, line) {
				return
			}
			room--
		}
		skip = 0
	}
}

// Click selects the row on a line of the list, and reports whether it was selected already.
func (l *List) Click(y int) (again bool) {
	if l.NoCursor {
		return false
	}
	for row := range l.visible {
		if y == 0 {
			again = row == l.Cursor
			l.Cursor = row
			l.AtEnd = false
			break
		}
		y--
	}
	return again
}

// Draw returns exactly Height lines, each with a column for the cursor before it and a blank column after it.
func (l *List) Draw(t *Theme) []string {
	var lines []string
	for row, line := range l.visible {
		line, outside := strings.CutPrefix(line, Outside)
		lines = append(lines, l.gutter(t, row, outside)+Fit(line, l.Width)+" ")
	}
	if l.Count == 0 {
		for _, line := range Paint(t.Muted, "\n"+l.Empty, l.Width-2) {
			lines = append(lines, Fit("  "+line, l.Width+2))
		}
	}
	for len(lines) < l.Height {
		lines = append(lines, strings.Repeat(" ", l.Width+2))
	}
	return lines[:l.Height]
}

func (l *List) gutter(t *Theme, row int, outside bool) string {
	first, end := l.Selection()
	switch {
	case l.NoCursor:
		return " "
	case row == l.Cursor && !outside && l.Focused:
		return t.Accent.Render(CursorMark)
	case row == l.Cursor && !outside:
		return t.Muted.Render(IdleCursorMark)
	case row < end && (row > first || row == first && !outside):
		return t.Accent.Render("░")
	}
	return " "
}

// Position says where in the list the reader is. It is empty when all the rows fit.
func (l *List) Position() string {
	switch {
	case l.LinesNeeded(l.Height+1) <= l.Height:
		return ""
	case l.NoCursor:
		return fmt.Sprintf("%d%%", 100*(l.LastVisible()+1)/l.Count)
	}
	return text.Number(l.Cursor+1) + " of " + text.Number(l.Count)
}
