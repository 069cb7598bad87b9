package tui

import (
	"slices"
	"strings"

	"holdfast/core/snapshot"
)

// This file is the snapshot beside the transcript.

func (p *reviewPane) showCarried(m *Model) {
	items := m.snap.Items
	if p.carried.cursor > 0 {
		was := p.items[p.carried.cursor]
		if at := slices.IndexFunc(items, func(i snapshot.Item) bool {
			return i.Section == was.Section && i.Line == was.Line && i.Label == was.Label
		}); at >= 0 {
			p.carried.top, p.carried.cursor = max(0, p.carried.top+at-p.carried.cursor), at
		}
	}
	p.items = items
	p.carried.set(m.itemSource(items, nil))
	p.raw.noCursor = true
	p.raw.set(paragraphs(strings.Split(m.snap.Text, "\n")))
}

// keepAbreast moves the snapshot along with the transcript's cursor: to that line's item, or the last thing said before it.
// At the transcript's end that brings the state of the work into view.
func (p *reviewPane) keepAbreast() {
	if p.transcript.count == 0 {
		return
	}
	line := p.rows[p.transcript.cursor].event().Line
	moved := line != p.abreast
	if p.abreast = line; !moved || !p.transcript.focused {
		return
	}
	at := slices.IndexFunc(p.items, func(item snapshot.Item) bool { return item.Line == line })
	for i := len(p.items) - 1; at < 0 && i >= 0; i-- {
		if i == 0 || p.items[i].Section == snapshot.Conversation && p.items[i].Line < line {
			at = i
		}
	}
	if l := &p.carried; at > l.top && at < l.last() {
		l.cursor = at
	} else {
		l.jump(at)
	}
}

// showPin scrolls the snapshot to where a new pin or note has landed.
func showPin(m *Model) {
	if m.focused() != &m.review.carried {
		m.review.carried.jump(0)
	}
}
