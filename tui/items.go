package tui

import (
	"strings"

	"charm.land/lipgloss/v2"

	"holdfast/core/claude"
	"holdfast/core/snapshot"
	"holdfast/core/text"
	"holdfast/tui/widget"
)

// This file draws a snapshot's items, for every tab that shows some.

// The most lines that an item takes while it is not being read. The user's own words get more.
const (
	ownItemLines   = 3
	otherItemLines = 1
)

// itemSource lists items under their sections. Where mark is not nil, it gives what stands before each.
func (m *Model) itemSource(items []snapshot.Item, mark func(row int) string) widget.Source {
	last := lastLine(items)
	draw := func(row, width, most int) (lines []string) {
		t, item, before := m.theme, items[row], ""
		if row == 0 || item.Section != items[row-1].Section {
			lines = widget.Heading(row, " "+t.Title.Render(string(item.Section)))
		}
		if mark != nil {
			before = mark(row)
		}
		if item.Text = text.Clip(item.Text, (most+1)*width); most <= ownItemLines { // a list's first line is often only its lead-in
			item.Text = strings.ReplaceAll(item.Text, "\n", " ")
		}
		return append(lines, widget.Clip(itemOf(t, item, before, last, width), most, width)...)
	}
	rows := widget.SourceOf(items, func(row, width int) []string { return draw(row, width, claude.Cap) }, itemText)
	rows.Folded = func(row, width int) []string {
		if items[row].ByUser() || items[row].Section == snapshot.Pinned {
			return draw(row, width, ownItemLines)
		}
		return draw(row, width, otherItemLines)
	}
	return rows
}

func itemText(item snapshot.Item) string { return item.Text }

func lastLine(items []snapshot.Item) (last int) {
	for _, item := range items {
		last = max(last, item.Line)
	}
	return last
}

// item draws one line of a snapshot, after an optional mark. A speaker has a column; a fact's label runs on.
func itemOf(t widget.Theme, item snapshot.Item, mark string, last, width int) []string {
	lead, body := " "+mark+t.Muted.Render(widget.LineNumber(item.Line, last)), inlineOf(t, item.Text)
	occasion, spoken := strings.CutPrefix(item.Label, snapshot.Claude)
	if item.ByUser() {
		occasion, spoken = item.Label[len(snapshot.User):], true
	}
	if !spoken {
		return widget.Hang(lead, factStyleOf(t, item.Label).Render(item.Label+":")+" "+body, width)
	}
	if occasion = strings.TrimLeft(strings.TrimPrefix(occasion, "'s"), ", "); occasion != "" {
		body = t.Muted.Render(occasion+":") + " " + body
	}
	return widget.Hang(lead+speakerOf(t, item.ByUser()), body, width)
}

const speakerWidth = len("claude  ")

func speakerOf(t widget.Theme, isUser bool) string {
	if isUser {
		return widget.Fit(t.User.Render("you"), speakerWidth)
	}
	return widget.Fit(t.Claude.Render("claude"), speakerWidth)
}

func factStyleOf(t widget.Theme, label string) lipgloss.Style {
	switch label {
	case snapshot.FailingLabel:
		return t.Bad
	case snapshot.UncheckedLabel, snapshot.RunningLabel:
		return t.Warn
	case snapshot.PassedLabel:
		return t.Good
	}
	return t.Muted
}

var codeSpan = text.Pattern("`` .+? ``|`[^`]+`")

// inline colours code spans, which is all the Markdown that a line of text needs.
func inlineOf(t widget.Theme, line string) string {
	code := t.Plain.Foreground(lipgloss.Color(t.CodeHex))
	return codeSpan().ReplaceAllStringFunc(line, func(span string) string { return code.Render(strings.TrimSpace(strings.Trim(span, "`"))) })
}
