// Package widget holds the parts that the terminal UI is drawn with: a scrolling list, a text box, a pop-up, line
// wrapping, Markdown and the theme. It knows nothing about sessions or lessons.
//
// Start with List. Widgets draw to a slice of styled lines. They do not mask secrets or remove control sequences,
// so callers must do that first.
package widget

import "charm.land/lipgloss/v2"

// These marks stand in aligned columns, so each is one cell wide in every locale.
const (
	CursorMark     = "▐"
	IdleCursorMark = "╎" // in a pane without the focus; differs without colour too
	FoldedMark     = "▸"
	UnfoldedMark   = "▾"
)

// A Theme holds every style. It is never changed, so any goroutine may use it.
type Theme struct {
	Plain, Bold, Muted, Faint, Code       lipgloss.Style // Plain and Bold keep the terminal's own colour.
	Accent, Title, Badge, Match, Selected lipgloss.Style
	User, Assistant                       lipgloss.Style
	Good, Warn, Bad                       lipgloss.Style

	accentHex, codeHex, mutedHex string // Glamour takes colours as text.
}

// NewTheme returns the theme for a dark or a light background.
func NewTheme(dark bool) *Theme {
	pick := func(onLight, onDark string) string {
		if dark {
			return onDark
		}
		return onLight
	}
	colour := func(hex string) lipgloss.Style { return lipgloss.NewStyle().Foreground(lipgloss.Color(hex)) }
	t := &Theme{
		accentHex: pick("#6639BA", "#B39DFF"),
		codeHex:   pick("#0550AE", "#8AB8F5"),
		mutedHex:  pick("#636C76", "#8D93A3"),
		Bold:      lipgloss.NewStyle().Bold(true),
		Faint:     colour(pick("#B6BCC6", "#474C5C")),
		User:      colour(pick("#06727F", "#5AD4E0")).Bold(true),
		Assistant: colour(pick("#B24A12", "#F0A878")),
		Good:      colour(pick("#1A7F37", "#7ED896")),
		Warn:      colour(pick("#8A5C00", "#EBCB6B")),
		Bad:       colour(pick("#C4222E", "#FF7B86")),
	}
	t.Accent = colour(t.accentHex)
	t.Code = colour(t.codeHex)
	t.Muted = colour(t.mutedHex)
	t.Title = t.Accent.Bold(true)
	t.Badge = t.Title.Reverse(true)
	t.Match = t.Warn.Reverse(true)
	t.Selected = t.Accent.Underline(true)
	return t
}
