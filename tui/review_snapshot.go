package tui

import (
	"fmt"
	"slices"
	"strings"

	"holdfast/core/snapshot"
	"holdfast/tui/widget"
)

// A snapshotPane is the right pane of Review.
type snapshotPane struct {
	carried, raw widget.List
	showRaw      bool
	items        []snapshot.Item
	followedLine int // The transcript's cursor was on this line when the pane last followed it.
}

func (p *snapshotPane) pane(m *Model) pane {
	shown := pane{title: "Carried across /compact", list: &p.carried}
	if m.data.asOf > 0 {
		shown.title = fmt.Sprintf("Carried as of L%d", m.data.asOf)
	}
	if p.showRaw {
		shown.list = &p.raw
		shown.copy = func() { m.copyText(m.data.snapshot.Text) }
	}
	return shown
}

func (p *snapshotPane) toggleRaw() { p.showRaw = !p.showRaw }

// show takes in the loaded snapshot, and keeps the cursor on the same item.
func (p *snapshotPane) show(m *Model) {
	items := m.data.snapshot.Items
	if list := &p.carried; list.Cursor > 0 {
		was := p.items[list.Cursor]
		row := slices.IndexFunc(items, func(item snapshot.Item) bool {
			return item.Section == was.Section && item.Line == was.Line && item.Label == was.Label
		})
		if row >= 0 {
			list.Top = max(0, list.Top+row-list.Cursor)
			list.Cursor = row
		}
	}
	p.items = items
	p.carried.Set(itemList{items: items}.rows(m.theme))
	p.raw.NoCursor = true
	p.raw.Set(widget.Paragraphs(strings.Split(m.data.snapshot.Text, "\n")))
}

// selected returns the item under the cursor, if this pane has the focus.
func (p *snapshotPane) selected() (snapshot.Item, bool) {
	if p.showRaw || !p.carried.Focused || p.carried.Count == 0 {
		return snapshot.Item{}, false
	}
	return p.items[p.carried.Cursor], true
}

// follow selects the item of a line of the transcript, or else the last thing that was said before that line.
// At the transcript's end this brings the state of the work into view.
func (p *snapshotPane) follow(line int, transcriptFocused bool) {
	moved := line != p.followedLine
	p.followedLine = line
	if !moved || !transcriptFocused {
		return
	}
	nearest := 0
	for row, item := range p.items {
		if item.Line == line {
			nearest = row
			break
		}
		if item.Section == snapshot.Conversation && item.Line < line {
			nearest = row
		}
	}
	p.carried.Select(nearest)
}

// showPins scrolls to the top, where a new pin or note is, unless the user is reading this pane.
func (p *snapshotPane) showPins() {
	if !p.carried.Focused {
		p.carried.Jump(0)
	}
}
