package tui

import (
	"cmp"

	tea "charm.land/bubbletea/v2"
	"golang.org/x/text/width"
)

// This file routes keys, pastes and the mouse.

// typed queues a key or a paste. Only ctrl+c passes those that wait.
func (m *Model) typed(msg tea.Msg) {
	if key, ok := msg.(tea.KeyPressMsg); ok && key.String() == "ctrl+c" {
		m.quit()
		return
	}
	m.typedAhead = append(m.typedAhead, msg)
}

// mustWait holds a key back until the screen shows what the keys before it did,
// so that fast typing does the same as slow. Moving about does not wait for an edit.
func (m *Model) mustWait(msg tea.Msg) bool {
	if m.prompt != nil {
		return m.prompt.saving
	}
	if m.jobs.busy(findJob) || m.jobs.busy(handoffJob) || m.tab == reviewTab && m.review.seeking {
		return true
	}
	b, bound := m.bindingOf(msg)
	return bound && b.actsOnSelection() && (m.edits.unseen() || m.tab == lessonsTab && m.jobs.busy(lessonsJob) ||
		m.tab == sessionsTab && !m.sessions.listed && m.jobs.busy(sessionsJob))
}

func (m *Model) handle(msg tea.Msg) {
	if m.prompt != nil {
		m.prompt.handle(m, msg)
	} else if b, bound := m.bindingOf(msg); bound {
		m.flash = flash{}
		b.run(m)
	}
}

// imeKeys are what an IME sends for keys that have no full-width form of their own.
var imeKeys = map[string]string{"あ": "a", "い": "i", "う": "u", "え": "e", "お": "o", "・": "/", " ": "space"}

func (m *Model) bindingOf(msg tea.Msg) (binding, bool) {
	if key, ok := msg.(tea.KeyPressMsg); ok {
		name := width.Fold.String(key.String())
		for _, b := range m.bindings {
			if b.matches(m, cmp.Or(imeKeys[name], name)) {
				return b, true
			}
		}
	}
	return binding{}, false
}

func (m *Model) mouse(msg tea.MouseMsg) {
	const wheelLines = 3
	at := msg.Mouse()
	_, clicked := msg.(tea.MouseClickMsg)
	clicked = clicked && at.Button == tea.MouseLeft && m.prompt == nil
	if clicked && at.Y == 0 {
		for i, label := range m.tabLabels() {
			if at.X -= len(label); at.X < 0 {
				if i > 0 {
					m.showTab(tab(i - 1))
				}
				break
			}
		}
		return
	}
	targets := m.layout()
	if m.picker != nil {
		targets = []placed{{panel: panel{list: &m.picker.list}, Rect: m.picker.rect}}
	}
	for i, p := range targets {
		switch {
		case p.hidden || !p.Holds(at.X, at.Y):
		case at.Button == tea.MouseWheelUp:
			p.list.Page(-wheelLines)
		case at.Button == tea.MouseWheelDown:
			p.list.Page(wheelLines)
		case clicked:
			m.flash = flash{}
			if m.picker == nil {
				m.focus[m.tab] = i
			}
			if at.Y > p.Y && p.list.Click(at.Y-p.Y-1) && p.list.Focused {
				m.open()
			}
		}
	}
}
