package tui

import (
	"fmt"

	"holdfast/core/audit"
	"holdfast/core/snapshot"
	"holdfast/core/text"
	"holdfast/core/transcript"
	"holdfast/tui/widget"
)

// A compactionsPane is the session's compactions, beside what the selected one kept.
type compactionsPane struct {
	list, items widget.List

	events  []*transcript.Event
	report  audit.Report
	audited audited
}

// audited is what a report is drawn for.
type audited struct{ line, width int }

func (p *compactionsPane) panels(m *Model) []panel {
	if p.list.Empty = "This session has not been compacted. Press 2 to see what a compaction would carry."; m.session == nil {
		p.list.Empty = m.noSession()
	}
	return []panel{{"Compactions", &p.list, 36}, {title: "What the summary kept", list: &p.items}}
}

func (p *compactionsPane) refresh(m *Model) {
	if m.session == nil {
		return
	}
	events, cut := audit.Compactions(m.session.Transcript), len(audit.CutOutputs(m.session.Transcript))
	if p.events == nil {
		p.list.Cursor = len(events) - 1
	}
	p.events, p.audited = events, audited{}
	p.list.Set(widget.SourceOf(events, func(row, width int) []string { return p.drawCompaction(m, row, cut, width) }, func(e *transcript.Event) string { return e.Text }))
}

func (p *compactionsPane) drawCompaction(m *Model, row, cut, width int) []string {
	t, e := m.theme, p.events[row]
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
	lines = append(widget.Prefixed(" ", lines), widget.AboveRow)
	if row == len(p.events)-1 && cut > 0 {
		for _, line := range widget.Paint(t.Warn, "In this session the host cut "+text.Count(cut, "hook output")+" to a preview.", width-1) {
			lines = append(lines, widget.AboveRow+" "+line)
		}
	}
	return lines
}

func (p *compactionsPane) follow(m *Model) {
	if p.list.Count == 0 {
		return
	}
	session, t, e := m.session, m.theme, p.events[p.list.Cursor]
	want := audited{e.Line, p.items.Width}
	if want == p.audited {
		return
	}
	p.audited = want
	m.jobs.start(auditJob, func() finished {
		report := session.Audit(e)
		summary := append(widget.Heading(len(report.Items), " "+t.Title.Render("The summary")), widget.Prefixed(" ", t.Prose(want.width-1).Render(report.Summary))...)
		return func(m *Model) {
			if p.audited != want || m.session == nil || m.session.Path != session.Path {
				return
			}
			if report.Line != p.report.Line {
				p.items.Jump(0)
			}
			p.report = report
			p.list.Redraw()
			p.items.Set(m.auditSource(report, summary))
		}
	})
}

// auditSource is the items, each marked as kept or lost, and then the summary as one more row.
func (m *Model) auditSource(report audit.Report, summary []string) widget.Source {
	t, session := m.theme, m.session
	var items []snapshot.Item
	for _, item := range report.Items {
		items = append(items, item.Item)
	}
	rows := m.itemSource(items, func(row int) string {
		kept, pinned := t.Bad.Render(widget.MarkDropped), " "
		if report.Items[row].InSummary {
			kept = t.Good.Render(widget.MarkCarried)
		}
		if session.Pinned(items[row].Line) {
			pinned = t.Title.Render(widget.MarkPinned) + " "
		}
		return kept + pinned
	})
	orSummary := func(draw func(row, width int) []string) func(row, width int) []string {
		return func(row, width int) []string {
			if row == len(items) {
				return summary
			}
			return draw(row, width)
		}
	}
	return widget.Source{len(items) + 1, orSummary(rows.Render), func(row int) string {
		if row == len(items) {
			return report.Summary
		}
		return rows.Text(row)
	}, orSummary(rows.Folded)}
}

func (p *compactionsPane) open(m *Model) {
	if item, ok := m.selectedItem(); ok {
		m.goToSource(item)
	} else if p.list.Count > 0 {
		m.focus[compactionsTab] = 1
	}
}

func (p *compactionsPane) status(m *Model) (left, right string) {
	if t := m.theme; p.list.Count > 0 {
		left = t.Good.Render(widget.MarkCarried) + " in the summary word for word  " + t.Bad.Render(widget.MarkDropped) + " not found, or only paraphrased"
	}
	return left, ""
}
