package tui

import (
	"fmt"
	"maps"
	"strings"

	"holdfast/core/redact"
	"holdfast/core/session"
	"holdfast/core/transcript"
	"holdfast/tui/widget"
)

// This file renders what is slow to draw of a transcript, in the background: messages and the details of tool calls.

const (
	foldedLines   = 16
	draftBytes    = 1 << 10 // of a message drawn plain, until Glamour is done
	foldedBytes   = 6 << 10
	unfoldedBytes = 256 << 10
	cachedBodies  = 256
)

// A bodyKey is all that a rendered body depends on.
type bodyKey struct {
	place
	offset   int64
	size     int
	width    int
	unfolded bool
	answered bool
}

// bodyKey reports false for a row that has nothing slow to draw.
func (p *reviewPane) bodyKey(at int) (bodyKey, bool) {
	r, here := p.rows[at], p.placeOf(at)
	e := r.event()
	key := bodyKey{here, e.Offset, len(e.Text), p.transcript.Width - p.margin(), p.unfolded[here], e.Result != nil}
	return key, !r.isRun() && (key.unfolded || e.Kind == transcript.Reply || e.Kind == transcript.Plan || e.Kind == transcript.Prompt)
}

// renderBodies renders the bodies that show and those next to them.
func (p *reviewPane) renderBodies(m *Model) {
	const ahead = 4
	if p.transcript.Count == 0 || m.jobs.busy(renderJob) {
		return
	}
	missing, near := map[bodyKey]*transcript.Event{}, map[bodyKey][]string{}
	for at, last := max(0, p.transcript.Top-ahead), min(len(p.rows)-1, p.transcript.Last()+ahead); at <= last; at++ {
		key, slow := p.bodyKey(at)
		if body, rendered := p.bodies[key]; rendered {
			near[key] = body
		} else if slow {
			missing[key] = p.rows[at].event()
		}
	}
	if len(missing) == 0 {
		return
	}
	t, session, follower := m.theme, m.session, m.follower
	m.jobs.start(renderJob, func() finished {
		bodies := map[bodyKey][]string{}
		for key, e := range missing {
			bodies[key] = bodyOf(t, session, e, key)
		}
		return func(m *Model) {
			if m.follower != follower || m.theme.AccentHex != t.AccentHex {
				return
			}
			if p.bodies == nil || len(p.bodies) > cachedBodies {
				p.bodies = near
			}
			p.transcript.KeepingCursor(func() {
				maps.Copy(p.bodies, bodies)
				p.transcript.Redraw()
			})
		}
	})
}

func bodyOf(t widget.Theme, session *session.Session, e *transcript.Event, key bodyKey) []string {
	if e.Kind == transcript.ToolCall {
		return detailOf(t, session, e, key.width)
	}
	limit := foldedBytes
	if key.unfolded {
		limit = unfoldedBytes
	}
	var lines []string
	if said := strings.TrimSpace(redact.Safe(redact.Head(e.Text, limit))); e.Kind == transcript.Prompt { // people do not type Markdown
		lines = widget.Wrap(said, key.width)
	} else {
		lines = t.Prose(key.width).Render(said)
	}
	if len(lines) > foldedLines+2 && !key.unfolded {
		return append(lines[:foldedLines], t.Muted.Render(widget.MarkFolded+" more: enter"))
	} else if len(e.Text) > limit && key.unfolded {
		return append(lines, wholeByOf(t, session, e, key.width)...)
	}
	return lines
}

func wholeByOf(t widget.Theme, s *session.Session, e *transcript.Event, width int) []string {
	return widget.Paint(t.Warn, fmt.Sprintf("Cut short; holdfast show %s L%d prints it whole.", session.ShortID(s.ID), e.Line), width)
}

// detail is a tool call's input or diff, its subagent's conversation, and its output.
func detailOf(t widget.Theme, session *session.Session, e *transcript.Event, width int) (lines []string) {
	shown, err := session.ShowEvent(e)
	if err != nil {
		return widget.Paint(t.Bad, explain(err), width)
	}
	for line := range strings.SplitSeq(redact.Head(shown.Text, unfoldedBytes), "\n") {
		style := t.Plain
		if shown.IsDiff && strings.HasPrefix(line, "+") {
			style = t.Good
		} else if shown.IsDiff && strings.HasPrefix(line, "-") {
			style = t.Bad
		}
		lines = append(lines, widget.Paint(style, line, width-2)...)
	}
	for _, said := range session.Subagent(e) {
		if said.From == "tool" {
			lines = append(lines, t.Muted.Render(widget.Fit(widget.MarkFolded+" "+said.About+"  "+said.Text, width-2)))
		} else if said.About == "" {
			lines = append(lines, widget.Hang(t.Claude.Render("subagent "), redact.Head(said.Text, foldedBytes), width-2)...)
		}
	}
	if output := strings.TrimSpace(shown.Output); output != "" {
		lines = append(append(lines, ""), widget.Paint(t.Muted, redact.Head(output, unfoldedBytes), width-2)...)
	}
	if max(len(shown.Text), len(shown.Output)) > unfoldedBytes {
		lines = append(lines, wholeByOf(t, session, e, width-2)...)
	}
	for i, bar := 0, t.Faint.Render("│ "); i < len(lines); i++ {
		lines[i] = bar + lines[i]
	}
	return lines
}
