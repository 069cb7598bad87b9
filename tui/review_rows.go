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
)

// This file draws the transcript's rows.

const (
	columnsWidth = 52 // from which the line and the speaker stand beside a message, not above it
	markWidth    = 3
)

// margin is how far a message's text stands from the left.
func (p *reviewPane) margin() int {
	if p.transcript.width < columnsWidth {
		return markWidth
	}
	return markWidth + len(p.lineNumber(0)) + speakerWidth
}

func (p *reviewPane) lineNumber(line int) string {
	return lineNumber(line, p.rows[len(p.rows)-1].event().Line)
}

func (m *Model) mark(events []transcript.Event) string {
	on := func(holds func(line int) bool) bool {
		return slices.ContainsFunc(events, func(e transcript.Event) bool { return holds(e.Line) })
	}
	switch t, snap := m.theme, &m.snap; {
	case on(func(line int) bool { return snap.Pinned[line] }):
		return t.title.Render(markPinned)
	case on(func(line int) bool { return snap.Reasons[line] != "" }):
		return t.good.Render(markCarried)
	case on(func(line int) bool { return snap.Dropped[line] }):
		return t.bad.Render(markDropped)
	}
	return " "
}

func (p *reviewPane) drawRow(m *Model, at, width int) []string {
	t, r := m.theme, p.rows[at]
	e, mark := r.event(), " "+m.mark(r.events)+" "
	key, _ := p.bodyKey(at)
	body, rendered := p.bodies[key]
	number, margin := t.muted.Render(p.lineNumber(e.Line)), fit(mark, p.margin())
	switch e.Kind {
	case transcript.Compaction:
		label := " " + audit.Heading(*e.Boundary) + " "
		rule := strings.Repeat("─", max(0, (width-ansi.StringWidth(label)-1)/2))
		return append([]string{aboveRow, " " + t.faint.Render(rule) + t.warn.Render(label) + t.faint.Render(rule)}, prefixed(margin, body)...)
	case transcript.ToolCall:
		return prefixed(margin, append([]string{t.callLine(r, key.unfolded, m.session.Transcript.LaunchDir)}, body...))
	case transcript.Aside:
		return []string{margin + t.muted.Render(redact.Excerpt(e.Text, width))}
	case transcript.HookOutput:
		return prefixed(margin, append([]string{t.warn.Render("the host cut the output of " + redact.Excerpt(e.About, 60))}, body...))
	}
	if !rendered {
		body = wrap(redact.Safe(redact.Head(e.Text, draftBytes)), key.width)
		body = body[:min(len(body), foldedLines)]
	}
	if m.snap.Dropped[e.Line] || e.Abandoned {
		body = slices.Clone(body)
		for i, line := range body {
			body[i] = t.muted.Render(ansi.Strip(line))
		}
	}
	described := session.Describe(e)
	speaker := t.speaker(described.From == "user")
	if described.About != "" {
		body = append(paint(t.muted.Italic(true), described.About, key.width), body...)
	}
	var lines []string
	if at > 0 && (described.From == "user" || p.rows[at-1].event().Kind != transcript.ToolCall) {
		lines = []string{aboveRow}
	}
	if width >= columnsWidth {
		return append(lines, prefixed(mark+number+speaker, body)...)
	}
	return append(append(lines, mark+speaker+number), prefixed(strings.Repeat(" ", markWidth), body)...)
}

// callLine is a tool call, or a run of them, folded to a line.
func (t theme) callLine(r row, unfolded bool, launchDir string) string {
	fold := markFolded + " "
	if unfolded {
		fold = markOpen + " "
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
		line := t.muted.Render(fold + text.Count(len(r.events), "tool call"))
		if failed > 0 {
			line += t.bad.Render(fmt.Sprintf(", %d failed", failed))
		}
		return line + t.muted.Render(" · "+names)
	}
	line := t.muted.Render(fold) + t.muted.Bold(true).Render(names)
	switch {
	case failed > 0:
		line += t.bad.Render(" failed")
	case notRun > 0:
		line += t.warn.Render(" not run")
	}
	return line + " " + t.muted.Render(redact.Excerpt(snapshot.Relative(r.event().Call.Target, launchDir), 250))
}
