package tui

import (
	"fmt"
	"slices"
	"strings"
)

// A binding gives a key its action, its hint, its line in the help and its row in docs/keys.md.
type binding struct {
	keys string // names, separated by spaces
	hint string // for the bottom line; empty for a key that is only in the help
	help string
	run  func()
}

func (b binding) has(key string) bool { return slices.Contains(strings.Fields(b.keys), key) }

// bindings returns the keys that work now. An earlier binding wins over a later one.
func (m *Model) bindings() []binding {
	if m.dialog.picker != nil {
		return append([]binding{{"enter", "", "", m.dialog.choose}}, globalKeys(m)...)
	}
	return slices.Concat(m.active.keys(), globalKeys(m))
}

// globalKeys returns the keys that work in every tab.
func globalKeys(m *Model) []binding {
	tab := m.active.base()
	list := m.focusedPane().list
	zoomHint := hintIf(len(m.active.panes()) > 1, "zoom")
	keys := []binding{
		{"tab shift+tab", "", "go to the other pane", func() { tab.focus = 1 - tab.focus }},
		{"z", zoomHint, "give this pane the whole window, or share it again", func() { tab.zoomed = !tab.zoomed }},
		{"/", "find", "find text in this pane", m.find.ask},
		{"n", "", "go to the next match; in the transcript, to an older one", func() { m.find.next(1) }},
		{"N", "", "go to the previous match", func() { m.find.next(-1) }},
		{"y", "", "copy the selection to the clipboard", m.copySelection},
		{"u", "undo", "undo the last edit", m.edits.undo},
		{"j down", "", "move down", func() { list.Step(1) }},
		{"k up", "", "move up", func() { list.Step(-1) }},
		{"J", "", "scroll the other pane down", func() { scrollOtherPane(m, linesPerNotch) }},
		{"K", "", "scroll the other pane up", func() { scrollOtherPane(m, -linesPerNotch) }},
		{"h left", "", "go to the first pane", func() { tab.focus = 0 }},
		{"l right", "", "go to the second pane", func() { tab.focus = 1 }},
		{"space pgdown ctrl+d", "", "move a page down", func() { list.Page(list.Height - 1) }},
		{"b pgup ctrl+u", "", "move a page up", func() { list.Page(1 - list.Height) }},
		{"g home", "", "go to the start", func() { list.Jump(0) }},
		{"G end", "", "go to the end, and follow a live session", func() { list.AtEnd = true }},
	}
	for i, t := range m.tabs {
		keys = append(keys, binding{fmt.Sprint(i + 1), "", "show " + t.title(), func() { m.showTab(t) }})
	}
	return append(keys,
		binding{"?", "", "show or hide this help", func() { toggleHelp(m) }},
		binding{"esc", "", "close, cancel or go back one step", m.cancel},
		binding{"ctrl+z", "", "suspend, until you type fg in the shell", m.suspend},
		binding{"q ctrl+c", "", "quit", func() { m.quitting = true }},
	)
}

func scrollOtherPane(m *Model, lines int) {
	for _, p := range m.active.panes() {
		if !p.list.Focused {
			p.list.Page(lines)
		}
	}
}

// cancel takes back one step: it closes the picker, returns to a search's matches, clears the found text,
// ends the zoom or leaves a mode.
func (m *Model) cancel() {
	switch {
	case m.dialog.picker != nil && m.dialog.picker.back != nil:
		m.dialog.picker.back()
	case m.dialog.picker != nil:
		m.dialog.close()
	case m.escGoesBack():
		m.showTab(m.cameFrom)
	case m.find.query != "":
		m.find.set("")
	case m.active.base().zoomed:
		m.active.base().zoomed = false
	default:
		m.active.cancel()
	}
}

// hintIf returns a key's hint only while the key is of use.
func hintIf(useful bool, hint string) string {
	if useful {
		return hint
	}
	return ""
}
