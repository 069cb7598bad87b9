package tui

import (
	"time"

	"holdfast/core/session"
	"holdfast/core/text"
	"holdfast/tui/widget"
)

// askFilter offers the filters of holdfast sessions. Each choice adds to those that are set.
func (t *sessionsTab) askFilter() {
	match, _ := t.selected()
	year, month, day := time.Now().Date()
	since := func(days int) func() {
		return func() { t.filter.Since = time.Date(year, month, day-days+1, 0, 0, 0, 0, time.Local) }
	}
	ask := func(title string, field *string, initial string) func() {
		return func() {
			t.m.dialog.ask(prompt{title: title, verb: "filter", onConfirm: func(typed string) {
				t.m.dialog.close()
				*field = typed
				t.refresh()
			}}, initial)
		}
	}
	choices := []choice{
		{"Unfinished sessions", func() { t.filter.Unfinished = true }},
		{"Sessions on a branch…", ask("The branch, or a part of its name", &t.filter.Branch, match.Session.Branch)},
		{"Sessions that changed a file…", ask("The file or folder", &t.filter.File, t.filter.File)},
		{"Today", since(1)},
		{"The last 7 days", since(7)},
		{"The last 30 days", since(30)},
	}
	t.m.dialog.pick("Show only", menuRows(choices), func(row int) {
		choices[row].act()
		t.startSearch("")
		t.refresh()
	})
}

func (t *sessionsTab) filtering() bool { return t.filter != session.Filter{} }

// filterWords says which filters are set.
func (t *sessionsTab) filterWords() string {
	var words []string
	if t.filter.Unfinished {
		words = append(words, "unfinished")
	}
	if t.filter.Branch != "" {
		words = append(words, "on "+text.Excerpt(t.filter.Branch, 40))
	}
	if t.filter.File != "" {
		words = append(words, "changed "+text.Excerpt(t.filter.File, 40))
	}
	if !t.filter.Since.IsZero() {
		words = append(words, "since "+t.filter.Since.Format(time.DateOnly))
	}
	return widget.Dotted(words...)
}

// cancel ends the search, or else clears the filters.
func (t *sessionsTab) cancel() {
	if t.searching() {
		t.startSearch("")
	} else if t.filtering() {
		t.filter = session.Filter{}
		t.refresh()
	}
}
