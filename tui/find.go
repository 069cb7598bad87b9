package tui

import (
	"cmp"
	"slices"
	"sync/atomic"

	"holdfast/core/sys/parallel"
	"holdfast/core/text"
	"holdfast/tui/widget"
)

// A finder finds text in the focused pane. Sessions has a search of its own.
type finder struct {
	m       *Model
	query   string
	matcher *widget.Matcher // highlights matches in every pane
	latest  atomic.Int64    // numbers the searches, so that one that is overtaken can stop
}

func (f *finder) set(query string) {
	f.latest.Add(1)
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
			f.findFrom(start, false, 1)
		},
		onConfirm: func(string) {
			f.m.dialog.close()
			f.findFrom(start, false, 1)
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
	f.findFrom(f.m.focusedPane().list.Cursor, true, direction)
}

// findFrom selects the first row from start that matches.
func (f *finder) findFrom(start int, skipsStart bool, direction int) {
	if f.query == "" {
		return
	}
	p := f.m.focusedPane()
	if p.findsUpward {
		direction = -direction
	}
	search := searchRows(p.list.Rows, f.query)
	if p.search != nil {
		search = p.search(f.query)
	}
	f.run(walk{start, p.list.Count, direction, skipsStart}, search, func(found *hit) {
		if f.m.focusedPane().list != p.list {
			return
		}
		if found == nil && p.list.Cursor != start { // The first letters had a match.
			p.list.Jump(start)
		}
		f.show(p, found)
	})
}

// A walk goes once through all rows of a list. It wraps around the ends, and its last step is at the start again.
type walk struct {
	start, count, direction int
	skipsStart              bool
}

func (w walk) row(step int) int { return (w.start + step*w.direction + 2*w.count) % w.count }

func (w walk) skips(step int) bool { return step == 0 && w.skipsStart }

// A hit is what a search found.
type hit struct {
	row   int
	call  int // in a group of tool calls
	words string
}

// A rowSearch returns the first hit in some steps of a walk, or nil. Several goroutines call it at once.
type rowSearch func(w walk, from, to int) *hit

func searchRows(rows widget.Rows, query string) rowSearch {
	matches := markdownMatcher(query)
	return func(w walk, from, to int) *hit {
		for step := from; step < to; step++ {
			if !w.skips(step) && matches(rows.Text(w.row(step))) {
				return &hit{row: w.row(step)}
			}
		}
		return nil
	}
}

// run searches in the background, on all cores. It does not call show if another search has overtaken it.
func (f *finder) run(w walk, search rowSearch, show func(*hit)) {
	const stepsPerRun, manyRows = 64, 2000
	looking := flash{message: "Looking…"}
	if w.count > manyRows {
		f.m.flash = looking
	}
	number := f.latest.Add(1)
	f.m.jobs.start(blockingJob, func() result {
		hits := make([]*hit, (w.count+stepsPerRun-1)/stepsPerRun+min(w.count, 1))
		var last atomic.Int64 // No run after this one can hold the first hit.
		last.Store(int64(len(hits)))
		err := parallel.Each(len(hits), func(run int) {
			if int64(run) > last.Load() || f.latest.Load() != number {
				return
			}
			hits[run] = search(w, run*stepsPerRun, min((run+1)*stepsPerRun, w.count+1))
			if hits[run] != nil {
				last.Store(int64(run))
			}
		})
		return func() {
			if f.m.flash == looking && !f.m.jobs.running(blockingJob) {
				f.m.flash = flash{}
			}
			if err != nil {
				f.m.flash.fail(err)
			} else if f.latest.Load() == number {
				show(cmp.Or(hits...))
			}
		}
	})
}

func (f *finder) show(p pane, found *hit) {
	prompt := f.m.dialog.prompt
	switch {
	case found == nil && prompt != nil:
		prompt.input.Error = "no match"
	case found == nil:
		f.m.flash.warn("No match for “" + text.Excerpt(f.query, 60) + "”.")
	case prompt != nil:
		// Rows are not unfolded while the user types, or each letter would leave one open.
		prompt.input.Error = ""
		p.list.Jump(found.row)
	case p.found != nil:
		p.found(*found)
	default:
		p.list.Jump(found.row)
	}
}

// markdownMatcher returns a test for whether a text contains the query as the UI shows that text: with or without its
// Markdown marks, and wherever its lines break.
func markdownMatcher(query string) func(string) bool {
	return textMatcher(query, text.OneLine, widget.Unmark)
}

// textMatcher returns a test for whether any of some forms of a text contains the query.
func textMatcher(query string, forms ...func(string) string) func(string) bool {
	query = text.OneLine(query)
	phrase := text.NewFinder(query)
	var words []text.Finder
	for _, word := range plainWord().FindAllString(query, -1) {
		words = append(words, text.NewFinder(word))
	}
	// Making a form is slow, so it is skipped for a text that lacks a word.
	return func(shown string) bool {
		lacksWord := slices.ContainsFunc(words, func(word text.Finder) bool { return !word.In(shown) })
		return !lacksWord && slices.ContainsFunc(forms, func(form func(string) string) bool {
			return phrase.In(form(shown))
		})
	}
}

// Japanese has no spaces and can have a mark inside a word, so one letter of it is all that is certain.
var plainWord = text.Pattern(`[0-9A-Za-z]+|\pL`)
