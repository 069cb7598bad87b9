package widget

import (
	"slices"

	"github.com/charmbracelet/x/ansi"
)

// cachedRows bounds a list's cache. It is several screens of the shortest rows.
const cachedRows = 512

// A source is what a list shows. Its text function may be called from any goroutine.
type Source struct {
	Count  int
	Render func(row, width int) []string
	Text   func(row int) string          // to search and copy; not masked
	Folded func(row, width int) []string // if set, draws every row but the one being read
}

// sourceOf is a source with a row for each element.
func SourceOf[T any](rows []T, render func(row, width int) []string, textOf func(T) string) Source {
	return Source{Count: len(rows), Render: render, Text: func(row int) string { return textOf(rows[row]) }}
}

// document is a source of lines that are already drawn.
func Document(lines []string) Source {
	return SourceOf(lines, func(row, _ int) []string { return lines[row : row+1] }, ansi.Strip)
}

// paragraphs is a source of texts that are wrapped as they come into view.
func Paragraphs(texts []string) Source {
	return SourceOf(texts, func(row, width int) []string { return Hang(" ", texts[row], width) }, ansi.Strip)
}

// A list scrolls rows of any height. Its place is a row and a line in it, so a frame draws only what shows.
type List struct {
	Source
	Empty    string // what to do next, when there are no rows
	NoCursor bool   // it scrolls by line

	Cursor        int
	Top, skip     int
	AtEnd         bool // stays on the last line as rows come and grow
	Width, Height int
	Focused       bool
	cache         map[drawing][]string
}

// A drawing is one of the two ways that a row can look.
type drawing struct {
	row    int
	folded bool
}

// set keeps the place, as far as the new rows reach.
func (l *List) Set(s Source) {
	l.Source, l.cache, l.AtEnd = s, nil, false
	if l.Cursor = max(0, min(l.Cursor, l.Count-1)); l.Top >= l.Count {
		l.Top, l.skip = l.Cursor, 0
	}
}

func (l *List) Redraw() { l.cache = nil }

func (l *List) Resize(width, height int) {
	if width != l.Width {
		l.cache = nil
	}
	l.Width, l.Height = width, max(1, height)
}

func (l *List) lines(row int) []string {
	key, render := drawing{row: row}, l.Render
	if l.Folded != nil && (!l.Focused || l.NoCursor || row != l.Cursor) {
		key.folded, render = true, l.Folded
	}
	lines, cached := l.cache[key]
	if !cached {
		if l.cache == nil || len(l.cache) > cachedRows {
			l.cache = map[drawing][]string{}
		}
		if lines = render(row, l.Width); len(lines) == 0 {
			lines = []string{""}
		}
		l.cache[key] = lines
	}
	return lines
}

// needs is how many lines the rows take, counted no further than most.
func (l *List) Needs(most int) (lines int) {
	for row := 0; row < l.Count && lines < most; row++ {
		lines += len(l.lines(row))
	}
	return min(lines, most)
}

// endingAt is the place at which row's last line is the last on screen.
func (l *List) endingAt(row int) (top, skip int) {
	room := l.Height
	for top = row; ; top-- {
		if room -= len(l.lines(top)); room <= 0 || top == 0 {
			return top, max(0, -room)
		}
	}
}

func (l *List) before(top, skip int) bool { return l.Top < top || l.Top == top && l.skip < skip }

// settle leaves no blank below the last row, and some of the cursor's row in view.
func (l *List) Settle() {
	if l.Count == 0 {
		return
	}
	l.skip = min(l.skip, len(l.lines(l.Top))-1)
	if l.AtEnd {
		l.Cursor = l.Count - 1
	}
	if l.AtEnd || l.Count-l.Top <= l.Height {
		if top, skip := l.endingAt(l.Count - 1); l.AtEnd || !l.before(top, skip) {
			l.Top, l.skip = top, skip
		}
	}
	if l.NoCursor {
		l.Cursor = l.Top
	} else if l.Cursor < l.Top || l.Cursor > l.Last() {
		l.Reveal()
	}
}

