package tui

import (
	"sort"

	"holdfast/core/claude/transcript"
	"holdfast/core/conversation"
	"holdfast/core/lessons/remind"
	"holdfast/core/session"
	"holdfast/core/snapshot"
	"holdfast/tui/widget"
)

// A transcriptPane is the left pane of Review. This file arranges its rows and moves among them.
type transcriptPane struct {
	m        *Model
	list     widget.List
	rows     []row
	unfolded map[rowID]bool
	peeked   rowID // the call that a search unfolded last
	bodies   map[bodyKey][]string

	// The rows were made from these.
	session  *session.Session
	snapshot *snapshot.Snapshot
	theme    *widget.Theme
}

// A row is one event, or a group of tool calls under one fold.
type row struct {
	events   conversation.Events
	unfolded bool
	inGroup  bool // a call below its unfolded group
}

// A rowID names a row, whatever rows come and go around it.
type rowID struct {
	line    int
	nth     int // among the events on that line
	isGroup bool
}

func (r row) event() *conversation.Event { return r.events[0] }

func (r row) lastEvent() *conversation.Event { return r.events[len(r.events)-1] }

func (r row) isGroup() bool { return len(r.events) > 1 }

func (p *transcriptPane) selected() (row, bool) {
	if p.list.Count == 0 {
		return row{}, false
	}
	return p.rows[p.list.Cursor], true
}

// selectedLine returns 0 when there are no rows.
func (p *transcriptPane) selectedLine() int {
	if r, ok := p.selected(); ok {
		return r.event().Line
	}
	return 0
}

func (p *transcriptPane) idOf(index int) rowID {
	id := rowID{line: p.rows[index].event().Line, isGroup: p.rows[index].isGroup()}
	for i := index - 1; i >= 0 && p.rows[i].event().Line == id.line && !p.rows[i].isGroup(); i-- {
		id.nth++
	}
	return id
}

// indexOf returns the row with an id, or else the row that holds or precedes its line.
func (p *transcriptPane) indexOf(id rowID) int {
	last := sort.Search(len(p.rows), func(i int) bool { return p.rows[i].event().Line > id.line }) - 1
	for i := last; i >= 0 && p.rows[i].event().Line == id.line; i-- {
		if p.idOf(i) == id {
			return i
		}
	}
	return max(0, last)
}

// show takes in the loaded session, and keeps the reader's place.
func (p *transcriptPane) show(m *Model) {
	if p.snapshot == m.data.snapshot && p.theme == m.theme {
		return
	}
	// A selected range must not grow over messages that the user has not seen.
	following := p.list.IsOnLastLine() && !p.list.Ranged
	p.m = m
	p.session = m.data.session
	p.snapshot = m.data.snapshot
	p.theme = m.theme
	p.arrange()
	p.list.AtEnd = following
}

// arrange turns the events into rows.
func (p *transcriptPane) arrange() {
	var cursor, top, anchor rowID
	if p.list.Count > 0 {
		cursor = p.idOf(p.list.Cursor)
		top = p.idOf(p.list.Top)
		anchor = p.idOf(p.list.Anchor)
	}
	events := p.session.Conversation.Everything
	isSubagentFile := len(events) > 0 && events[0].InSubagent
	p.rows = make([]row, 0, len(p.rows)+8)
	for len(events) > 0 {
		group := row{events: events[:groupSize(events)]}
		events = events[len(group.events):]
		if isHidden(group.event(), isSubagentFile) {
			continue
		}
		unfolded := p.addRow(group)
		if unfolded && group.isGroup() {
			for i := range group.events {
				p.addRow(row{events: group.events[i : i+1], inGroup: true})
			}
		}
	}
	p.list.Cursor = p.indexOf(cursor)
	p.list.Top = p.indexOf(top)
	p.list.Anchor = p.indexOf(anchor)
	p.list.Set(widget.Rows{Count: len(p.rows), Draw: p.drawRow})
}

// addRow reports whether the row is unfolded.
func (p *transcriptPane) addRow(r row) bool {
	p.rows = append(p.rows, r)
	index := len(p.rows) - 1
	p.rows[index].unfolded = len(p.unfolded) > 0 && p.unfolded[p.idOf(index)]
	return p.rows[index].unfolded
}

// groupSize returns how many of the first events make one row.
func groupSize(events conversation.Events) int {
	size := 1
	for events[0].Kind == transcript.ToolCall && size < len(events) && events[size].Kind == transcript.ToolCall {
		size++
	}
	return size
}

func isHidden(e *conversation.Event, isSubagentFile bool) bool {
	switch {
	case e.Kind == transcript.ToolCall:
		return false
	case e.InSubagent && !isSubagentFile:
		return true
	case e.Kind == transcript.HookOutput:
		return !e.Cut && !remind.IsReminder(e.Text.String())
	case e.Kind == transcript.JobEnd:
		return e.Text.IsEmpty()
	}
	return e.Kind == transcript.TaskReminder
}

func (p *transcriptPane) setUnfolded(index int, unfolded bool) {
	if p.unfolded == nil {
		p.unfolded = map[rowID]bool{}
	}
	p.unfolded[p.idOf(index)] = unfolded
	if p.peeked == p.idOf(index) { // The user has taken it over.
		p.peeked = rowID{}
	}
	p.arrange()
}

func (p *transcriptPane) toggleFold() {
	if p.list.Count > 0 {
		p.setUnfolded(p.list.Cursor, !p.rows[p.list.Cursor].unfolded)
		p.list.Reveal()
	}
}

// jumpToLine selects a line, and unfolds the group that holds it. A tool's result stands for its call.
func (p *transcriptPane) jumpToLine(line int) {
	if e, err := p.session.EventAt(line); err == nil {
		line = e.Line
	}
	if index := p.indexOf(rowID{line: line}); p.rows[index].isGroup() {
		p.setUnfolded(index, true)
	}
	p.list.Jump(p.indexOf(rowID{line: line}))
}

// selectedLines returns the first and the last line of the range, or 0, 0 if none is selected.
func (p *transcriptPane) selectedLines() (first, last int) {
	if !p.list.Ranged {
		return 0, 0
	}
	firstRow, end := p.list.Selection()
	return p.rows[firstRow].event().Line, p.rows[end-1].lastEvent().Line
}
