package tui

import (
	"fmt"
	"slices"
	"strings"

	"holdfast/core/conversation"
	"holdfast/core/session"
	"holdfast/core/snapshot/audit"
	"holdfast/core/text"
	"holdfast/tui/widget"
)

// A compactionsTab lists the session's past compactions, beside what the selected one lost and kept.
type compactionsTab struct {
	baseTab
	list    widget.List
	details detailPane[sessionLine]
	width   int // that the details were drawn for
	totals  totalsView

	events     conversation.Events
	cutOutputs int
	report     audit.Report
}

func (t *compactionsTab) title() string { return "Compactions" }

func (t *compactionsTab) keys() []binding {
	onTotals := t.showsTotals()
	toggleHint := "totals"
	if onTotals {
		toggleHint = hintIf(t.list.Count > 0, "compactions")
	}
	return []binding{
		{"enter", hintIf(!onTotals, "open"), "go to the compaction's items, or to an item's line", t.open},
		{"p", hintIf(!onTotals, "pin"), "pin the item, so that the next compaction carries it; or unpin it", t.togglePin},
		{"s", toggleHint, "show the totals of all sessions, as holdfast stats does; or go back", t.toggleTotals},
		{"t", hintIf(onTotals, "period"), "show the totals of 7 days, 30 days or all time", t.nextPeriod},
		{"a", hintIf(onTotals, "all projects"), "show the totals of all projects, or of this one", t.toggleAllProjects},
	}
}

func (t *compactionsTab) panes() []pane {
	if t.showsTotals() {
		t.totals.list.Empty = "Reading the sessions…"
		t.totals.list.NoCursor = true
		return []pane{{title: "Totals", list: &t.totals.list}}
	}
	list := pane{title: "Compactions", list: &t.list, percent: 34}
	return []pane{list, {title: "What the summary has", list: &t.details.list}}
}

func (t *compactionsTab) forgetSession() { *t = compactionsTab{baseTab: baseTab{m: t.m}} }

func (t *compactionsTab) loading() bool { return t.m.jobs.running(auditJob) }

func (t *compactionsTab) refresh() {
	defer t.loadTotals()
	s := t.m.data.session
	if s == nil {
		return
	}
	events := s.Conversation.Compactions()
	if t.events == nil {
		t.list.Cursor = len(events) - 1
	}
	t.events = events
	t.cutOutputs = len(audit.CutOutputs(s.Conversation))
	t.details.stale = true
	t.list.Set(widget.RowsOf(events, t.drawCompaction, func(e *conversation.Event) string { return e.Text.String() }))
}

func (t *compactionsTab) drawCompaction(row, width int) []string {
	theme, e := t.m.theme, t.events[row]
	width-- // for the margin
	title := theme.Bold.Render(fmt.Sprintf("Compaction %d", row+1))
	place := theme.Muted.Render(widget.Dotted(fmt.Sprint("L", e.Line), clockTime(e.Time)))
	lines := []string{widget.Spread(title, place, width)}
	lines = append(lines, widget.Paint(theme.Muted, conversation.DescribeCompaction(*e.Boundary), width)...)
	if t.report.Line == e.Line {
		lines = append(lines, widget.Wrap(t.report.Verdict(), width)...)
		for _, delivery := range t.report.Deliveries {
			style := theme.Muted
			if delivery.Cut {
				style = theme.Bad
			}
			lines = append(lines, widget.Paint(style, delivery.String(), width)...)
		}
	}
	lines = widget.Indent(" ", lines)
	if row < len(t.events)-1 {
		return append(lines, widget.Outside)
	}
	if t.cutOutputs > 0 {
		warning := "\nIn this session Claude Code cut " + text.Count(t.cutOutputs, "hook output") + " short."
		lines = append(lines, widget.Indent(widget.Outside+" ", widget.Paint(theme.Warn, warning, width))...)
	}
	return lines
}

// sync audits the selected compaction.
func (t *compactionsTab) sync() {
	if t.showsTotals() {
		return
	}
	s, theme, e, width := t.m.data.session, t.m.theme, t.events[t.list.Cursor], t.details.list.Width
	t.details.stale = t.details.stale || width != t.width
	t.width = width
	t.details.load(t.m, auditJob, sessionLine{s.Path, e.Line}, func() result {
		report := s.Audit(e)
		summary := listItem{heading: "Claude Code's summary", text: report.Summary}
		summary.drawn = widget.Indent(" ", theme.Markdown(report.Summary, width-1))
		items := append(auditItems(theme, s, report), summary)
		return func() {
			t.report = report
			t.list.Redraw()
			t.details.setItems(theme, items)
		}
	})
}

// auditItems puts what was lost first, and within that the user's own words.
func auditItems(theme *widget.Theme, s *session.Session, report audit.Report) []listItem {
	var lostOwn, lostOther, delivered, reworded, kept, short []listItem
	for _, item := range report.Items {
		shown := fromSnapshot(item.Item)
		shown.mark = "  "
		if item.Lost() {
			shown.maxLines = 3
		}
		if s.Marks.Pinned(item.Line) {
			shown.mark = theme.Title.Render(pinnedMark) + " "
		} else if s.Marks.Dropped(item.Line) {
			shown.mark = theme.Bad.Render(droppedMark) + " "
		}
		switch {
		case item.InSummary:
			kept = append(kept, shown.under("Kept: in the summary word for word"))
		case item.Reworded:
			reworded = append(reworded, shown.under("Probably kept: the summary has many of its words"))
		case item.TooShort:
			short = append(short, shown.under("Too short to tell"))
		case item.Delivered:
			delivered = append(delivered, shown.under("Not found, but delivered by a hook"))
		case item.ByUser():
			lostOwn = append(lostOwn, shown.under("Not found: your own words"))
		default:
			lostOther = append(lostOther, shown.under("Not found: Claude's words and the state of the work"))
		}
	}
	return slices.Concat(lostOwn, lostOther, delivered, reworded, kept, short)
}

func (t *compactionsTab) open() {
	if t.showsTotals() {
		return
	}
	if t.details.list.Focused {
		t.m.review.showLine(t.details.selectedLine())
	} else {
		t.focus = 1
	}
}

func (t *compactionsTab) togglePin() {
	line := t.details.selectedLine()
	if line == 0 || t.showsTotals() {
		t.m.flash.warn("Press tab and select an item first.")
		return
	}
	t.m.review.togglePinOf(line, line)
}

func (t *compactionsTab) status() (left, right string) {
	note := "What was not found may be in the summary in other words, or may not matter."
	if t.m.data.session == nil {
		note, _, _ = strings.Cut(t.m.data.whyNoSession(), "\n")
	} else if t.list.Count == 0 {
		note = "This session has not been compacted. Press 2 to see what would be carried."
	}
	return t.m.theme.Muted.Render(note), ""
}
