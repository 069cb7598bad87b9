package tui

import (
	"cmp"
	"slices"

	tea "charm.land/bubbletea/v2"
	"golang.org/x/text/width"

	"holdfast/tui/widget"
)

// queueKey queues a key or a paste. Only ctrl+c and ctrl+z overtake the keys that wait.
func (m *Model) queueKey(msg tea.Msg) {
	switch keyName(msg) {
	case "ctrl+c":
		m.quitting = true
	case "ctrl+z":
		m.suspend()
	default:
		m.keyQueue = append(m.keyQueue, msg)
	}
}

// handleQueuedKey handles the next key unless it must wait, and reports whether it did.
func (m *Model) handleQueuedKey() bool {
	if len(m.keyQueue) == 0 || m.quitting || m.mustWait(keyName(m.keyQueue[0])) {
		return false
	}
	msg := m.keyQueue[0]
	m.keyQueue = m.keyQueue[1:]
	if m.dialog.prompt != nil {
		m.dialog.typeInPrompt(msg)
	} else {
		m.press(keyName(msg))
	}
	return true
}

func (m *Model) press(key string) {
	for _, b := range m.bindings() {
		if b.has(key) {
			m.flash = flash{}
			b.run()
			return
		}
	}
}

// mustWait holds a key back until the screen shows what the keys before it did, so that fast typing does the same
// as slow typing. Keys that only move about do not wait for an edit.
func (m *Model) mustWait(key string) bool {
	if m.dialog.prompt != nil {
		return m.dialog.prompt.saving || key == "enter" && m.active.loading()
	}
	if m.jobs.running(blockingJob) || m.active == m.review && m.review.seeking {
		return true
	}
	isTabKey := slices.ContainsFunc(m.active.keys(), func(b binding) bool { return b.has(key) })
	actsOnSelection := isTabKey || key == "enter" || key == "u" || key == "y"
	return actsOnSelection && (m.edits.pending() || m.active.loading())
}

// imeKeys are what a Japanese input method sends for keys that have no full-width form of their own.
var imeKeys = map[string]string{
	"あ": "a", "い": "i", "う": "u", "え": "e", "お": "o", "・": "/", "「": "[", "」": "]", " ": "space",
}

// keyName returns the name that bindings use for a key, or "" for a paste.
func keyName(msg tea.Msg) string {
	key, ok := msg.(tea.KeyPressMsg)
	if !ok {
		return ""
	}
	name := width.Fold.String(key.String())
	return cmp.Or(imeKeys[name], name)
}

// linesPerNotch is how far one notch of the wheel scrolls.
const linesPerNotch = 3

func (m *Model) handleMouse(msg tea.MouseMsg) {
	at := msg.Mouse()
	_, isClick := msg.(tea.MouseClickMsg)
	isClick = isClick && at.Button == tea.MouseLeft && m.dialog.prompt == nil
	if isClick && at.Y == 0 {
		if t := newHeader(m).tabAt(at.X); t != nil {
			m.showTab(t)
		}
		return
	}
	if m.showsMap() && isClick && at.Y == m.height-3 && m.dialog.picker == nil {
		m.review.goToLine(m.review.sessionMap.lineAt(at.X))
		return
	}
	targets := m.layout()
	if picker := m.dialog.picker; picker != nil {
		targets = []placedPane{{pane: pane{list: &picker.List}, Rect: picker.Rect}}
	}
	for i, p := range targets {
		if p.hidden || !p.Contains(at.X, at.Y) {
			continue
		}
		switch {
		case at.Button == tea.MouseWheelUp:
			p.list.Page(-linesPerNotch)
		case at.Button == tea.MouseWheelDown:
			p.list.Page(linesPerNotch)
		case isClick:
			m.clickPane(i, p.list, at.Y-p.Y-1)
		}
	}
}

// clickPane focuses a pane and selects the row on one of its lines. A click on the selected row is like enter.
func (m *Model) clickPane(index int, list *widget.List, line int) {
	m.flash = flash{}
	if m.dialog.picker == nil {
		m.active.base().focus = index
	}
	again := list.Click(line)
	if again && list.Focused {
		m.queueKey(tea.KeyPressMsg{Code: tea.KeyEnter})
	}
}
