package tui

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"
	"github.com/dustin/go-humanize"

	"holdfast/core/claude/transcript"
	"holdfast/core/conversation"
	"holdfast/core/lessons/remind"
	"holdfast/core/snapshot/work"
	"holdfast/core/text"
	"holdfast/tui/widget"
)

const (
	minColumnsWidth = 52 // below this, the line and the speaker stand above a message
	markWidth       = 3
	barWidth        = 2
	longPause       = 20 * time.Minute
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

func (p *transcriptPane) mark(r row) string {
	return " " + lineMark(p.theme, p.snapshot, r.events) + " "
}

func (p *transcriptPane) drawRow(index, width int) []string {
	lines := p.timeLine(index, width)
	r := p.rows[index]
	if r.event().IsMessage() {
		return append(lines, p.drawMessage(index, width, lines == nil)...)
	}
	if r.event().Kind == transcript.Compaction {
		label := " " + conversation.DescribeCompaction(*r.event().Boundary) + " "
		rule := p.theme.Warn.Render(strings.Repeat("━", max(0, (width-ansi.StringWidth(label)-1)/2)))
		lines = append(lines, widget.Outside, " "+rule+p.theme.Warn.Render(label)+rule)
	} else {
		prefix := p.mark(r)
		if width >= minColumnsWidth {
			prefix += p.theme.Muted.Render(p.lineLabel(r.event().Line))
		}
		lines = append(lines, widget.Fit(prefix, p.textIndent())+p.summaryLine(r, width))
	}
	bar := strings.Repeat(" ", markWidth) + p.theme.Faint.Render("│ ")
	return append(lines, widget.Indent(bar, p.bodies[p.bodyKey(index)])...)
}

// timeLine returns the rule above one of the user's prompts, or above any row that comes after a long pause.
// It returns nil for other rows.
func (p *transcriptPane) timeLine(index, width int) []string {
	e := p.rows[index].event()
	if e.Time.IsZero() || p.rows[index].inGroup && p.rows[index-1].isGroup() {
		return nil
	}
	label := p.theme.Muted.Render(clockTime(e.Time))
	var previous time.Time
	if index > 0 {
		previous = p.rows[index-1].lastEvent().Time
	}
	if !previous.IsZero() && e.Time.Sub(previous) >= longPause {
		label = widget.Dotted(p.theme.Warn.Render(humanize.RelTime(previous, e.Time, "later", "")), label)
	} else if e.Speaker != conversation.User {
		return nil
	}
	return []string{widget.Outside + " " + p.theme.Rule(width-ansi.StringWidth(label)-2) + " " + label}
}

// clockTime writes a time in the user's zone. It is empty for the zero time.
func clockTime(at time.Time) string {
	if at.IsZero() {
		return ""
	}
	return at.Local().Format("Jan 2 15:04")
}

// summaryLine draws a row that is not a message on one line.
func (p *transcriptPane) summaryLine(r row, width int) string {
	theme, e := p.theme, r.event()
	fold := theme.Muted.Render(foldMark(r.unfolded))
	content := e.Text.String()
	switch {
	case e.Kind == transcript.ToolCall:
		return p.callLine(r)
	case e.Kind == transcript.HookOutput && e.Cut:
		return fold + theme.Warn.Render("Claude Code cut the output of "+e.About.Excerpt(60))
	case e.Kind == transcript.Aside:
		return theme.Muted.Render(text.Excerpt(content, width))
	case r.unfolded:
		return fold + styledLabel(theme, e)
	case e.Kind == transcript.HookOutput:
		content = widget.Unmark(strings.TrimLeft(remind.Lessons(content), "#- "))
	}
	return fold + styledLabel(theme, e) + " " + theme.Muted.Render(text.Excerpt(content, width))
}

// rowLabel says what a row holds, or how a tool call went wrong. It is empty for most events.
func rowLabel(e *conversation.Event) string {
	switch {
	case e.Kind == transcript.HookOutput:
		return "reminder"
	case e.Kind == transcript.JobEnd && hasStatus(e, transcript.Failed):
		return "background job failed"
	case e.Kind == transcript.JobEnd:
		return "background result"
	case hasStatus(e, transcript.Failed):
		return "failed"
	case hasStatus(e, transcript.NotRun):
		return "not run"
	}
	return ""
}

func styledLabel(theme *widget.Theme, e *conversation.Event) string {
	style := theme.Accent
	if hasStatus(e, transcript.Failed) {
		style = theme.Bad
	} else if hasStatus(e, transcript.NotRun) {
		style = theme.Warn
	}
	return style.Render(rowLabel(e))
}

func hasStatus(e *conversation.Event, status transcript.Status) bool {
	return e.Result != nil && e.Result.Status == status
}

func (p *transcriptPane) drawMessage(index, width int, needsGap bool) []string {
	theme, r := p.theme, p.rows[index]
	e := r.event()
	key := p.bodyKey(index)
	body, rendered := p.bodies[key]
	if !rendered {
		body = widget.Wrap(e.Text.Head(draftBytes).String(), key.width)
		body = body[:min(len(body), foldedLines)]
	}
	if p.snapshot.Dropped[e.Line] || e.Rewound {
		body = widget.Paint(theme.Muted, ansi.Strip(strings.Join(body, "\n")), key.width)
	}
	if about := e.Occasion(); about != "" {
		body = append(widget.Paint(theme.Muted.Italic(true), about, key.width), body...)
	}
	isUser := e.Speaker == conversation.User
	var lines []string
	if needsGap && index > 0 && (isUser || p.rows[index-1].event().Kind != transcript.ToolCall) {
		lines = []string{widget.Outside}
	}
	label := theme.Muted.Render(p.lineLabel(e.Line))
	speaker := speakerLabel(theme, e.Speaker)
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
func (p *transcriptPane) callLine(r row) string {
	const maxToolNames = 6
	theme := p.theme
	var tools []string
	failed := 0
	for _, e := range r.events {
		name := e.Call.Tool
		if len(tools) < maxToolNames && !slices.Contains(tools, name) {
			tools = append(tools, name)
		}
		if hasStatus(e, transcript.Failed) {
			failed++
		}
	}
	names := text.Excerpt(strings.Join(tools, ", "), 100)
	if r.isGroup() {
		line := theme.Muted.Render(foldMark(r.unfolded) + text.Count(len(r.events), "tool call"))
		if failed > 0 {
			line += theme.Bad.Render(fmt.Sprintf(", %d failed", failed))
		}
		return line + theme.Muted.Render(" · "+names)
	}
	line := theme.Muted.Render(foldMark(r.unfolded)) + theme.Muted.Bold(true).Render(names)
	if r.inGroup {
		line = "  " + line
	}
	if rowLabel(r.event()) != "" {
		line += " " + styledLabel(theme, r.event())
	}
	target := work.Relative(r.event().Call.Target.String(), p.session.Conversation.LaunchDir)
	return line + " " + theme.Muted.Render(text.Excerpt(target, 250))
}
