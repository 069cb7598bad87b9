package tui

import (
	"slices"
	"strings"

	"holdfast/core/snapshot"
	"holdfast/tui/widget"
)

// This file is the snapshot beside the transcript.

func (p *reviewPane) showCarried(m *Model) {
	items := m.snap.Items
	if p.carried.Cursor > 0 {
		was := p.items[p.carried.Cursor]
		if at := slices.IndexFunc(items, func(i snapshot.Item) bool {
			return i.Section == was.Section && i.Line == was.Line && i.Label == was.Label
		}); at >= 0 {
			p.carried.Top, p.carried.Cursor = max(0, p.carried.Top+at-p.carried.Cursor), at
		}
	}
	p.items = items
	p.carried.Set(m.itemSource(items, nil))
	p.raw.NoCursor = true
	p.raw.Set(widget.Paragraphs(strings.Split(m.snap.Text, "\n")))
}

// keepAbreast moves the snapshot along with the transcript's cursor: to that line's item, or the last thing said before it.
// At the transcript's end that brings the state of the work into view.
func (p *reviewPane) keepAbreast() {
	if p.transcript.Count == 0 {
		return
	}
	line := p.rows[p.transcript.Cursor].event().Line
	moved := line != p.abreast
	if p.abreast = line; !moved || !p.transcript.Focused {
		return
	}
	at := slices.IndexFunc(p.items, func(item snapshot.Item) bool { return item.Line == line })
	for i := len(p.items) - 1; at < 0 && i >= 0; i-- {
		if i == 0 || p.items[i].Section == snapshot.Conversation && p.items[i].Line < line {
			at = i
		}
	}
	if l := &p.carried; at > l.Top && at < l.Last() {
		l.Cursor = at
	} else {
		l.Jump(at)
	}
}

// showPin scrolls the snapshot to where a new pin or note has landed.
func showPin(m *Model) {
	if m.focused() != &m.review.carried {
		m.review.carried.Jump(0)
	}
}