// last is the last row that shows.
func (l *List) Last() int {
	row := l.Top
	for room := l.Height + l.skip; row < l.Count-1; row++ {
		if room -= len(l.lines(row)); room <= 0 {
			break
		}
	}
	return min(row, l.Count-1)
}

// reveal scrolls as little as shows the cursor's row whole, or else its start.
func (l *List) Reveal() {
	if top, skip := l.endingAt(l.Cursor); l.before(top, skip) {
		l.Top, l.skip = top, skip
	}
	if l.Top >= l.Cursor {
		l.Top, l.skip = l.Cursor, 0
	}
}

// jump selects a row and shows it below a little of what comes before.
func (l *List) Jump(row int) {
	if l.Count == 0 {
		return
	}
	row = max(0, min(row, l.Count-1))
	l.Top, l.skip, l.AtEnd = row, 0, false
	if !l.NoCursor {
		l.scroll(-l.Height / 4)
	}
	l.Cursor = row
}

// step moves the cursor by one row, once all of a tall row has been seen.
func (l *List) Step(by int) {
	const stride = 3
	if l.Count == 0 {
		return
	}
	top, skip := l.endingAt(l.Cursor)
	switch {
	case l.NoCursor:
		l.scroll(by)
	case len(l.lines(l.Cursor)) > l.Height && (by > 0 && l.before(top, skip) || by < 0 && l.Top == l.Cursor && l.skip > 0):
		row := l.Cursor
		l.scroll(by * stride)
		l.Cursor = row
	default:
		l.Cursor, l.AtEnd = max(0, min(l.Cursor+by, l.Count-1)), false
		l.Reveal()
	}
}

// scroll moves the view by lines, and takes the cursor along if it would be left behind.
func (l *List) scroll(lines int) {
	if l.Count == 0 {
		return
	}
	l.AtEnd = false
	for l.skip += lines; l.skip < 0 && l.Top > 0; l.skip += len(l.lines(l.Top)) {
		l.Top--
	}
	for ; l.skip >= len(l.lines(l.Top)) && l.Top < l.Count-1; l.Top++ {
		l.skip -= len(l.lines(l.Top))
	}
	l.skip = max(0, l.skip)
	l.Cursor = max(l.Top, min(l.Cursor, l.Last()))
	l.Settle()
}

// page scrolls, and where the view can go no further takes the cursor to that end.
func (l *List) Page(lines int) {
	top, skip := l.Top, l.skip
	if l.scroll(lines); l.Top == top && l.skip == skip && !l.NoCursor {
		l.Cursor = max(0, min(lines*l.Count, l.Count-1))
	}
}

// revealLine scrolls to the first line of the cursor's row that is wanted, and reports whether there is one.
func (l *List) RevealLine(wanted func(line string) bool) bool {
	row := l.Cursor
	at := slices.IndexFunc(l.lines(row), wanted)
	if at >= l.Height/2 {
		l.Top, l.skip, l.AtEnd = row, at-l.Height/4, false
		l.Settle()
	}
	return at >= 0
}

// onLast reports whether the reader is at the very end, and so wants to follow what comes.
func (l *List) OnLast() bool {
	if l.Count == 0 || l.AtEnd || l.Cursor < l.Count-1 {
		return l.Count == 0 || l.AtEnd
	}
	return !l.before(l.endingAt(l.Cursor))
}

// keepingCursor makes a change to the rows' heights without moving the cursor's row on the screen.
func (l *List) KeepingCursor(change func()) {
	above, cursor := -l.skip, l.Cursor
	for row := l.Top; row < cursor; row++ {
		above += len(l.lines(row))
	}
	if change(); !l.AtEnd && above > 0 {
		l.Top, l.skip = cursor, 0
		l.scroll(-above)
		l.Cursor = cursor
	}
}
