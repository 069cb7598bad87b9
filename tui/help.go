package tui

import (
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
	leave := "quit"
	if m.options.CompactText != nil {
		leave = "back"
	}
	right := hint("?", "help") + hint("q", leave)
	if len(m.active.panes()) > 1 {
		right = hint("tab", "pane") + right
	}
	room := m.width - ansi.StringWidth(right)
	left := ""
	if m.escGoesBack() {
		left = hint("esc", "results")
	} else if m.find.query != "" {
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
	type entry struct{ term, meaning string } // no term for a heading or a paragraph
	var entries []entry
	addKeys := func(heading string, keys []binding) {
		entries = append(entries, entry{meaning: theme.Title.Render(heading)})
		column := 0
		for _, b := range keys {
			column = max(column, len(b.keys)+2)
		}
		for _, b := range keys {
			entries = append(entries, entry{theme.Accent.Render(widget.Fit(b.keys, min(column, m.width/3))), b.help})
		}
		entries = append(entries, entry{})
	}
	addKeys(m.active.title(), m.active.keys())
	for _, paragraph := range m.active.help() {
		entries = append(entries, entry{meaning: paragraph}, entry{})
	}
	addKeys("Everywhere", globalKeys(m))
	draw := func(row, width int) []string {
		return widget.Hang(" "+entries[row].term, entries[row].meaning, width)
	}
	rows := widget.RowsOf(entries[:len(entries)-1], draw, func(e entry) string { return e.meaning })
	m.dialog.pick("Help", rows, nil)
}
