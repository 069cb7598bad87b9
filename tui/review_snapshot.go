package tui

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"holdfast/core/snapshot"
	"holdfast/core/text"
	"holdfast/tui/widget"
)

// A snapshotPane is the right pane of Review. It has three views of the snapshot.
type snapshotPane struct {
	view             snapshotView
	carried, leftOut itemView
	raw              widget.List
	rawLines         []string

	pushedOut map[int]bool // lines that lost something to the last pin
	rescued   int          // the line last pinned since Left out was opened
}

type snapshotView int

const (
	carriedView snapshotView = iota
	leftOutView
	rawView
)

// An itemView is a list of a snapshot's items.
type itemView struct {
	list  widget.List
	items []snapshot.Item
}

// set replaces the items, and keeps the cursor on the same item unless it is at the top.
func (v *itemView) set(items []snapshot.Item, rows widget.Rows) {
	if list := &v.list; list.Cursor > 0 {
		was := v.items[list.Cursor]
		same := func(item snapshot.Item) bool {
			return item.Section == was.Section && item.Line == was.Line && item.Label == was.Label &&
				item.Sentence == was.Sentence
		}
		row := slices.IndexFunc(items, same)
		// A long message goes on in several items, which differ only in their text.
		for next := row + 1; row >= 0 && next < len(items) && same(items[next]); next++ {
			if items[next].Text == was.Text {
				row = next
			}
		}
		if row >= 0 {
			list.Top = max(0, list.Top+row-list.Cursor)
			list.Cursor = row
		}
	}
	v.items = items
	v.list.Set(rows)
}

// current returns nil in the raw view.
func (p *snapshotPane) current() *itemView {
	switch p.view {
	case carriedView:
		return &p.carried
	case leftOutView:
		return &p.leftOut
	}
	return nil
}

func (p *snapshotPane) toggle(view snapshotView) {
	if p.view == view {
		view = carriedView
	}
	p.view = view
}

func (p *snapshotPane) pane(m *Model) pane {
	when := ""
	if m.data.asOf > 0 {
		when = fmt.Sprintf(" as of L%d", m.data.asOf)
	}
	switch p.view {
	case leftOutView:
		order := " · nearest misses first"
		if items := p.leftOut.items; len(items) > 0 && items[0].ByUser() {
			order = " · your words first"
		}
		return pane{title: "Left out" + when + order, list: &p.leftOut.list}
	case rawView:
		copyAll := func() { m.copyText(m.data.snapshot.Text) }
		return pane{title: "The exact text" + when, list: &p.raw, copy: copyAll}
	}
	return pane{title: "Carried" + cmp.Or(when, " across /compact"), list: &p.carried.list}
}

// show takes in the loaded snapshot.
func (p *snapshotPane) show(m *Model) {
	snap := m.data.snapshot
	p.carried.list.Empty = "Nothing would be carried yet."
	if m.data.ranking {
		p.carried.list.Empty = "Working out what would be carried…"
	}
	var items []listItem
	for _, item := range snap.Items {
		items = append(items, fromSnapshot(item))
	}
	p.carried.set(snap.Items, itemRows(m.theme, items))
	p.raw.NoCursor = true
	p.rawLines = strings.Split(snap.Text, "\n")
	p.raw.Set(widget.Paragraphs(p.rawLines))
	p.showLeftOut(m)
}

// showLeftOut prepares a row only when it comes into view, since a long session leaves out a lot.
func (p *snapshotPane) showLeftOut(m *Model) {
	snap, items, theme, pushedOut := m.data.snapshot, m.data.leftOut, m.theme, p.pushedOut
	itemAt := func(row int) listItem {
		item := items[row]
		shown := fromSnapshot(item).under("")
		shown.maxLines = 2
		switch {
		case snap.Dropped[item.Line]:
			shown.mark = theme.Bad.Render(droppedMark) + " "
		case item.ByUser():
			shown.mark = theme.User.Render(ownWordsMark) + " "
		default:
			shown.mark = "  "
		}
		if pushedOut[shown.line] {
			shown.label = widget.Dotted("pushed out", shown.label)
		}
		return shown
	}
	p.leftOut.list.Empty = "Nothing is left out."
	p.leftOut.set(items, lazyItemRows(theme, len(items), m.data.session.Conversation.Lines, itemAt))
}

// selected returns the item under the cursor, if this pane has the focus.
func (p *snapshotPane) selected() (snapshot.Item, bool) {
	v := p.current()
	if v == nil || !v.list.Focused {
		return snapshot.Item{}, false
	}
	return p.atCursor(), v.list.Count > 0
}

// atCursor returns the item under the cursor, with or without the focus. It is empty if there is none.
func (p *snapshotPane) atCursor() snapshot.Item {
	if v := p.current(); v != nil && v.list.Count > 0 {
		return v.items[v.list.Cursor]
	}
	return snapshot.Item{}
}

// partAtCursor returns the sentence at which the selected item starts, unless that is simply its message's start.
func (p *snapshotPane) partAtCursor() string {
	item, v := p.atCursor(), p.current()
	continues := v.list.Cursor > 0 && v.items[v.list.Cursor-1].Line == item.Line
	if continues && len(item.Quotes) > 0 {
		return item.Quotes[0]
	}
	return item.Sentence
}

// follow selects the item of a line of the transcript. If the line is not carried, the carried view selects the
// last thing said before it. At the transcript's end this brings the state of the work into view.
func (p *snapshotPane) follow(line int) {
	onLine := func(item snapshot.Item) bool { return item.Line == line }
	if row := slices.IndexFunc(p.leftOut.items, onLine); row >= 0 && p.view == leftOutView {
		p.leftOut.list.Select(row)
	}
	row := slices.IndexFunc(p.carried.items, onLine)
	for i := len(p.carried.items) - 1; i >= 0 && row < 0; i-- {
		if item := p.carried.items[i]; item.Section == snapshot.Conversation && item.Line < line {
			row = i
		}
	}
	p.carried.list.Select(max(0, row))
	if p.view == rawView && row >= 0 {
		firstLine, _, _ := strings.Cut(p.carried.items[row].String(), "\n")
		p.raw.Jump(slices.Index(p.rawLines, firstLine) - p.raw.Height/4)
	}
}

// showPins scrolls to where a new pin or note is, unless the user is reading the list.
func (p *snapshotPane) showPins() {
	if !p.carried.list.Focused {
		p.carried.list.Jump(max(0, slices.IndexFunc(p.carried.items, func(item snapshot.Item) bool {
			return item.Section == snapshot.Pinned
		})))
	}
}

// describePushedOut says in about width characters what a pin has pushed out.
func describePushedOut(items []snapshot.Item, width int) string {
	first := items[max(0, slices.IndexFunc(items, snapshot.Item.ByUser))] // the user's words matter most
	lead, more := fmt.Sprintf("That pushed out L%d", first.Line), ""
	if len(items) > 1 {
		more = " and " + text.Number(len(items)-1) + " more"
	}
	excerpt := ansi.Truncate(widget.Unmark(first.Text), max(12, width-len(lead+more)-4), text.Ellipsis)
	return lead + " “" + excerpt + "”" + more + "."
}
