package tui

import (
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"holdfast/core/audit"
	"holdfast/core/redact"
	"holdfast/core/session"
	"holdfast/core/snapshot"
	"holdfast/core/text"
	"holdfast/core/transcript"
	"holdfast/tui/widget"
)

// This file draws the transcript's rows.

const (
	columnsWidth = 52 // from which the line and the speaker stand beside a message, not above it
	markWidth    = 3
)

// margin is how far a message's text stands from the left.
func (p *reviewPane) margin() int {
	if p.transcript.Width < columnsWidth {
		return markWidth
	}
	return markWidth + len(p.lineNumber(0)) + speakerWidth
}

func (p *reviewPane) lineNumber(line int) string {
	return widget.LineNumber(line, p.rows[len(p.rows)-1].event().Line)
}

func (m *Model) mark(events []transcript.Event) string {
	on := func(holds func(line int) bool) bool {
		return slices.ContainsFunc(events, func(e transcript.Event) bool { return holds(e.Line) })
	}
	switch t, snap := m.theme, &m.snap; {
	case on(func(line int) bool { return snap.Pinned[line] }):
		return t.Title.Render(widget.MarkPinned)
	case on(func(line int) bool { return snap.Reasons[line] != "" }):
		return t.Good.Render(widget.MarkCarried)
	case on(func(line int) bool { return snap.Dropped[line] }):
		return t.Bad.Render(widget.MarkDropped)
	}
	return " "
}

func (p *reviewPane) drawRow(m *Model, at, width int) []string {
	t, r := m.theme, p.rows[at]
	e, mark := r.event(), " "+m.mark(r.events)+" "
	key, _ := p.bodyKey(at)
	body, rendered := p.bodies[key]
	number, margin := t.Muted.Render(p.lineNumber(e.Line)), widget.Fit(mark, p.margin())
	switch e.Kind {
	case transcript.Compaction:
		label := " " + audit.Heading(*e.Boundary) + " "
		rule := strings.Repeat("─", max(0, (width-ansi.StringWidth(label)-1)/2))
		return append([]string{widget.AboveRow, " " + t.Faint.Render(rule) + t.Warn.Render(label) + t.Faint.Render(rule)}, widget.Prefixed(margin, body)...)
	case transcript.ToolCall:
		return widget.Prefixed(margin, append([]string{callLineOf(t, r, key.unfolded, m.session.Transcript.LaunchDir)}, body...))
	case transcript.Aside:
		return []string{margin + t.Muted.Render(redact.Excerpt(e.Text, width))}
	case transcript.HookOutput:
		return widget.Prefixed(margin, append([]string{t.Warn.Render("the host cut the output of " + redact.Excerpt(e.About, 60))}, body...))
	}
	if !rendered {
		body = widget.Wrap(redact.Safe(redact.Head(e.Text, draftBytes)), key.width)
		body = body[:min(len(body), foldedLines)]
	}
	if m.snap.Dropped[e.Line] || e.Abandoned {
		body = slices.Clone(body)
		for i, line := range body {
			body[i] = t.Muted.Render(ansi.Strip(line))
		}
	}
	described := session.Describe(e)
	speaker := speakerOf(t, described.From == "user")
	if described.About != "" {
		body = append(widget.Paint(t.Muted.Italic(true), described.About, key.width), body...)
	}
	var lines []string
	if at > 0 && (described.From == "user" || p.rows[at-1].event().Kind != transcript.ToolCall) {
		lines = []string{widget.AboveRow}
	}
	if width >= columnsWidth {
		return append(lines, widget.Prefixed(mark+number+speaker, body)...)
	}
	return append(append(lines, mark+speaker+number), widget.Prefixed(strings.Repeat(" ", markWidth), body)...)
}

// callLine is a tool call, or a run of them, folded to a line.
func callLineOf(t widget.Theme, r row, unfolded bool, launchDir string) string {
	fold := widget.MarkFolded + " "
	if unfolded {
		fold = widget.MarkOpen + " "
	}
	if r.inRun {
		fold = "  " + fold
	}
	var tools []string
	failed, notRun := 0, 0
	for _, e := range r.events {
		if name := e.Call.ShortName(); len(tools) < 6 && !slices.Contains(tools, name) {
			tools = append(tools, name)
		}
		if e.Result != nil && e.Result.Status == transcript.Failed {
			failed++
		} else if e.Result != nil && e.Result.Status == transcript.NotRun {
			notRun++
		}
	}
	names := redact.Excerpt(strings.Join(tools, ", "), 100)
	if r.isRun() {
		line := t.Muted.Render(fold + text.Count(len(r.events), "tool call"))
		if failed > 0 {
			line += t.Bad.Render(fmt.Sprintf(", %d failed", failed))
		}
		return line + t.Muted.Render(" · "+names)
	}
	line := t.Muted.Render(fold) + t.Muted.Bold(true).Render(names)
	switch {
	case failed > 0:
		line += t.Bad.Render(" failed")
	case notRun > 0:
		line += t.Warn.Render(" not run")
	}
	return line + " " + t.Muted.Render(redact.Excerpt(snapshot.Relative(r.event().Call.Target, launchDir), 250))
}
