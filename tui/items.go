package tui

import (
	"fmt"
	"strings"

	"charm.land/lipgloss/v2"

	"holdfast/core/snapshot"
	"holdfast/core/text"
	"holdfast/tui/widget"
)

// This file draws a snapshot's items, for every tab that shows some.

// Each mark has one meaning in all tabs.
const (
	carriedMark = "✓"
	pinnedMark  = "✦"
	droppedMark = "✗"
)

// An item takes at most this many lines while it is not selected. The user's own words get more.
const (
	ownItemLines   = 3
	otherItemLines = 1
)

// An itemList says how to draw some items as the rows of a list.
type itemList struct {
	items   []snapshot.Item
	heading func(row int) string // Rows with the same heading stand under it. The default is the item's section.
	mark    func(row int) string // If it is set, it gives what stands before an item.
}

func (l itemList) rows(theme *widget.Theme) widget.Rows {
	if l.heading == nil {
		l.heading = func(row int) string { return string(l.items[row].Section) }
	}
	lastLine := 0
	for _, item := range l.items {
		lastLine = max(lastLine, item.Line)
	}
	draw := func(row, width int, folded bool) (lines []string) {
		item := l.items[row]
		if row == 0 || l.heading(row) != l.heading(row-1) {
			lines = widget.Heading(row, " "+theme.Title.Render(l.heading(row)))
		}
		prefix := " "
		if l.mark != nil {
			prefix += l.mark(row)
		}
		prefix += theme.Muted.Render(lineLabel(item.Line, lastLine))
		if !folded {
			return append(lines, drawItem(theme, prefix, item, width)...)
		}
		maxLines := otherItemLines
		if item.ByUser() || item.Section == snapshot.Pinned {
			maxLines = ownItemLines
		}
		// The lines are joined, because the first line of a list often only introduces it.
		item.Text = text.OneLine(text.Clip(item.Text, (maxLines+1)*width))
		return append(lines, widget.Clip(drawItem(theme, prefix, item, width), maxLines, width)...)
	}
	return widget.Rows{
		Count:  len(l.items),
		Draw:   func(row, width int) []string { return draw(row, width, false) },
		Folded: func(row, width int) []string { return draw(row, width, true) },
		Text:   func(row int) string { return l.items[row].Text },
	}
}

// drawItem draws an item after a prefix. A speaker has a column of its own, while a fact's label runs on.
func drawItem(theme *widget.Theme, prefix string, item snapshot.Item, width int) []string {
	body := theme.Inline(item.Text)
	occasion, spoken := strings.CutPrefix(item.Label, snapshot.Claude)
	if item.ByUser() {
		occasion, spoken = item.Label[len(snapshot.User):], true
	}
	if !spoken {
		return widget.Hang(prefix, factStyle(theme, item.Label).Render(item.Label+":")+" "+body, width)
	}
	occasion = strings.TrimLeft(strings.TrimPrefix(occasion, "'s"), ", ")
	if occasion != "" {
		body = theme.Muted.Render(occasion+":") + " " + body
	}
	return widget.Hang(prefix+speakerLabel(theme, item.ByUser()), body, width)
}

// lineLabel returns "L12", padded to the width of the last line's label. It is blank for line 0.
func lineLabel(line, lastLine int) string {
	width := len(fmt.Sprintf("L%d ", lastLine))
	if line == 0 {
		return widget.Fit("", width)
	}
	return widget.Fit(fmt.Sprint("L", line), width)
}

const speakerWidth = len("claude  ")

func speakerLabel(theme *widget.Theme, isUser bool) string {
	if isUser {
		return widget.Fit(theme.User.Render("you"), speakerWidth)
	}
	return widget.Fit(theme.Assistant.Render("claude"), speakerWidth)
}

func factStyle(theme *widget.Theme, label string) lipgloss.Style {
	switch label {
	case snapshot.FailingLabel:
		return theme.Bad
	case snapshot.UncheckedLabel, snapshot.RunningLabel:
		return theme.Warn
	case snapshot.PassedLabel:
		return theme.Good
	}
	return theme.Muted
}
