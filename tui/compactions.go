package tui

import (
	"fmt"

	"holdfast/core/audit"
	"holdfast/core/snapshot"
	"holdfast/core/text"
	"holdfast/core/transcript"
)

// A compactionsPane is the session's compactions, beside what the selected one kept.
type compactionsPane struct {
	list, items list

	events  []*transcript.Event
	report  audit.Report
	audited audited
}

// audited is what a report is drawn for.
type audited struct{ line, width int }

func (p *compactionsPane) panels(m *Model) []panel {
	if p.list.empty = "This session has not been compacted. Press 2 to see what a compaction would carry."; m.session == nil {
		p.list.empty = m.noSession()
	}
	return []panel{{"Compactions", &p.list, 36}, {title: "What the summary kept", list: &p.items}}
}

func (p *compactionsPane) refresh(m *Model) {
	if m.session == nil {
		return
	}
	events, cut := audit.Compactions(m.session.Transcript), len(audit.CutOutputs(m.session.Transcript))
	if p.events == nil {
		p.list.cursor = len(events) - 1
	}
	p.events, p.audited = events, audited{}
	p.list.set(sourceOf(events, func(row, width int) []string { return p.drawCompaction(m, row, cut, width) }, func(e *transcript.Event) string { return e.Text }))
}

func (p *compactionsPane) drawCompaction(m *Model, row, cut, width int) []string {
	t, e := m.theme, p.events[row]
	when := ""
	if !e.Time.IsZero() {
		when = e.Time.Local().Format("Jan 2 15:04")
	}
	lines := append([]string{spread(t.bold.Render(fmt.Sprintf("Compaction %d", row+1)), t.muted.Render(dotted(fmt.Sprint("L", e.Line), when)), width-1)},
		paint(t.muted, audit.Heading(*e.Boundary), width-1)...)
	if p.report.Line == e.Line {
		lines = append(lines, wrap(p.report.Verdict(), width-1)...)
		for _, delivery := range p.report.Deliveries {
			style := t.muted
			if delivery.Cut {
				style = t.bad
			}
			lines = append(lines, paint(style, delivery.String(), width-1)...)
		}
	}
	lines = append(prefixed(" ", lines), aboveRow)
	if row == len(p.events)-1 && cut > 0 {
		for _, line := range paint(t.warn, "In this session the host cut "+text.Count(cut, "hook output")+" to a preview.", width-1) {
			lines = append(lines, aboveRow+" "+line)
		}
	}
	return lines
}

func (p *compactionsPane) follow(m *Model) {
	if p.list.count == 0 {
		return
	}
	session, t, e := m.session, m.theme, p.events[p.list.cursor]
	want := audited{e.Line, p.items.width}
	if want == p.audited {
		return
	}
	p.audited = want
	m.jobs.start(auditJob, func() finished {
		report := session.Audit(e)
		summary := append(heading(len(report.Items), " "+t.title.Render("The summary")), prefixed(" ", t.prose(want.width-1).render(report.Summary))...)
		return func(m *Model) {
			if p.audited != want || m.session == nil || m.session.Path != session.Path {
				return
			}
			if report.Line != p.report.Line {
				p.items.jump(0)
			}
			p.report = report
			p.list.redraw()
			p.items.set(m.auditSource(report, summary))
		}
	})
}

// auditSource is the items, each marked as kept or lost, and then the summary as one more row.
func (m *Model) auditSource(report audit.Report, summary []string) source {
	t, session := m.theme, m.session
	var items []snapshot.Item
	for _, item := range report.Items {
		items = append(items, item.Item)
	}
	rows := m.itemSource(items, func(row int) string {
		kept, pinned := t.bad.Render(markDropped), " "
		if report.Items[row].InSummary {
			kept = t.good.Render(markCarried)
		}
		if session.Pinned(items[row].Line) {
			pinned = t.title.Render(markPinned) + " "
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
	return source{len(items) + 1, orSummary(rows.render), func(row int) string {
		if row == len(items) {
			return report.Summary
		}
		return rows.text(row)
	}, orSummary(rows.folded)}
}

func (p *compactionsPane) open(m *Model) {
	if item, ok := m.selectedItem(); ok {
		m.goToSource(item)
	} else if p.list.count > 0 {
		m.focus[compactionsTab] = 1
	}
}

func (p *compactionsPane) status(m *Model) (left, right string) {
	if t := m.theme; p.list.count > 0 {
		left = t.good.Render(markCarried) + " in the summary word for word  " + t.bad.Render(markDropped) + " not found, or only paraphrased"
	}
	return left, ""
}
