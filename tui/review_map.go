package tui

import (
	"cmp"
	"sort"
	"strings"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"

	"holdfast/core/claude/transcript"
	"holdfast/core/conversation"
	"holdfast/core/snapshot"
	"holdfast/tui/widget"
)

// wideMapWidth is the width from which the map has its whole legend beside it.
const wideMapWidth = 130

// These marks differ in shape, so that the map reads without colour. A taller bar means that more is carried.
const (
	leftOutBar     = "▁"
	compactionMark = "┃"
	mapCursorMark  = "◆"
)

var carriedBars = []string{"▃", "▅", "▇"}

// A sessionMap is one row that stands for the whole session. Every message gets the same share of its width.
type sessionMap []mapCell

// A mapCell is one column. In a short session, several columns show the same message.
type mapCell struct {
	line       int // the column's first line
	compaction int // the line of a compaction in the column, or 0
	mark       string
	style      *lipgloss.Style
}

func mapLegend(theme *widget.Theme, width int) string {
	entry := func(mark, meaning string) string { return "  " + theme.Muted.Render(meaning) + " " + mark }
	if width < 80 {
		return ""
	}
	legend := entry(theme.Good.Render(carriedBars[2]), "carried") + entry(theme.Muted.Render(leftOutBar), "left out")
	if width >= wideMapWidth {
		legend += entry(theme.Warn.Render(compactionMark), "compaction")
		legend += entry(theme.Title.Render(mapCursorMark), "cursor")
	}
	return legend
}

// refreshMap counts in the background, because a very long session takes several milliseconds.
func (t *reviewTab) refreshMap() {
	m := t.m
	if m.data.ranking {
		return
	}
	theme, events, snap := m.theme, m.data.session.Conversation.Everything, m.data.snapshot
	width := max(1, m.width-2-ansi.StringWidth(mapLegend(m.theme, m.width)))
	m.jobs.start(mapJob, func() result {
		cells := newMap(theme, events, snap, width)
		return func() {
			if m.data.snapshot == snap {
				t.sessionMap = cells
			}
		}
	})
}

func newMap(theme *widget.Theme, events conversation.Events, snap *snapshot.Snapshot, width int) sessionMap {
	var points conversation.Events
	for _, e := range events {
		if e.IsMessage() && e.IsLive() || e.Kind == transcript.Compaction && !e.InSubagent {
			points = append(points, e)
		}
	}
	if points == nil {
		return nil
	}
	cells := make(sessionMap, width)
	for column := range cells {
		first := column * len(points) / width
		end := max(first+1, (column+1)*len(points)/width)
		isRepeat := column > 0 && cells[column-1].line >= points[first].Line
		if isRepeat && points[first].Kind == transcript.Compaction { // One compaction must not look like several.
			first++
			end++
		}
		if first < len(points) {
			cells[column] = newCell(theme, snap, points[first:end])
		} else {
			cells[column] = mapCell{line: cells[column-1].line, mark: " ", style: &theme.Plain}
		}
	}
	return cells
}

func newCell(theme *widget.Theme, snap *snapshot.Snapshot, points conversation.Events) mapCell {
	cell := mapCell{line: points[0].Line, mark: leftOutBar, style: &theme.Muted}
	var carried, pinned, dropped int
	for _, e := range points {
		switch {
		case e.Kind == transcript.Compaction:
			cell.compaction = e.Line
		case snap.Pinned[e.Line]:
			pinned++
		case snap.Reasons[e.Line] != "":
			carried++
		case snap.Dropped[e.Line]:
			dropped++
		}
	}
	switch {
	case cell.compaction > 0:
		cell.mark, cell.style = compactionMark, &theme.Warn
	case pinned > 0:
		cell.mark, cell.style = pinnedMark, &theme.Accent
	case carried > 0:
		cell.mark, cell.style = carriedBars[(carried*len(carriedBars)-1)/len(points)], &theme.Good
	case dropped > 0:
		cell.mark, cell.style = droppedMark, &theme.Bad
	}
	return cell
}

// columnOf returns the last column that starts at or before a line.
func (s sessionMap) columnOf(line int) int {
	return max(0, sort.Search(len(s), func(i int) bool { return s[i].line > line })-1)
}

// drawMap marks the cursor's line, and colours the selected range.
func (t *reviewTab) drawMap() string {
	theme, width := t.m.theme, t.m.width
	if t.sessionMap == nil {
		return widget.Fit("", width)
	}
	first, last := t.transcript.selectedLines()
	cursorColumn := t.sessionMap.columnOf(t.transcript.selectedLine())
	var row, run strings.Builder
	// Neighbours with the same style are styled together, which saves a fifth of a frame.
	runStyle := &theme.Plain
	for column, cell := range t.sessionMap {
		mark, style := cell.mark, cell.style
		if column == cursorColumn {
			mark, style = mapCursorMark, &theme.Title
		} else if cell.line >= first && cell.line <= last {
			style = &theme.Selected
		}
		if style != runStyle {
			row.WriteString(runStyle.Render(run.String()))
			run.Reset()
			runStyle = style
		}
		run.WriteString(mark)
	}
	return widget.Fit(" "+row.String()+runStyle.Render(run.String())+mapLegend(theme, width), width)
}

// lineAt returns the line that a column of the screen stands for, or 0.
func (s sessionMap) lineAt(x int) int {
	if x < 1 || x > len(s) {
		return 0
	}
	return cmp.Or(s[x-1].compaction, s[x-1].line)
}
