package tui

import (
	"fmt"
	"strings"

	"holdfast/tui/widget"

	"github.com/charmbracelet/x/ansi"
)

// hints is the bottom line: as many of the keys that work now as fit.
func (m *Model) hints() string {
	hint := func(key, does string) string {
		return " " + m.theme.Accent.Render(key) + " " + m.theme.Muted.Render(does) + " "
	}
	switch {
	case m.prompt != nil && m.prompt.multiline:
		return widget.Fit(hint("enter", m.prompt.verb)+hint("ctrl+j", "new line")+hint("esc", "cancel"), m.width)
	case m.prompt != nil:
		return widget.Fit(hint("enter", m.prompt.verb)+hint("esc", "cancel"), m.width)
	case m.picker != nil && m.picker.choose != nil:
		return widget.Fit(hint("j k", "move")+hint("enter", "choose")+hint("esc", "cancel"), m.width)
	case m.picker != nil:
		return widget.Fit(hint("j k", "scroll")+hint("esc", "close"), m.width)
	}
	line, last, seen := "", hint("?", "help")+hint("q", "quit"), map[string]bool{}
	if len(m.pane().panels(m)) > 1 {
		last = hint("tab", "pane") + last
	}
	if m.query != "" && m.tab != sessionsTab {
		line = hint("n N", "matches") + hint("esc", "clear")
	}
	for _, b := range m.bindings {
		key, _, _ := strings.Cut(b.keys, " ")
		if b.hint == "" || seen[key] || !b.matches(m, key) {
			continue
		}
		if seen[key] = true; ansi.StringWidth(line+hint(key, b.hint)+last) <= m.width {
			line += hint(key, b.hint)
		}
	}
	return widget.Fit(line, m.width-ansi.StringWidth(last)) + last
}

func (m *Model) toggleHelp() {
	if m.picker != nil {
		m.picker = nil
		return
	}
	t := m.theme
	var rows []binding
	for _, b := range m.bindings {
		if b.tab == m.tab || b.tab == everywhere {
			rows = append(rows, b)
		}
	}
	legend := fmt.Sprintf(" %s carried   %s pinned   %s dropped", t.Good.Render(widget.MarkCarried), t.Title.Render(widget.MarkPinned), t.Bad.Render(widget.MarkDropped))
	m.picker = &picker{title: "Keys", list: widget.List{NoCursor: true}}
	m.picker.list.Set(widget.SourceOf(rows, func(row, width int) []string {
		lines := widget.Hang(t.Accent.Render(widget.Fit(" "+rows[row].keys, min(22, width/2))), rows[row].about, width)
		if row == 0 {
			return append([]string{legend, "", t.Bold.Render(" " + tabNames[m.tab])}, lines...)
		} else if rows[row].tab != rows[row-1].tab {
			return append([]string{"", t.Bold.Render(" Everywhere")}, lines...)
		}
		return lines
	}, func(b binding) string { return b.about }))
}
