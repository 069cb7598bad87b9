package tui

import (
	"time"

	"holdfast/core/stats"
	"holdfast/tui/widget"
)

// A totalsView shows what "holdfast stats" prints.
type totalsView struct {
	list   widget.List
	chosen bool // the user has asked for it
	all    bool
	period int // an index into periodDays
}

// periodDays are the periods that the user can step through. 0 is the whole history.
var periodDays = [...]int{0, 7, 30}

// showsTotals is also true in a session that has no compaction to show.
func (t *compactionsTab) showsTotals() bool { return t.totals.chosen || t.list.Count == 0 }

func (t *compactionsTab) toggleTotals() {
	t.totals.chosen = !t.showsTotals()
	t.focus = 0
	t.loadTotals()
}

func (t *compactionsTab) cancel() { t.totals.chosen = false }

func (t *compactionsTab) toggleAllProjects() {
	t.totals.all = !t.totals.all
	t.recount()
}

func (t *compactionsTab) nextPeriod() {
	t.totals.period = (t.totals.period + 1) % len(periodDays)
	t.recount()
}

func (t *compactionsTab) recount() {
	t.totals.list.Set(widget.Rows{})
	t.totals.chosen = t.list.Count > 0
	t.focus = 0
	t.loadTotals()
}

func (t *compactionsTab) loadTotals() {
	if !t.showsTotals() {
		return
	}
	theme, current, all, period := t.m.theme, t.m.data.project, t.totals.all, t.totals.period
	t.m.jobs.start(totalsJob, func() result {
		var since time.Time
		if days := periodDays[period]; days > 0 {
			since = time.Now().AddDate(0, 0, -days)
		}
		totals, err := stats.Of(current, all, since)
		var lines []string
		for _, section := range totals.Sections() {
			lines = append(lines, theme.Title.Render(section.Title))
			for _, line := range section.Lines {
				lines = append(lines, theme.Inline(line))
			}
			lines = append(lines, "")
		}
		if err != nil {
			lines = append(lines, theme.Warn.Render("Not read: "+explain(err)))
		}
		return func() {
			if all == t.totals.all && period == t.totals.period {
				t.totals.list.Set(widget.Paragraphs(lines))
			}
		}
	})
}
