package tui

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"holdfast/core/snapshot"
	"holdfast/core/text"
	"holdfast/core/transcript"
	"holdfast/tui/widget"
)

const leftOutJob jobName = "left out"

// A snapshotPane is the right pane of Review. It has three views of the snapshot.
type snapshotPane struct {
	view             snapshotView
	carried, leftOut itemView
	raw              widget.List

	leftOutOf *snapshot.Snapshot // The list of what is left out was requested for this snapshot.
	pushedOut map[int]bool       // The last pin pushed something of these lines out.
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
		row := slices.IndexFunc(items, func(item snapshot.Item) bool {
			return item.Section == was.Section && item.Line == was.Line && item.Label == was.Label &&
				item.Sentence == was.Sentence
		})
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
		return pane{title: "Left out" + when + " · nearest misses first", list: &p.leftOut.list}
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
	p.carried.set(snap.Items, itemRows(m.theme, fromSnapshotItems(snap.Items)))
	p.raw.NoCursor = true
	p.raw.Set(widget.Paragraphs(strings.Split(snap.Text, "\n")))
	p.leftOutOf = nil
}

// loadLeftOut lists what is left out, but only while that view is shown, since a long session leaves out a lot.
func (p *snapshotPane) loadLeftOut(m *Model) {
	snap, theme, pushedOut := m.data.snapshot, m.theme, p.pushedOut
	if p.view != leftOutView || snap == nil || snap == p.leftOutOf {
		return
	}
	p.leftOutOf = snap
	spaced := m.height >= minSpacedHeight
	m.jobs.start(leftOutJob, func() result {
		items := snap.LeftOutItems()
		shown := make([]listItem, len(items))
		for i, item := range items {
			shown[i] = leftOutItem(theme, snap, item)
			shown[i].spaced = spaced
			if pushedOut[item.Line] {
				shown[i].note = "pushed out by your last pin"
			}
		}
		rows := itemRows(theme, shown)
		return func() {
			if p.leftOutOf == snap {
				p.leftOut.list.Empty = "Nothing is left out."
				p.leftOut.set(items, rows)
			}
		}
	})
}

// leftOutItem shows an item with its reason. Its mark also says whether another part of the message is carried.
func leftOutItem(theme *widget.Theme, snap *snapshot.Snapshot, item snapshot.Item) listItem {
	shown := fromSnapshot(item).under("")
	shown.maxLines = 2
	shown.note = item.Reason
	shown.mark = " "
	if item.ByUser() {
		shown.mark = theme.User.Render(ownWordsMark)
	}
	shown.mark += lineMark(theme, snap, []transcript.Event{{Line: item.Line}}) + " "
	return shown
}

// selected returns the item under the cursor, if this pane has the focus.
func (p *snapshotPane) selected() (snapshot.Item, bool) {
	v := p.current()
	if v == nil || !v.list.Focused || v.list.Count == 0 {
		return snapshot.Item{}, false
	}
	return v.items[v.list.Cursor], true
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
	if len(items) == 0 {
		return ""
	}
	first := items[max(0, slices.IndexFunc(items, snapshot.Item.ByUser))] // The user's own words matter most.
	lead, more := fmt.Sprintf("That pushed out L%d", first.Line), ""
	if len(items) > 1 {
		more = " and " + text.Number(len(items)-1) + " more"
	}
	excerpt := ansi.Truncate(widget.Unmark(first.Text), max(12, width-len(lead+more)-4), text.Ellipsis)
	return lead + " “" + excerpt + "”" + more + "."
}

// cursorLine returns the line of the item under the cursor, or 0.
func (p *snapshotPane) cursorLine() int {
	v := p.current()
	if v == nil || v.list.Count == 0 {
		return 0
	}
	return v.items[v.list.Cursor].Line
}
