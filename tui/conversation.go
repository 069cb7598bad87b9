package tui

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"holdfast/core"
	"holdfast/core/audit"
	"holdfast/core/snapshot"
	"holdfast/core/text"
	"holdfast/core/transcript"
)

// This file draws the transcript's rows.

const (
	columnsWidth = 66 // from which the line and the speaker stand beside a message, not above it
	columns      = 17
	narrowIndent = 3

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

func bodyWidth(width int) int {
	if width >= columnsWidth {
		return width - columns
	}
	return width - narrowIndent
}

// bodyKey reports false for a row that has nothing slow to draw.
func (p *reviewPane) bodyKey(at int) (bodyKey, bool) {
	r, here := p.rows[at], p.placeOf(at)
	e := r.event()
	key := bodyKey{here, e.Offset, len(e.Text), bodyWidth(p.transcript.width), p.unfolded[here], e.Result != nil}
	return key, !r.isRun() && (key.unfolded || e.Kind == transcript.Reply || e.Kind == transcript.Plan || e.Kind == transcript.Prompt)
}

// follow renders the bodies that show and those next to them.
func (p *reviewPane) follow(m *Model) {
	const ahead = 4
	if p.transcript.count == 0 || m.jobs.busy("render") {
		return
	}
	missing := map[bodyKey]*transcript.Event{}
	for at := max(0, p.transcript.top-ahead); at <= min(len(p.rows)-1, p.transcript.last()+ahead); at++ {
		if key, slow := p.bodyKey(at); slow && p.bodies[key] == nil {
			missing[key] = p.rows[at].event()
		}
	}
	if len(missing) == 0 {
		return
	}
	t, session, follower := m.theme, m.session, m.follower
	m.jobs.start("render", func() finished {
		bodies := map[bodyKey][]string{}
		for key, e := range missing {
			bodies[key] = append([]string{}, t.body(session, e, key)...)
		}
		return func(m *Model) {
			if m.follower != follower || m.theme.accentHex != t.accentHex {
				return
			}
			if p.bodies == nil || len(p.bodies) > cachedBodies {
				p.bodies = map[bodyKey][]string{}
			}
			maps.Copy(p.bodies, bodies)
			p.transcript.keepingCursor(p.transcript.redraw)
		}
	})
}

func (t theme) body(session *core.Session, e *transcript.Event, key bodyKey) []string {
	if e.Kind == transcript.ToolCall {
		return t.detail(session, e, key.width)
	}
	limit := foldedBytes
	if key.unfolded {
		limit = unfoldedBytes
	}
	var lines []string
	if said := strings.TrimSpace(text.Safe(text.Head(e.Text, limit))); e.Kind == transcript.Prompt { // people do not type Markdown
		lines = wrap(said, key.width)
	} else {
		lines = t.prose(key.width).render(said)
	}
	if len(lines) > foldedLines+2 && !key.unfolded {
		return append(lines[:foldedLines], t.muted.Render(markFolded+" more: enter"))
	} else if len(e.Text) > limit && key.unfolded {
		return append(lines, t.wholeBy(session, e, key.width)...)
	}
	return lines
}

func (t theme) wholeBy(session *core.Session, e *transcript.Event, width int) []string {
	return paint(t.warn, fmt.Sprintf("Cut short; holdfast show %s L%d prints it whole.", core.ShortID(session.ID), e.Line), width)
}

// detail is a tool call's input or diff, its subagent's conversation, and its output.
func (t theme) detail(session *core.Session, e *transcript.Event, width int) (lines []string) {
	shown, err := session.ShowEvent(e)
	if err != nil {
		return paint(t.bad, explain(err), width)
	}
	for line := range strings.SplitSeq(text.Head(shown.Text, unfoldedBytes), "\n") {
		style := t.plain
		if shown.IsDiff && strings.HasPrefix(line, "+") {
			style = t.good
		} else if shown.IsDiff && strings.HasPrefix(line, "-") {
			style = t.bad
		}
		lines = append(lines, paint(style, line, width-2)...)
	}
	for _, said := range session.Subagent(e) {
		if said.From == "tool" {
			lines = append(lines, t.muted.Render(fit(markFolded+" "+said.About+"  "+said.Text, width-2)))
		} else if said.About == "" {
			lines = append(lines, hang(t.claude.Render("subagent "), text.Head(said.Text, foldedBytes), width-2)...)
		}
	}
	if output := strings.TrimSpace(shown.Output); output != "" {
		lines = append(append(lines, ""), paint(t.muted, text.Head(output, unfoldedBytes), width-2)...)
	}
	if max(len(shown.Text), len(shown.Output)) > unfoldedBytes {
		lines = append(lines, t.wholeBy(session, e, width-2)...)
	}
	for i, bar := 0, t.faint.Render("│ "); i < len(lines); i++ {
		lines[i] = bar + lines[i]
	}
	return lines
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
	number := t.muted.Render(fit(fmt.Sprint("L", e.Line), 7))
	margin := mark
	if width >= columnsWidth {
		margin = fit(mark, columns)
	}
	switch e.Kind {
	case transcript.Compaction:
		label := " " + audit.Heading(*e.Boundary) + " "
		rule := strings.Repeat("─", max(0, (width-ansi.StringWidth(label)-1)/2))
		return append([]string{aboveRow, " " + t.faint.Render(rule) + t.warn.Render(label) + t.faint.Render(rule)}, prefixed(margin, body)...)
	case transcript.ToolCall:
		return prefixed(margin, append([]string{t.callLine(r, key.unfolded, m.session.Transcript.LaunchDir)}, body...))
	case transcript.Aside:
		return []string{margin + t.muted.Render(text.Excerpt(e.Text, width))}
	case transcript.HookOutput:
		return prefixed(margin, append([]string{t.warn.Render("the host cut the output of " + text.Excerpt(e.About, 60))}, body...))
	}
	if !rendered {
		body = wrap(text.Safe(text.Head(e.Text, draftBytes)), key.width)
		body = body[:min(len(body), foldedLines)]
	}
	if m.snap.Dropped[e.Line] || e.Abandoned {
		body = slices.Clone(body)
		for i, line := range body {
			body[i] = t.muted.Render(ansi.Strip(line))
		}
	}
	described, speaker := core.Describe(e), t.claude.Render("claude ")
	if described.From == "user" {
		speaker = t.user.Render("you    ")
	}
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
	return append(append(lines, mark+speaker+number), prefixed(strings.Repeat(" ", narrowIndent), body)...)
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
	names := text.Excerpt(strings.Join(tools, ", "), 100)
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
	return line + " " + t.muted.Render(text.Excerpt(snapshot.Relative(r.event().Call.Target, launchDir), 250))
}
