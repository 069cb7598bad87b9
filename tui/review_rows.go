package tui

import (
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"holdfast/core/audit"
	"holdfast/core/redact"
	"holdfast/core/session"
	"holdfast/core/text"
	"holdfast/core/transcript"
	"holdfast/core/work"
	"holdfast/tui/widget"
)

// This file draws the transcript's rows.

const (
	minColumnsWidth = 52 // From this width on, the line and the speaker stand beside a message and not above it.
	markWidth       = 3
)

// textIndent returns the column at which a message's text starts.
func (p *transcriptPane) textIndent() int {
	if p.list.Width < minColumnsWidth {
		return markWidth
	}
	return markWidth + len(p.lineLabel(0)) + speakerWidth
}

func (p *transcriptPane) lineLabel(line int) string {
	return lineLabel(line, p.rows[len(p.rows)-1].event().Line)
}

// mark returns the column that shows whether a row is pinned, carried or dropped.
func (p *transcriptPane) mark(r row) string {
	var pinned, carried, dropped bool
	for i := range r.events {
		line := r.events[i].Line
		pinned = pinned || p.snapshot.Pinned[line]
		carried = carried || p.snapshot.Reasons[line] != ""
		dropped = dropped || p.snapshot.Dropped[line]
	}
	mark := " "
	switch {
	case pinned:
		mark = p.theme.Title.Render(pinnedMark)
	case carried:
		mark = p.theme.Good.Render(carriedMark)
	case dropped:
		mark = p.theme.Bad.Render(droppedMark)
	}
	return " " + mark + " "
}

func (p *transcriptPane) drawRow(index, width int) []string {
	theme, r := p.theme, p.rows[index]
	e := r.event()
	key := p.bodyKey(index)
	body := p.bodies[key]
	indent := widget.Fit(p.mark(r), p.textIndent())
	switch e.Kind {
	case transcript.Compaction:
		label := " " + audit.Heading(*e.Boundary) + " "
		rule := theme.Rule((width - ansi.StringWidth(label) - 1) / 2)
		divider := []string{widget.Outside, " " + rule + theme.Warn.Render(label) + rule}
		return append(divider, widget.Prefix(indent, body)...)
	case transcript.ToolCall:
		return widget.Prefix(indent, append([]string{p.callLine(r, key.unfolded)}, body...))
	case transcript.Aside:
		return []string{indent + theme.Muted.Render(redact.Excerpt(e.Text, width))}
	case transcript.HookOutput:
		warning := theme.Warn.Render("Claude Code cut the output of " + redact.Excerpt(e.About, 60))
		return widget.Prefix(indent, append([]string{warning}, body...))
	}
	return p.drawMessage(index, width)
}

func (p *transcriptPane) drawMessage(index, width int) []string {
	theme, r := p.theme, p.rows[index]
	e := r.event()
	key := p.bodyKey(index)
	body, rendered := p.bodies[key]
	if !rendered {
		body = widget.Wrap(redact.Safe(redact.Head(e.Text, draftBytes)), key.width)
		body = body[:min(len(body), foldedLines)]
	}
	if p.snapshot.Dropped[e.Line] || e.Abandoned {
		body = widget.Paint(theme.Muted, ansi.Strip(strings.Join(body, "\n")), key.width)
	}
	if about := session.Describe(e).About; about != "" {
		body = append(widget.Paint(theme.Muted.Italic(true), about, key.width), body...)
	}
	isUser := e.Speaker() == transcript.User
	var lines []string
	if index > 0 && (isUser || p.rows[index-1].event().Kind != transcript.ToolCall) {
		lines = []string{widget.Outside}
	}
	label := theme.Muted.Render(p.lineLabel(e.Line))
	speaker := speakerLabel(theme, isUser)
	if width >= minColumnsWidth {
		return append(lines, widget.Prefix(p.mark(r)+label+speaker, body)...)
	}
	lines = append(lines, p.mark(r)+speaker+label)
	return append(lines, widget.Indent(strings.Repeat(" ", markWidth), body)...)
}

func foldMark(unfolded bool) string {
	if unfolded {
		return widget.UnfoldedMark + " "
	}
	return widget.FoldedMark + " "
}

// callLine draws a tool call, or a group of them, on one line.
func (p *transcriptPane) callLine(r row, unfolded bool) string {
	const maxToolNames = 6
	theme := p.theme
	var tools []string
	outcomes := map[transcript.Status]int{}
	for _, e := range r.events {
		name := e.Call.ShortName()
		if len(tools) < maxToolNames && !slices.Contains(tools, name) {
			tools = append(tools, name)
		}
		if e.Result != nil {
			outcomes[e.Result.Status]++
		}
	}
	names := redact.Excerpt(strings.Join(tools, ", "), 100)
	if r.isGroup() {
		line := theme.Muted.Render(foldMark(unfolded) + text.Count(len(r.events), "tool call"))
		if failed := outcomes[transcript.Failed]; failed > 0 {
			line += theme.Bad.Render(fmt.Sprintf(", %d failed", failed))
		}
		return line + theme.Muted.Render(" · "+names)
	}
	line := theme.Muted.Render(foldMark(unfolded)) + theme.Muted.Bold(true).Render(names)
	if r.inGroup {
		line = "  " + line
	}
	switch {
	case outcomes[transcript.Failed] > 0:
		line += theme.Bad.Render(" failed")
	case outcomes[transcript.NotRun] > 0:
		line += theme.Warn.Render(" not run")
	}
	target := work.Relative(r.event().Call.Target, p.session.Transcript.LaunchDir)
	return line + " " + theme.Muted.Render(redact.Excerpt(target, 250))
}
