package tui

import (
	"fmt"
	"strings"

	"holdfast/core/claude/transcript"
	"holdfast/core/conversation"
	"holdfast/core/session"
	"holdfast/core/text"
	"holdfast/tui/widget"
)

// copyRows copies the selected range as Markdown, a message as it was written, or tool calls with their output.
func (t *reviewTab) copyRows() {
	p, s := &t.transcript, t.m.data.session
	first, end := p.list.Selection()
	rows, isRange := p.rows[first:end], p.list.Ranged
	p.list.Ranged = false
	t.m.jobs.start(blockingJob, func() result {
		copied, err := rowsAsText(s, rows, isRange)
		return func() {
			if err != nil {
				t.m.flash.fail(err)
			} else {
				t.m.copyText(copied)
			}
		}
	})
}

// eventsAsText returns a message's text, or each tool call's input or diff followed by its output.
func eventsAsText(s *session.Session, events conversation.Events) (string, error) {
	if events[0].Kind != transcript.ToolCall {
		return events[0].Text.String(), nil
	}
	var parts []string
	size := 0
	for _, e := range events {
		call, err := s.Viewer().Event(e)
		if err != nil {
			return "", err
		}
		part := strings.TrimRight(call.Text, "\n")
		if call.IsDiff {
			part = e.Call.Target.String() + "\n" + part
		}
		if output := strings.TrimSpace(call.Output.String()); output != "" {
			part += "\n\n" + output
		}
		parts = append(parts, part)
		size += len(part)
		if size > maxClipboardBytes {
			break
		}
	}
	return strings.Join(parts, "\n\n"), nil
}

// rowsAsText returns one row's text. It writes a range as Markdown, with each message under its speaker and each
// tool call on one line, unless the user has unfolded it.
func rowsAsText(s *session.Session, rows []row, isRange bool) (string, error) {
	if !isRange {
		return eventsAsText(s, rows[0].events)
	}
	var out strings.Builder
	for _, r := range rows {
		e := r.event()
		switch {
		case out.Len() > maxClipboardBytes:
		case r.isGroup() && r.unfolded: // Its calls follow as rows of their own.
		case e.Kind == transcript.ToolCall && r.unfolded:
			details, err := eventsAsText(s, r.events)
			if err != nil {
				return "", err
			}
			fmt.Fprintf(&out, "%s\n%s\n\n", callsAsMarkdown(r.events), text.Fenced(details))
		case e.Kind == transcript.ToolCall:
			out.WriteString(callsAsMarkdown(r.events) + "\n")
		case e.IsMessage() || e.Kind == transcript.Aside || r.unfolded:
			about := widget.Dotted(fmt.Sprint("L", e.Line), e.Occasion())
			fmt.Fprintf(&out, "**%s** (%s)\n\n%s\n\n", e.Speaker, about, strings.TrimSpace(e.Text.String()))
		default:
			fmt.Fprintf(&out, "*L%d: %s*\n\n", e.Line, e.Occasion())
		}
	}
	return strings.TrimSpace(out.String()), nil
}

func callsAsMarkdown(calls conversation.Events) string {
	var out strings.Builder
	for _, e := range calls {
		target := e.Call.Target.Excerpt(250)
		if strings.Contains(target, "`") {
			target = "` " + target + " `"
		}
		fmt.Fprintf(&out, "- L%d %s: `%s`\n", e.Line, e.Occasion(), target)
	}
	return out.String()
}
