package tui

import (
	"fmt"
	"slices"
	"strings"

	"charm.land/lipgloss/v2"

	"holdfast/core/snapshot"
	"holdfast/core/text"
)

// This file draws a snapshot's items, for every tab that shows some.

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
	p.carried.set(m.itemSource(items))
	lines := strings.Split(m.snap.Text, "\n")
	p.raw.noCursor = true
	p.raw.set(source{len(lines), func(row, width int) []string { return wrap(lines[row], width) }, func(row int) string { return lines[row] }})
}

// showPin scrolls the snapshot to where a new pin or note has landed.
func showPin(m *Model) {
	if m.focused() != &m.review.carried {
		m.review.carried.jump(0)
	}
}

func (m *Model) itemSource(items []snapshot.Item) source {
	return source{len(items), func(row, width int) []string {
		var lines []string
		if row == 0 || items[row].Section != items[row-1].Section {
			lines = []string{aboveRow, aboveRow + " " + m.theme.title.Render(string(items[row].Section))}[max(0, 1-row):]
		}
		return append(lines, m.theme.item(items[row], "", width)...)
	}, func(row int) string { return items[row].Text }}
}

// item draws one line of a snapshot, after an optional mark.
func (t theme) item(item snapshot.Item, mark string, width int) []string {
	label, style := item.Label, t.muted
	switch {
	case item.ByUser():
		label, style = strings.Replace(strings.Replace(label, snapshot.User+"'s", "your", 1), snapshot.User, "you", 1), t.user
	case strings.HasPrefix(label, snapshot.Claude):
		label, style = "claude"+label[len(snapshot.Claude):], t.claude
	case label == snapshot.FailingLabel:
		style = t.bad
	case label == snapshot.UncheckedLabel || label == snapshot.RunningLabel:
		style = t.warn
	case label == snapshot.PassedLabel:
		style = t.good
	}
	speaker, occasion, _ := strings.Cut(label, ",")
	label = style.Render(speaker)
	if occasion != "" {
		label += t.muted.Render(occasion)
	}
	number := ""
	if item.Line > 0 {
		number = fmt.Sprint("L", item.Line)
	}
	return hang(" "+mark+t.muted.Render(fmt.Sprintf("%-5s ", number)), label+" "+t.inline(item.Text), width)
}

var codeSpan = text.Pattern("`` .+? ``|`[^`]+`")

// inline colours code spans, which is all the Markdown that a line of text needs.
func (t theme) inline(line string) string {
	code := t.plain.Foreground(lipgloss.Color(t.codeHex))
	return codeSpan().ReplaceAllStringFunc(line, func(span string) string { return code.Render(strings.TrimSpace(strings.Trim(span, "`"))) })
}
