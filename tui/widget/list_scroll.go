package widget

// This file moves a list's cursor and its view.

func (l *List) scrollTo(top, skip int) { l.Top, l.skip = top, skip }

// endingAt returns the position at which a row's last line is the last line on the screen.
func (l *List) endingAt(row int) (top, skip int) {
	room := l.Height
	for top = row; ; top-- {
		room -= len(l.RowLines(top))
		if room <= 0 || top == 0 {
			return top, max(0, -room)
		}
	}
}

// isAbove reports whether the view is above a position.
func (l *List) isAbove(top, skip int) bool { return l.Top < top || l.Top == top && l.skip < skip }

// ClampScroll leaves no blank space below the last row, and keeps some of the cursor's row in view.
func (l *List) ClampScroll() {
	last := max(0, l.Count-1)
	l.skip = min(l.skip, len(l.RowLines(l.Top))-1)
	if l.AtEnd {
		l.Cursor = last
	}
	if l.AtEnd || l.Count-l.Top <= l.Height {
		top, skip := l.endingAt(last)
		if l.AtEnd || !l.isAbove(top, skip) {
			l.scrollTo(top, skip)
		}
	}
	if l.NoCursor {
		l.Cursor = l.Top
	} else if l.Cursor < l.Top || l.Cursor > l.LastVisible() {
		l.Reveal()
	}
}

// Reveal scrolls as little as is needed to show the cursor's row whole, or else its start.
func (l *List) Reveal() {
	if top, skip := l.endingAt(l.Cursor); l.isAbove(top, skip) {
		l.scrollTo(top, skip)
	}
	if l.Top >= l.Cursor {
		l.scrollTo(l.Cursor, 0)
	}
}

// RevealLine scrolls to a line of the cursor's row, if that line may be out of view. It keeps the row's start in
// view if both fit.
func (l *List) RevealLine(line int) {
	// Near the end of the list, the row can start low on the screen.
	onScreen := line - l.skip
	for row := l.Top; row < l.Cursor && onScreen < l.Height; row++ {
		onScreen += len(l.RowLines(row))
	}
	if line >= l.Height/2 || onScreen >= l.Height {
		skip := line - l.Height/4
		if line < l.Height-2 {
			skip = 0
		}
		l.scrollTo(l.Cursor, skip)
		l.AtEnd = false
		l.ClampScroll()
	}
}

// Jump selects a row, and shows it below a little of what comes before it.
func (l *List) Jump(row int) {
	row = l.clamp(row)
	l.scrollTo(row, 0)
	l.AtEnd = false
	if !l.NoCursor {
		l.scroll(-l.Height / 4)
	}
	l.Cursor = row
}

// Select is Jump, except that it does not scroll to a row that is well in view.
func (l *List) Select(row int) {
	if l.NoCursor || row <= l.Top || row >= l.LastVisible() {
		l.Jump(row)
		return
	}
	l.Cursor = row
	l.AtEnd = false
}

// Step moves the cursor one row down (1) or up (-1). In a row that is taller than the list, it scrolls first.
func (l *List) Step(direction int) {
	const linesPerStep = 3
	isTall := len(l.RowLines(l.Cursor)) > l.Height
	moreBelow := direction > 0 && l.isAbove(l.endingAt(l.Cursor))
	moreAbove := direction < 0 && l.Top == l.Cursor && l.skip > 0
	switch {
	case l.NoCursor:
		l.scroll(direction)
	case isTall && (moreBelow || moreAbove):
		row := l.Cursor
		l.scroll(direction * linesPerStep)
		l.Cursor = row
	default:
		l.Cursor = l.clamp(l.Cursor + direction)
		l.AtEnd = false
		l.Reveal()
	}
}

// scroll moves the view by some lines, and takes the cursor along if it would be left behind.
func (l *List) scroll(lines int) {
	l.AtEnd = false
	l.skip += lines
	for l.skip < 0 && l.Top > 0 {
		l.Top--
		l.skip += len(l.RowLines(l.Top))
	}
	for l.skip >= len(l.RowLines(l.Top)) && l.Top < l.Count-1 {
		l.skip -= len(l.RowLines(l.Top))
		l.Top++
	}
	l.skip = max(0, l.skip)
	l.Cursor = max(l.Top, min(l.Cursor, l.LastVisible()))
	l.ClampScroll()
}

// Page scrolls by some lines. When the view can go no further, the cursor goes to that end of the list.
func (l *List) Page(lines int) {
	top, skip := l.Top, l.skip
	l.scroll(lines)
	if l.Top == top && l.skip == skip && !l.NoCursor {
		l.Cursor = l.clamp(lines * l.Count)
	}
}

// IsOnLastLine reports whether the reader is at the very end, and so wants to follow what is added.
func (l *List) IsOnLastLine() bool {
	if l.Count == 0 || l.AtEnd {
		return true
	}
	return l.Cursor == l.Count-1 && !l.isAbove(l.endingAt(l.Cursor))
}

// KeepingCursor makes a change to the rows' heights without moving the cursor's row on the screen.
func (l *List) KeepingCursor(change func()) {
	cursor := l.Cursor
	linesAbove := -l.skip
	for row := l.Top; row < cursor; row++ {
		linesAbove += len(l.RowLines(row))
	}
	change()
	if !l.AtEnd && linesAbove > 0 {
		l.scrollTo(cursor, 0)
		l.scroll(-linesAbove)
		l.Cursor = cursor
	}
}
