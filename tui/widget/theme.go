package widget

import (
	"strings"

	"charm.land/lipgloss/v2"
)

// Marks stand in aligned columns, so each has one width in every locale.
const (
	MarkCursor  = "▐"
	markResting = "╎" // the cursor of a pane without the focus, which must differ also without colour
	MarkCarried = "✓"
	MarkPinned  = "✦"
	MarkDropped = "✗"
	MarkFolded  = "▸"
	MarkOpen    = "▾"
)

// A theme is every style. Plain text keeps the terminal's own colour.
type Theme struct {
	AccentHex, CodeHex, mutedHex string

	Plain, Bold, Muted, Faint, Accent, Title, Badge, Match lipgloss.Style
	User, Claude, Good, Warn, Bad                          lipgloss.Style
}

func NewTheme(dark bool) Theme {
	pick := func(onLight, onDark string) string {
		if dark {
			return onDark
		}
		return onLight
	}
	colour := func(hex string) lipgloss.Style { return lipgloss.NewStyle().Foreground(lipgloss.Color(hex)) }
	t := Theme{AccentHex: pick("#6639BA", "#B39DFF"), CodeHex: pick("#0550AE", "#8AB8F5"), mutedHex: pick("#636C76", "#8D93A3")}
	t.Bold, t.Muted, t.Faint, t.Accent = lipgloss.NewStyle().Bold(true), colour(t.mutedHex), colour(pick("#B6BCC6", "#474C5C")), colour(t.AccentHex)
	t.User, t.Claude = colour(pick("#06727F", "#5AD4E0")).Bold(true), colour(pick("#B24A12", "#F0A878"))
	t.Good, t.Warn, t.Bad = colour(pick("#1A7F37", "#7ED896")), colour(pick("#8A5C00", "#EBCB6B")), colour(pick("#C4222E", "#FF7B86"))
	t.Title = t.Accent.Bold(true)
	t.Badge, t.Match = t.Title.Reverse(true), t.Warn.Reverse(true)
	return t
}

// meter draws used out of limit, in the colour of a warning once it is over.
func (t Theme) Meter(used, limit, width int) string {
	limit = max(1, limit)
	filled, style := min(width, (used*width+limit-1)/limit), t.Accent
	if used > limit {
		style = t.Bad
	}
	return style.Render(strings.Repeat("▰", filled)) + t.Faint.Render(strings.Repeat("▱", width-filled))
}
