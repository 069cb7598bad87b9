package tui

import (
	"fmt"
	"maps"
	"strings"

	"holdfast/core/claude/transcript"
	"holdfast/core/conversation"
	"holdfast/core/session"
	"holdfast/core/text"
	"holdfast/tui/widget"
)

// This file renders the slow parts of the transcript in the background: messages, and the details of tool calls.

const (
	foldedLines     = 16
	draftBytes      = 1 << 10 // drawn as plain text until a message is rendered
	foldedBytes     = 6 << 10
	unfoldedBytes   = 256 << 10
	maxCachedBodies = 256
)

// A bodyKey is everything that a rendered body depends on.
type bodyKey struct {
	rowID
	theme     *widget.Theme
	record    string
	size      int
	width     int
	unfolded  bool
	hasResult bool
}

func (p *transcriptPane) bodyKey(index int) bodyKey {
	e, id := p.rows[index].event(), p.idOf(index)
	width := p.list.Width - p.textIndent()
	if !e.IsMessage() { // Diffs and output need all the width that there is.
		width = p.list.Width - markWidth - barWidth
	}
	return bodyKey{
		rowID: id, theme: p.theme, record: e.ID, size: len(e.Text.String()),
		width: width, unfolded: p.rows[index].unfolded, hasResult: e.Result != nil,
	}
}

// renderBodies renders the bodies that are on the screen, and those just above and below it.
func (p *transcriptPane) renderBodies() {
	const rowsAhead = 4
	if p.list.Count == 0 || p.m.jobs.running(renderJob) {
		return
	}
	missing := map[bodyKey]*conversation.Event{}
	nearby := map[bodyKey][]string{}
	last := min(len(p.rows)-1, p.list.LastVisible()+rowsAhead)
	for index := max(0, p.list.Top-rowsAhead); index <= last; index++ {
		key, e := p.bodyKey(index), p.rows[index].event()
		if body, rendered := p.bodies[key]; rendered {
			nearby[key] = body
		} else if !key.isGroup && (key.unfolded || e.IsMessage()) {
			missing[key] = e
		}
	}
	if len(missing) == 0 {
		return
	}
	s := p.session
	p.m.jobs.start(renderJob, func() result {
		bodies := map[bodyKey][]string{}
		for key, e := range missing {
			bodies[key] = renderBody(s, e, key)
		}
		return func() {
			if p.session == nil || p.session.Path != s.Path {
				return
			}
			if p.bodies == nil || len(p.bodies) > maxCachedBodies {
				p.bodies = nearby
			}
			p.list.KeepingCursor(func() {
				maps.Copy(p.bodies, bodies)
				p.list.Redraw()
			})
		}
	})
}

func renderBody(s *session.Session, e *conversation.Event, key bodyKey) []string {
	theme := key.theme
	if e.Kind == transcript.ToolCall {
		return renderCall(theme, s, e, key.width)
	}
	limit := foldedBytes
	if key.unfolded {
		limit = unfoldedBytes
	}
	message := strings.TrimSpace(e.Text.Head(limit).String())
	var lines []string
	switch e.Kind {
	case transcript.Prompt: // People do not type Markdown.
		lines = widget.Wrap(message, key.width)
	case transcript.HookOutput:
		lines = theme.Verbatim(message, key.width)
	default:
		lines = theme.Markdown(message, key.width)
	}
	switch {
	case !key.unfolded && len(lines) > foldedLines+2:
		return append(lines[:foldedLines], theme.Muted.Render(widget.FoldedMark+" enter shows the rest"))
	case key.unfolded && len(e.Text.String()) > limit:
		return append(lines, cutNotice(theme, s, e, key.width)...)
	}
	return lines
}

func cutNotice(theme *widget.Theme, s *session.Session, e *conversation.Event, width int) []string {
	notice := fmt.Sprintf("This is cut short. To read it all, run: holdfast show %s L%d", session.ShortID(s.ID), e.Line)
	return widget.Paint(theme.Warn, notice, width)
}

// renderCall renders a tool call's input or diff, its subagent's conversation, and its output.
func renderCall(theme *widget.Theme, s *session.Session, e *conversation.Event, width int) (lines []string) {
	call, err := s.Viewer().Event(e)
	if err != nil {
		return widget.Paint(theme.Bad, explain(err), width)
	}
	lines = paintInput(theme, text.Head(call.Text, unfoldedBytes), call.IsDiff, width)
	for _, step := range s.Viewer().Subagent(e) {
		if step.From == conversation.Tool {
			lines = append(lines, theme.Muted.Render(widget.Fit(foldMark(false)+step.About+"  "+step.Text, width)))
		} else if step.About == "" {
			message := text.Head(step.Text, foldedBytes)
			lines = append(lines, widget.Hang(theme.Assistant.Render("subagent "), message, width)...)
		}
	}
	if output := strings.TrimSpace(call.Output.String()); output != "" {
		if lines != nil {
			lines = append(lines, "")
		}
		lines = append(lines, widget.Paint(theme.Muted, text.Head(output, unfoldedBytes), width)...)
	}
	if max(len(call.Text), len(call.Output.String())) > unfoldedBytes {
		lines = append(lines, cutNotice(theme, s, e, width)...)
	}
	return lines
}

func paintInput(theme *widget.Theme, input string, isDiff bool, width int) (lines []string) {
	for line := range strings.Lines(input) {
		style := theme.Plain
		if isDiff && strings.HasPrefix(line, "+") {
			style = theme.Good
		} else if isDiff && strings.HasPrefix(line, "-") {
			style = theme.Bad
		}
		lines = append(lines, widget.Paint(style, strings.TrimSuffix(line, "\n"), width)...)
	}
	return lines
}
