package widget

import "github.com/charmbracelet/x/ansi"

// maxCachedRows bounds a list's cache. It is several screens of the shortest rows.
const maxCachedRows = 512

// Rows is what a list shows.
type Rows struct {
	Count  int
	Draw   func(row, width int) []string
	Folded func(row, width int) []string // if set, draws all rows but the one being read
	Text   func(row int) string          // to find and to copy; safe on any goroutine
}

// RowsOf has one row for each element of a slice.
func RowsOf[T any](elements []T, draw func(row, width int) []string, textOf func(T) string) Rows {
	return Rows{Count: len(elements), Draw: draw, Text: func(row int) string { return textOf(elements[row]) }}
}

// Lines has one row for each line that is already drawn.
func Lines(lines []string) Rows {
	return RowsOf(lines, func(row, _ int) []string { return lines[row : row+1] }, ansi.Strip)
}

// Paragraphs has one row for each text, which is wrapped when it comes into view.
func Paragraphs(texts []string) Rows {
	return RowsOf(texts, func(row, width int) []string { return Hang(" ", texts[row], width) }, ansi.Strip)
}

// A List scrolls rows of any height. Its position is a row and a line within that row, so a frame draws only the
// rows that are visible and never needs the total height.
type List struct {
	Rows
	Empty    string // shown without rows; says what to do next
	NoCursor bool   // scroll by line, like a document

	Cursor, Top   int
	Ranged        bool // the rows from Anchor to Cursor are selected
	Anchor        int
	AtEnd         bool // stay on the last line as rows are added and grow
	Width, Height int
	Focused       bool

	skip  int // the top row's lines that are scrolled out of view
	cache map[cacheKey][]string
}

type cacheKey struct {
	row    int
	folded bool
}

// Set replaces the rows, and keeps the position as far as the new rows reach.
func (l *List) Set(rows Rows) {
	l.Rows = rows
	l.cache = nil
	l.AtEnd = false
	l.Cursor = l.clamp(l.Cursor)
	if l.Top >= l.Count {
		l.scrollTo(l.Cursor, 0)
	}
}

// Selection returns the range, or else the cursor's row, as the bounds of a slice.
func (l *List) Selection() (first, end int) {
	anchor := l.Cursor
	if l.Ranged {
		anchor = l.Anchor
	}
	return min(anchor, l.Cursor), min(max(anchor, l.Cursor)+1, l.Count)
}

// TakeSelection also ends the range, and leaves the cursor at its start.
func (l *List) TakeSelection() (first, end int) {
	first, end = l.Selection()
	l.Ranged = false
	l.Select(first)
	return first, end
}

// Redraw forgets the rows that were drawn.
func (l *List) Redraw() { l.cache = nil }

// Resize sets the size of the list's content.
func (l *List) Resize(width, height int) {
	if width != l.Width {
		l.cache = nil
	}
	l.Width = width
	l.Height = max(1, height)
}

func (l *List) clamp(row int) int { return max(0, min(row, l.Count-1)) }

// RowLines returns a row as it is drawn now. A list without rows scrolls as if it had one blank line.
func (l *List) RowLines(row int) []string {
	if l.Count == 0 {
		return []string{""}
	}
	key := cacheKey{row: row}
	draw := l.Rows.Draw
	beingRead := l.Focused && !l.NoCursor && row == l.Cursor
	if l.Folded != nil && !beingRead {
		key.folded = true
		draw = l.Folded
	}
	if lines, cached := l.cache[key]; cached {
		return lines
	}
	lines := draw(row, l.Width)
	if len(lines) == 0 {
		lines = []string{""}
	}
	if l.cache == nil || len(l.cache) > maxCachedRows {
		l.cache = map[cacheKey][]string{}
	}
	l.cache[key] = lines
	return lines
}

// LinesNeeded counts the lines that the rows take, but no further than limit.
func (l *List) LinesNeeded(limit int) int {
	lines := 0
	for row := 0; row < l.Count && lines < limit; row++ {
		lines += len(l.RowLines(row))
	}
	return min(lines, limit)
}

// LastVisible returns the last row that is on the screen.
func (l *List) LastVisible() int {
	room := l.Height + l.skip
	for row := l.Top; row < l.Count; row++ {
		room -= len(l.RowLines(row))
		if room <= 0 {
			return row
		}
	}
	return l.Count - 1
}
