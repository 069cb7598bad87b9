package tui

import (
	"fmt"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"holdfast/tui/widget"
)

// hintLine returns the bottom line: as many of the keys that work now as fit.
func hintLine(m *Model) string {
	hint := func(key, action string) string {
		return " " + m.theme.Accent.Render(key) + " " + m.theme.Muted.Render(action) + " "
	}
	prompt, picker := m.dialog.prompt, m.dialog.picker
	switch {
	case prompt != nil && prompt.multiline:
		return widget.Fit(hint("enter", prompt.verb)+hint("ctrl+j", "new line")+hint("esc", "cancel"), m.width)
	case prompt != nil:
		return widget.Fit(hint("enter", prompt.verb)+hint("esc", "cancel"), m.width)
	case picker != nil && picker.onChoose != nil:
		return widget.Fit(hint("j k", "move")+hint("enter", "choose")+hint("esc", "cancel"), m.width)
	case picker != nil:
		return widget.Fit(hint("j k", "scroll")+hint("esc", "close"), m.width)
	}
	right := hint("?", "help") + hint("q", "quit")
	if len(m.active.panes()) > 1 {
		right = hint("tab", "pane") + right
	}
	room := m.width - ansi.StringWidth(right)
	left := ""
	if m.find.query != "" {
		left = hint("n N", "matches") + hint("esc", "clear")
	}
	seen := map[string]bool{}
	for _, b := range m.bindings() {
		key, _, _ := strings.Cut(b.keys, " ")
		if b.hint != "" && !seen[key] && ansi.StringWidth(left+hint(key, b.hint)) <= room {
			left += hint(key, b.hint)
		}
		seen[key] = true
	}
	return widget.Fit(left, room) + right
}

func toggleHelp(m *Model) {
	if m.dialog.picker != nil {
		m.dialog.close()
		return
	}
	theme := m.theme
	own := m.active.keys()
	all := m.bindings()
	legend := fmt.Sprintf(" %s carried   %s pinned   %s dropped",
		theme.Good.Render(carriedMark), theme.Title.Render(pinnedMark), theme.Bad.Render(droppedMark))
	draw := func(row, width int) (lines []string) {
		if row == 0 {
			lines = []string{legend, "", theme.Bold.Render(" " + m.active.title())}
		} else if row == len(own) {
			lines = []string{"", theme.Bold.Render(" Everywhere")}
		}
		keys := theme.Accent.Render(widget.Fit(" "+all[row].keys, min(22, width/2)))
		return append(lines, widget.Hang(keys, all[row].help, width)...)
	}
	m.dialog.pick("Keys", widget.RowsOf(all, draw, func(b binding) string { return b.help }), nil)
}
