package tui

import (
	tea "charm.land/bubbletea/v2"

	"holdfast/core/conversation/redact"
	"holdfast/core/text"
)

// maxClipboardBytes is about the most that terminals accept.
const maxClipboardBytes = 64 << 10

func (m *Model) copySelection() {
	p := m.focusedPane()
	switch {
	case p.list.Count == 0:
		m.flash.warn("There is nothing here to copy.")
	case p.copy != nil:
		p.copy()
	default:
		m.copyText(p.list.Text(p.list.Cursor))
	}
}

func (m *Model) copyText(whole string) {
	copied := redact.Safe(redact.Head(whole, maxClipboardBytes)) // may be a lesson, as the file has it
	m.jobs.run(tea.SetClipboard(copied))
	size := text.Count(text.Units(copied), "character")
	if len(whole) > maxClipboardBytes {
		m.flash.warn("Copied only the first " + size + ": terminals accept no more.")
	} else {
		m.flash.say("Copied " + size + ".")
	}
}
