package tui

import (
	"holdfast/core/text"
	"holdfast/tui/widget"
)

// A finder finds text in the focused pane. Sessions has a search of its own.
type finder struct {
	m       *Model
	query   string
	matcher *widget.Matcher // highlights matches in every pane
}

func (f *finder) set(query string) {
	f.query = query
	f.matcher = widget.NewMatcher(query)
}

func (f *finder) ask() {
	f.m.dialog.close()
	start := f.m.focusedPane().list.Cursor
	f.m.dialog.ask(prompt{
		title: "Find",
		verb:  "keep",
		onChange: func(typed string) {
			f.set(typed)
			f.findFrom(start, 0, 1)
		},
		onConfirm: func(string) {
			f.m.dialog.close()
			f.findFrom(start, 0, 1)
		},
		onCancel: func() { f.set("") },
	}, "")
}

// next goes to the next (1) or the previous (-1) match.
func (f *finder) next(direction int) {
	if f.query == "" {
		f.m.flash.warn("Press / to find something first.")
		return
	}
	f.findFrom(f.m.focusedPane().list.Cursor, 1, direction)
}

// findFrom selects the first row that matches, after skipping some rows from start. It wraps around the ends.
func (f *finder) findFrom(start, skip, direction int) {
	m, query := f.m, f.query
	if query == "" {
		return
	}
	p := m.focusedPane()
	rows := p.list.Rows
	if p.findsUpward {
		direction = -direction
	}
	m.jobs.start(blockingJob, func() result {
		matches := textMatcher(query)
		found := -1
		for i := skip; i < rows.Count+skip && found < 0; i++ {
			row := (start + i*direction + 2*rows.Count) % rows.Count
			if matches(rows.Text(row)) {
				found = row
			}
		}
		return func() {
			if f.query == query && m.focusedPane().list == p.list {
				f.show(p, found)
			}
		}
	})
}

func (f *finder) show(p pane, row int) {
	prompt := f.m.dialog.prompt
	switch {
	case row < 0 && prompt != nil:
		prompt.input.Error = "no match"
	case row < 0:
		f.m.flash.warn("No match for “" + text.Excerpt(f.query, 60) + "”.")
	case prompt != nil:
		// Rows are not unfolded while the user types, or each letter would leave one open.
		prompt.input.Error = ""
		p.list.Jump(row)
	default:
		p.list.Jump(row)
		if p.found != nil {
			p.found()
		}
	}
}

// textMatcher returns a test for whether a text contains the query as the UI shows that text: with or without its
// Markdown marks, and wherever its lines break.
func textMatcher(query string) func(string) bool {
	query = text.OneLine(query)
	phrase := text.NewFinder(query)
	// Removing marks is slow, so it is skipped for a text that lacks the query's first word.
	firstWord := text.NewFinder(plainWord().FindString(query))
	return func(shown string) bool {
		return firstWord.In(shown) && (phrase.In(text.OneLine(shown)) || phrase.In(widget.Unmark(shown)))
	}
}

// Japanese has no spaces and can have a mark inside a word, so one letter of it is all that is certain.
var plainWord = text.Pattern(`[0-9A-Za-z]+|\pL`)
