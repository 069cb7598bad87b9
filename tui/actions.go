package tui

import (
	"fmt"
	"os/exec"

	tea "charm.land/bubbletea/v2"

	"holdfast/core/redact"
	"holdfast/core/text"
)

// This file is what the keys do that work in every tab.

func (m *Model) open() {
	if p := m.picker; p == nil {
		m.pane().open(m)
	} else if m.picker = nil; p.choose != nil && p.list.Count > 0 {
		p.choose(m, p.list.Cursor)
	}
}

func (m *Model) switchPanel() { m.focus[m.tab] = 1 - m.focus[m.tab] }

func (m *Model) back() {
	switch {
	case m.picker != nil:
		m.picker = nil
	case m.tab == sessionsTab && m.sessions.search.Text != "":
		m.sessions.startSearch(m, "")
	case m.query != "":
		m.query = ""
	case m.asOf > 0:
		m.toggleAsOf()
	}
}

// hand gives the terminal to another program, and reloads when it is back.
func (m *Model) hand(what string, command *exec.Cmd) {
	m.jobs.run(m.exec(command, func(err error) tea.Msg {
		return finished(func(m *Model) {
			if err != nil {
				m.fail(fmt.Errorf("%s: %w", what, err))
			}
			m.reload()
		})
	}))
}

func (m *Model) quit() { m.quitting = true }

func (m *Model) copySelected() {
	const most = 64 << 10 // terminals refuse much more
	l := m.focused()
	if l.Count == 0 {
		m.refuse("There is nothing here to copy.")
		return
	}
	copied := l.Text(l.Cursor)
	if m.tab == briefTab && m.picker == nil {
		copied = m.brief.text
	} else if l == &m.review.raw {
		copied = m.snap.Text
	}
	copied = redact.Safe(redact.Head(copied, most))
	m.jobs.run(tea.SetClipboard(copied))
	m.say("Copied " + text.Count(text.Units(copied), "character") + ".")
}
