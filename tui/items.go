package tui

import (
	"fmt"
	"strings"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"

	"holdfast/core/conversation"
	"holdfast/core/snapshot"
	"holdfast/core/snapshot/work"
	"holdfast/core/text"
	"holdfast/tui/widget"
)

// This file draws quotations from a session, for every tab that lists some.

// Each mark has one meaning in all tabs.
const (
	carriedMark  = "✓"
	pinnedMark   = "✦"
	droppedMark  = "✗"
	ownWordsMark = "»"
)

// A listItem is a snapshot's item or a message, as a list shows it. Its texts are masked.
type listItem struct {
	line     int
	speaker  conversation.Speaker // empty for a fact about the work
	label    string               // names a fact, or the occasion on which something was said
	fact     work.Kind
	text     string
	heading  string   // shared by neighbours, and drawn once
	mark     string   // stands before the line number
	maxLines int      // while not selected; 0 for no limit
	drawn    []string // if set, shown in place of all the above but the heading
}

// fromSnapshot lists an item under its section. The user's own words and pins get more lines than the rest.
func fromSnapshot(item snapshot.Item) listItem {
	shown := listItem{
		line: item.Line, speaker: item.Speaker, label: item.Label, fact: item.Fact, text: item.Text,
		heading: string(item.Section), maxLines: 1,
	}
	if item.Speaker != "" && item.Line > 0 { // A note has no line, and keeps its label.
		shown.label = item.Occasion
	}
	if item.ByUser() || item.Section == snapshot.Pinned {
		shown.maxLines = 3
	}
	return shown
}

func fromEvent(e *conversation.Event, heading string, maxLines int) listItem {
	return listItem{
		line: e.Line, speaker: e.Speaker, label: e.Occasion(), heading: heading, maxLines: maxLines,
		text: strings.TrimSpace(e.Text.Head(foldedBytes).String()),
	}
}

func (item listItem) under(heading string) listItem {
	item.heading = heading
	return item
}

// itemRows returns the rows of a list of items. The selected item is shown whole.
func itemRows(theme *widget.Theme, items []listItem) widget.Rows {
	lastLine := 0
	for _, item := range items {
		lastLine = max(lastLine, item.line)
	}
	return lazyItemRows(theme, len(items), lastLine, func(row int) listItem { return items[row] })
}

// lazyItemRows is itemRows for items that are made on demand. Any goroutine may call itemAt.
func lazyItemRows(theme *widget.Theme, count, lastLine int, itemAt func(row int) listItem) widget.Rows {
	draw := func(row, width int, folded bool) (lines []string) {
		item := itemAt(row)
		if item.heading != "" && (row == 0 || item.heading != itemAt(row-1).heading) {
			lines = theme.Heading(row, item.heading)
		}
		return append(lines, item.draw(theme, lastLine, width, folded)...)
	}
	return widget.Rows{
		Count:  count,
		Draw:   func(row, width int) []string { return draw(row, width, false) },
		Folded: func(row, width int) []string { return draw(row, width, true) },
		Text:   func(row int) string { return itemAt(row).fullText() },
	}
}

func (item listItem) fullText() string {
	if item.label == "" {
		return item.text
	}
	return item.label + ": " + item.text
}

// draw gives a speaker a column of its own, while a fact's label runs on into its text.
func (item listItem) draw(theme *widget.Theme, lastLine, width int, folded bool) []string {
	if item.drawn != nil {
		return item.drawn
	}
	prefix := " " + item.mark + theme.Muted.Render(lineLabel(item.line, lastLine))
	if item.speaker != "" {
		prefix += speakerLabel(theme, item.speaker)
	}
	return widget.Prefix(prefix, item.drawText(theme, width-lipgloss.Width(prefix), folded))
}

var (
	tableRule = text.Pattern(`(?m)^ *\|[ :|]*-[ :|-]*(?:\n|$)`) // the line below a Markdown table's header
	tableRow  = text.Pattern(`(?m)^((?:… )?) *\| *(.*?) *\|$`)
)

func (item listItem) drawText(theme *widget.Theme, width int, folded bool) []string {
	const maxJoinedLines, narrowWidth = 5, 50
	body := tableRule().ReplaceAllString(item.text, "")
	if !folded || item.maxLines == 0 {
		return item.wrap(theme, body, width)
	}
	if item.maxLines > maxJoinedLines {
		return widget.Clip(item.wrap(theme, body, width), item.maxLines, width)
	}
	if width-len(item.label) < narrowWidth { // One short line says too little.
		item.maxLines = max(2, item.maxLines)
	}
	if item.speaker != "" { // A long question must leave room for its answer.
		item.label = ansi.Truncate(item.label, width*item.maxLines/3, text.Ellipsis)
	}
	// The lines are joined, because the first line of a list often only introduces it.
	body = joinLines(text.Clip(body, (item.maxLines+2)*width))
	return widget.ClipWrapped(item.wrap(theme, body, width), item.maxLines, width)
}

// joinLines puts a text on one line. A semicolon keeps the rows of a table apart.
func joinLines(body string) string {
	joined := text.OneLine(tableRow().ReplaceAllString(body, "$1$2;"))
	if strings.HasSuffix(body, "|") {
		return strings.TrimSuffix(joined, ";")
	}
	return joined
}

func (item listItem) wrap(theme *widget.Theme, body string, width int) []string {
	if item.speaker == conversation.Claude && item.label == "" && strings.Contains(body, "\n") {
		return theme.Verbatim(body, width)
	}
	body = theme.Inline(body)
	if item.label != "" {
		body = factStyle(theme, item.fact).Render(item.label+":") + " " + body
	}
	return widget.Wrap(body, width)
}

// lineLabel returns "L12", padded to the width of the last line's label. It is blank for line 0.
func lineLabel(line, lastLine int) string {
	width := len(fmt.Sprintf("L%d ", lastLine))
	if line == 0 {
		return widget.Fit("", width)
	}
	return widget.Fit(fmt.Sprint("L", line), width)
}

const speakerWidth = len("program ")

// speakerLabel names a speaker in a column. Only the user is bold, so that they stand out also without colour.
func speakerLabel(theme *widget.Theme, speaker conversation.Speaker) string {
	label := theme.Muted.Render(string(speaker))
	switch speaker {
	case conversation.User:
		label = theme.User.Render("you")
	case conversation.Claude:
		label = theme.Assistant.Render("claude")
	case conversation.Schedule:
		label = theme.Muted.Render("timer")
	case conversation.Host:
		label = theme.Muted.Render("system")
	}
	return widget.Fit(label, speakerWidth)
}

// lineMark returns the mark that says whether any of some lines is pinned, carried or dropped, or else a space.
func lineMark(theme *widget.Theme, snap *snapshot.Snapshot, events conversation.Events) string {
	var pinned, carried, dropped bool
	for _, e := range events {
		pinned = pinned || snap.Pinned[e.Line]
		carried = carried || snap.Reasons[e.Line] != ""
		dropped = dropped || snap.Dropped[e.Line]
	}
	switch {
	case pinned:
		return theme.Title.Render(pinnedMark)
	case carried:
		return theme.Good.Render(carriedMark)
	case dropped:
		return theme.Bad.Render(droppedMark)
	}
	return " "
}

func factStyle(theme *widget.Theme, fact work.Kind) lipgloss.Style {
	switch fact {
	case work.Failing:
		return theme.Bad
	case work.Running:
		return theme.Warn
	}
	return theme.Muted
}
