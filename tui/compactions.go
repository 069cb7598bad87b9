package tui

import (
	"fmt"

	"holdfast/core/audit"
	"holdfast/core/snapshot"
	"holdfast/core/text"
	"holdfast/core/transcript"
	"holdfast/tui/widget"
)

const (
	auditJob jobName = "audit"
)

// A compactionsTab is the session's compactions, beside what the selected one kept.
type compactionsTab struct {
	baseTab
	list, items widget.List

	events  []*transcript.Event
	report  audit.Report
	audited audited
}

// audited is what a report is drawn for.
type audited struct{ line, width int }

func (p *compactionsTab) title() string { return "Compactions" }

func (p *compactionsTab) keys() []binding {
	return []binding{
		{"enter", "open", "go to the compaction's items, or to an item's source", p.open},
		{"p", "pin", "pin the item, or take the pin back", p.togglePin},
	}
}

func (p *compactionsTab) panes() []pane {
	if p.list.Empty = "This session has not been compacted. Press 2 to see what a compaction would carry."; p.m.data.session == nil {
		p.list.Empty = p.m.data.whyNoSession()
	}
	return []pane{{title: "Compactions", list: &p.list, percent: 36}, {title: "What the summary kept", list: &p.items}}
}

func (p *compactionsTab) refresh() {
	if p.m.data.session == nil {
		return
	}
	events, cut := audit.Compactions(p.m.data.session.Transcript), len(audit.CutOutputs(p.m.data.session.Transcript))
	if p.events == nil {
		p.list.Cursor = len(events) - 1
	}
	p.events, p.audited = events, audited{}
	p.list.Set(widget.RowsOf(events, func(row, width int) []string { return p.drawCompaction(row, cut, width) }, func(e *transcript.Event) string { return e.Text }))
}

func (p *compactionsTab) drawCompaction(row, cut, width int) []string {
	t, e := p.m.theme, p.events[row]
	when := ""
	if !e.Time.IsZero() {
		when = e.Time.Local().Format("Jan 2 15:04")
	}
	lines := append([]string{widget.Spread(t.Bold.Render(fmt.Sprintf("Compaction %d", row+1)), t.Muted.Render(widget.Dotted(fmt.Sprint("L", e.Line), when)), width-1)},
		widget.Paint(t.Muted, audit.Heading(*e.Boundary), width-1)...)
	if p.report.Line == e.Line {
		lines = append(lines, widget.Wrap(p.report.Verdict(), width-1)...)
		for _, delivery := range p.report.Deliveries {
			style := t.Muted
			if delivery.Cut {
				style = t.Bad
			}
			lines = append(lines, widget.Paint(style, delivery.String(), width-1)...)
		}
	}
	lines = append(widget.Prefix(" ", lines), widget.Outside)
	if row == len(p.events)-1 && cut > 0 {
		for _, line := range widget.Paint(t.Warn, "In this session the host cut "+text.Count(cut, "hook output")+" to a preview.", width-1) {
			lines = append(lines, widget.Outside+" "+line)
		}
	}
	return lines
}

func (p *compactionsTab) sync() {
	if p.list.Count == 0 {
		return
	}
	session, t, e := p.m.data.session, p.m.theme, p.events[p.list.Cursor]
	want := audited{e.Line, p.items.Width}
	if want == p.audited {
		return
	}
	p.audited = want
	p.m.jobs.start(auditJob, func() result {
		report := session.Audit(e)
		summary := append(widget.Heading(len(report.Items), " "+t.Title.Render("The summary")), widget.Prefix(" ", t.Markdown(report.Summary, want.width-1))...)
		return func() {
			if p.audited != want || p.m.data.session == nil || p.m.data.session.Path != session.Path {
				return
			}
			if report.Line != p.report.Line {
				p.items.Jump(0)
			}
			p.report = report
			p.list.Redraw()
			p.items.Set(p.auditSource(report, summary))
		}
	})
}

// auditSource is the items, each marked as kept or lost, and then the summary as one more row.
func (p *compactionsTab) auditSource(report audit.Report, summary []string) widget.Rows {
	t, session := p.m.theme, p.m.data.session
	var items []snapshot.Item
	for _, item := range report.Items {
		items = append(items, item.Item)
	}
	rows := itemList{items: items, mark: func(row int) string {
		kept, pinned := t.Bad.Render(droppedMark), " "
		if report.Items[row].InSummary {
			kept = t.Good.Render(carriedMark)
		}
		if session.Pinned(items[row].Line) {
			pinned = t.Title.Render(pinnedMark) + " "
		}
		return kept + pinned
	}}.rows(t)
	orSummary := func(draw func(row, width int) []string) func(row, width int) []string {
		return func(row, width int) []string {
			if row == len(items) {
				return summary
			}
			return draw(row, width)
		}
	}
	return widget.Rows{Count: len(items) + 1, Draw: orSummary(rows.Draw), Text: func(row int) string {
		if row == len(items) {
			return report.Summary
		}
		return rows.Text(row)
	}, Folded: orSummary(rows.Folded)}
}

func (p *compactionsTab) open() {
	if item, ok := p.selectedItem(); ok {
		p.m.review.showLine(item.Line)
	} else if p.list.Count > 0 {
		p.focus = 1
	}
}

func (p *compactionsTab) status() (left, right string) {
	if t := p.m.theme; p.list.Count > 0 {
		left = t.Good.Render(carriedMark) + " in the summary word for word  " + t.Bad.Render(droppedMark) + " not found, or only paraphrased"
	}
	return left, ""
}

func (p *compactionsTab) forgetSession() { *p = compactionsTab{baseTab: p.baseTab} }

func (p *compactionsTab) selectedItem() (snapshot.Item, bool) {
	if p.focus == 0 || p.items.Cursor >= len(p.report.Items) {
		return snapshot.Item{}, false
	}
	return p.report.Items[p.items.Cursor].Item, true
}

func (p *compactionsTab) togglePin() {
	if item, ok := p.selectedItem(); ok {
		if e, err := p.m.data.session.EventAt(item.Line); err == nil {
			p.m.review.togglePinOf(e)
		}
	}
}
