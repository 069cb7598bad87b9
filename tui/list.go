package tui

import (
	"slices"

	"github.com/charmbracelet/x/ansi"
)

// cachedRows bounds a list's cache. It is several screens of the shortest rows.
const cachedRows = 512

// A source is what a list shows. Its text function may be called from any goroutine.
type source struct {
	count  int
	render func(row, width int) []string
	text   func(row int) string          // to search and copy; not masked
	folded func(row, width int) []string // if set, draws every row but the one being read
}

// sourceOf is a source with a row for each element.
func sourceOf[T any](rows []T, render func(row, width int) []string, textOf func(T) string) source {
	return source{count: len(rows), render: render, text: func(row int) string { return textOf(rows[row]) }}
}

// document is a source of lines that are already drawn.
func document(lines []string) source {
	return sourceOf(lines, func(row, _ int) []string { return lines[row : row+1] }, ansi.Strip)
}

// paragraphs is a source of texts that are wrapped as they come into view.
func paragraphs(texts []string) source {
	return sourceOf(texts, func(row, width int) []string { return hang(" ", texts[row], width) }, ansi.Strip)
}

// A list scrolls rows of any height. Its place is a row and a line in it, so a frame draws only what shows.
type list struct {
	source
	empty    string // what to do next, when there are no rows
	noCursor bool   // it scrolls by line

	cursor        int
	top, skip     int
	atEnd         bool // stays on the last line as rows come and grow
	width, height int
	focused       bool
	cache         map[drawing][]string
}

// A drawing is one of the two ways that a row can look.
type drawing struct {
	row    int
	folded bool
}

// set keeps the place, as far as the new rows reach.
func (l *list) set(s source) {
	l.source, l.cache, l.atEnd = s, nil, false
	if l.cursor = max(0, min(l.cursor, l.count-1)); l.top >= l.count {
		l.top, l.skip = l.cursor, 0
	}
}

func (l *list) redraw() { l.cache = nil }

func (l *list) resize(width, height int) {
	if width != l.width {
		l.cache = nil
	}
	l.width, l.height = width, max(1, height)
}

func (l *list) lines(row int) []string {
	key, render := drawing{row: row}, l.render
	if l.folded != nil && (!l.focused || l.noCursor || row != l.cursor) {
		key.folded, render = true, l.folded
	}
	lines, cached := l.cache[key]
	if !cached {
		if l.cache == nil || len(l.cache) > cachedRows {
			l.cache = map[drawing][]string{}
		}
		if lines = render(row, l.width); len(lines) == 0 {
			lines = []string{""}
		}
		l.cache[key] = lines
	}
	return lines
}

// needs is how many lines the rows take, counted no further than most.
func (l *list) needs(most int) (lines int) {
	for row := 0; row < l.count && lines < most; row++ {
		lines += len(l.lines(row))
	}
	return min(lines, most)
}

// endingAt is the place at which row's last line is the last on screen.
func (l *list) endingAt(row int) (top, skip int) {
	room := l.height
	for top = row; ; top-- {
		if room -= len(l.lines(top)); room <= 0 || top == 0 {
			return top, max(0, -room)
		}
	}
}

func (l *list) before(top, skip int) bool { return l.top < top || l.top == top && l.skip < skip }

// settle leaves no blank below the last row, and some of the cursor's row in view.
func (l *list) settle() {
	if l.count == 0 {
		return
	}
	l.skip = min(l.skip, len(l.lines(l.top))-1)
	if l.atEnd {
		l.cursor = l.count - 1
	}
	if l.atEnd || l.count-l.top <= l.height {
		if top, skip := l.endingAt(l.count - 1); l.atEnd || !l.before(top, skip) {
			l.top, l.skip = top, skip
		}
	}
	if l.noCursor {
		l.cursor = l.top
	} else if l.cursor < l.top || l.cursor > l.last() {
		l.reveal()
	}
}

// last is the last row that shows.
func (l *list) last() int {
	row := l.top
	for room := l.height + l.skip; row < l.count-1; row++ {
		if room -= len(l.lines(row)); room <= 0 {
			break
		}
	}
	return min(row, l.count-1)
}

// reveal scrolls as little as shows the cursor's row whole, or else its start.
func (l *list) reveal() {
	if top, skip := l.endingAt(l.cursor); l.before(top, skip) {
		l.top, l.skip = top, skip
	}
	if l.top >= l.cursor {
		l.top, l.skip = l.cursor, 0
	}
}

// jump selects a row and shows it below a little of what comes before.
func (l *list) jump(row int) {
	if l.count == 0 {
		return
	}
	row = max(0, min(row, l.count-1))
	l.top, l.skip, l.atEnd = row, 0, false
	if !l.noCursor {
		l.scroll(-l.height / 4)
	}
	l.cursor = row
}

// step moves the cursor by one row, once all of a tall row has been seen.
func (l *list) step(by int) {
	const stride = 3
	if l.count == 0 {
		return
	}
	top, skip := l.endingAt(l.cursor)
	switch {
	case l.noCursor:
		l.scroll(by)
	case len(l.lines(l.cursor)) > l.height && (by > 0 && l.before(top, skip) || by < 0 && l.top == l.cursor && l.skip > 0):
		row := l.cursor
		l.scroll(by * stride)
		l.cursor = row
	default:
		l.cursor, l.atEnd = max(0, min(l.cursor+by, l.count-1)), false
		l.reveal()
	}
}

// scroll moves the view by lines, and takes the cursor along if it would be left behind.
func (l *list) scroll(lines int) {
	if l.count == 0 {
		return
	}
	l.atEnd = false
	for l.skip += lines; l.skip < 0 && l.top > 0; l.skip += len(l.lines(l.top)) {
		l.top--
	}
	for ; l.skip >= len(l.lines(l.top)) && l.top < l.count-1; l.top++ {
		l.skip -= len(l.lines(l.top))
	}
	l.skip = max(0, l.skip)
	l.cursor = max(l.top, min(l.cursor, l.last()))
	l.settle()
}

// page scrolls, and where the view can go no further takes the cursor to that end.
func (l *list) page(lines int) {
	top, skip := l.top, l.skip
	if l.scroll(lines); l.top == top && l.skip == skip && !l.noCursor {
		l.cursor = max(0, min(lines*l.count, l.count-1))
	}
}

// revealLine scrolls to the first line of the cursor's row that is wanted, and reports whether there is one.
func (l *list) revealLine(wanted func(line string) bool) bool {
	row := l.cursor
	at := slices.IndexFunc(l.lines(row), wanted)
	if at >= l.height/2 {
		l.top, l.skip, l.atEnd = row, at-l.height/4, false
		l.settle()
	}
	return at >= 0
}

// onLast reports whether the reader is at the very end, and so wants to follow what comes.
func (l *list) onLast() bool {
	if l.count == 0 || l.atEnd || l.cursor < l.count-1 {
		return l.count == 0 || l.atEnd
	}
	return !l.before(l.endingAt(l.cursor))
}

// keepingCursor makes a change to the rows' heights without moving the cursor's row on the screen.
func (l *list) keepingCursor(change func()) {
	above, cursor := -l.skip, l.cursor
	for row := l.top; row < cursor; row++ {
		above += len(l.lines(row))
	}
	if change(); !l.atEnd && above > 0 {
		l.top, l.skip = cursor, 0
		l.scroll(-above)
		l.cursor = cursor
	}
}
