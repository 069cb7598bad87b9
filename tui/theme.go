package tui

import (
	"strings"

	"charm.land/lipgloss/v2"
)

// Marks stand in aligned columns, so each has one width in every locale.
const (
	markCursor  = "▐"
	markResting = "╎" // the cursor of a pane without the focus, which must differ also without colour
	markCarried = "✓"
	markPinned  = "✦"
	markDropped = "✗"
	markFolded  = "▸"
	markOpen    = "▾"
)

// A theme is every style. Plain text keeps the terminal's own colour.
type theme struct {
	accentHex, codeHex, mutedHex string

	plain, bold, muted, faint, accent, title, badge, match lipgloss.Style
	user, claude, good, warn, bad                          lipgloss.Style
}

func newTheme(dark bool) theme {
	pick := func(onLight, onDark string) string {
		if dark {
			return onDark
		}
		return onLight
	}
	colour := func(hex string) lipgloss.Style { return lipgloss.NewStyle().Foreground(lipgloss.Color(hex)) }
	t := theme{accentHex: pick("#6639BA", "#B39DFF"), codeHex: pick("#0550AE", "#8AB8F5"), mutedHex: pick("#636C76", "#8D93A3")}
	t.bold, t.muted, t.faint, t.accent = lipgloss.NewStyle().Bold(true), colour(t.mutedHex), colour(pick("#B6BCC6", "#474C5C")), colour(t.accentHex)
	t.user, t.claude = colour(pick("#06727F", "#5AD4E0")).Bold(true), colour(pick("#B24A12", "#F0A878"))
	t.good, t.warn, t.bad = colour(pick("#1A7F37", "#7ED896")), colour(pick("#8A5C00", "#EBCB6B")), colour(pick("#C4222E", "#FF7B86"))
	t.title = t.accent.Bold(true)
	t.badge, t.match = t.title.Reverse(true), t.warn.Reverse(true)
	return t
}

// meter draws used out of limit, in the colour of a warning once it is over.
func (t theme) meter(used, limit, width int) string {
	limit = max(1, limit)
	filled, style := min(width, (used*width+limit-1)/limit), t.accent
	if used > limit {
		style = t.bad
	}
	return style.Render(strings.Repeat("▰", filled)) + t.faint.Render(strings.Repeat("▱", width-filled))
}
