package tui

import (
	"fmt"
	"strings"

	"github.com/charmbracelet/x/ansi"
)

// hints is the bottom line: as many of the keys that work now as fit.
func (m *Model) hints() string {
	hint := func(key, does string) string {
		return " " + m.theme.accent.Render(key) + " " + m.theme.muted.Render(does) + " "
	}
	switch {
	case m.prompt != nil && m.prompt.multiline:
		return fit(hint("enter", m.prompt.verb)+hint("ctrl+j", "new line")+hint("esc", "cancel"), m.width)
	case m.prompt != nil:
		return fit(hint("enter", m.prompt.verb)+hint("esc", "cancel"), m.width)
	case m.picker != nil && m.picker.choose != nil:
		return fit(hint("j k", "move")+hint("enter", "choose")+hint("esc", "cancel"), m.width)
	case m.picker != nil:
		return fit(hint("j k", "scroll")+hint("esc", "close"), m.width)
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
	return fit(line, m.width-ansi.StringWidth(last)) + last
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
	legend := fmt.Sprintf(" %s carried   %s pinned   %s dropped", t.good.Render(markCarried), t.title.Render(markPinned), t.bad.Render(markDropped))
	m.picker = &picker{title: "Keys", list: list{noCursor: true}}
	m.picker.list.set(sourceOf(rows, func(row, width int) []string {
		lines := hang(t.accent.Render(fit(" "+rows[row].keys, min(22, width/2))), rows[row].about, width)
		if row == 0 {
			return append([]string{legend, "", t.bold.Render(" " + tabNames[m.tab])}, lines...)
		} else if rows[row].tab != rows[row-1].tab {
			return append([]string{"", t.bold.Render(" Everywhere")}, lines...)
		}
		return lines
	}, func(b binding) string { return b.about }))
}
