package tui

import (
	"fmt"

	"github.com/charmbracelet/x/ansi"

	"holdfast/core/claude/transcript"
	"holdfast/core/session"
	"holdfast/core/text"
	"holdfast/tui/widget"
)

func (t *reviewTab) status() (left, right string) {
	if t.m.data.session == nil || t.m.data.ranking {
		return "", ""
	}
	left, right = t.reason(), t.meter()
	// In Left out, the reason is what the user came for.
	if t.snapshot.view == leftOutView && t.focus == 1 && ansi.StringWidth(left+right)+3 > t.m.width {
		right = ""
	}
	return left, right
}

// reason says why the selected line is carried, or why it is not.
func (t *reviewTab) reason() string {
	theme, data := t.m.theme, &t.m.data
	carried := theme.Good.Render("carried: ")
	notCarried := theme.Muted.Render("not carried: ")
	if first, last := t.transcript.selectedLines(); first > 0 {
		lines := session.Receipt{First: first, Last: last}.Lines()
		return theme.Title.Render(lines) + " is selected. Move to extend it; esc cancels."
	}
	if item, ok := t.snapshot.selected(); ok {
		switch {
		case t.snapshot.view == leftOutView && data.snapshot.Reasons[item.Line] != "":
			return theme.Muted.Render("this part is left out: ") + item.Reason
		case t.snapshot.view == leftOutView:
			return theme.Muted.Render("left out: ") + item.Reason
		case item.Mark != nil && len(data.snapshot.Warnings) > 0:
			return theme.Warn.Render(data.snapshot.Warnings[0])
		}
		return carried + item.Reason
	}
	r, ok := t.transcript.selected()
	if !ok || t.focus != 0 {
		return ""
	}
	for _, e := range r.events {
		if isCarried, why := data.snapshot.Why(e); isCarried {
			return carried + why
		}
	}
	e := r.event()
	switch {
	case e.Kind == transcript.HookOutput && !e.Cut:
		return theme.Accent.Render("reminder: ") + "holdfast gave this to Claude here"
	case e.Kind == transcript.Compaction:
		return "Press enter for the summary, or 6 for what it lost."
	case data.asOf > 0 && e.Line > data.asOf:
		return notCarried + fmt.Sprintf("it comes after L%d", data.asOf)
	}
	_, why := data.snapshot.Why(e)
	return notCarried + why
}

// meter shows how full the snapshot is, by whichever of its two limits is nearer.
func (t *reviewTab) meter() string {
	m, snap := t.m, t.m.data.snapshot
	used, limit := snap.Units, snap.Budget
	unit := "characters"
	tokens := text.Tokens(snap.Text)
	if tokens*limit > used*snap.TokenLimit() {
		used, limit = tokens, snap.TokenLimit()
		unit = "tokens"
	}
	figures := text.Number(used) + " / " + text.Number(limit)
	switch {
	case m.width < minSideBySideWidth:
		figures = ""
	case m.width >= wideMapWidth || unit == "tokens":
		figures += " " + unit
	}
	count := "nothing"
	if len(m.data.leftOut) > 0 {
		count = text.Number(len(m.data.leftOut))
	}
	figures = widget.Dotted(figures, count+" left out")
	return m.theme.Meter(used, limit, min(10, m.width/12)) + " " + m.theme.Muted.Render(figures)
}
