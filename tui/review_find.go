package tui

import (
	"strings"

	"holdfast/core/claude/transcript"
	"holdfast/core/conversation"
	"holdfast/core/session"
	"holdfast/core/snapshot/work"
	"holdfast/core/text"
	"holdfast/tui/widget"
)

// rowText returns the text that find looks through: what a row shows, and the part of a message that is folded.
// It may read the transcript's file.
func rowText(s *session.Session, r row) string {
	if r.isGroup() && r.unfolded {
		return "" // Its calls are rows of their own.
	}
	var texts []string
	for _, e := range r.events {
		texts = append(texts, eventText(s, e))
	}
	if r.unfolded && r.event().Kind == transcript.ToolCall {
		details, _ := eventsAsText(s, r.events) // The row shows any error.
		texts = append(texts, text.Head(details, unfoldedBytes))
		for _, step := range s.Viewer().Subagent(r.event()) {
			texts = append(texts, step.Text)
		}
	}
	return strings.Join(texts, "\n")
}

func eventText(s *session.Session, e *conversation.Event) string {
	if e.Kind == transcript.ToolCall {
		target := work.Relative(e.Call.Target.String(), s.Conversation.LaunchDir)
		return e.Call.Tool + " " + rowLabel(e) + " " + text.Head(target, unfoldedBytes)
	}
	return e.Occasion() + "\n" + rowLabel(e) + "\n" + e.Text.Head(unfoldedBytes).String()
}

// seekMatch takes one step towards the match in the selected row: it scrolls to the match, or unfolds what hides
// it. It reports whether another step is needed.
func (p *transcriptPane) seekMatch(matcher *widget.Matcher, query string) bool {
	r, ok := p.selected()
	if !ok {
		return false
	}
	cursor := p.list.Cursor
	if line := matcher.FirstLine(p.list.RowLines(cursor)); line >= 0 {
		p.list.RevealLine(line)
		return false
	}
	if r.unfolded {
		return false
	}
	target := cursor
	if r.isGroup() { // take the last match, since find goes up
		matches := textMatcher(query)
		for i, e := range r.events {
			if matches(eventText(p.session, e)) {
				target = cursor + 1 + i
			}
		}
	}
	p.setUnfolded(cursor, true)
	p.list.Jump(target)
	return true
}
