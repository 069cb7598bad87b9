package tui

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"holdfast/core/text"
	"holdfast/tui/widget"
)

// A header is the top line: the tabs on the left, and the project on the right.
type header struct {
	m       *Model
	brand   string
	labels  []string // one for each tab
	project string
}

// newHeader shortens the tabs' labels until the project's name fits beside them.
func newHeader(m *Model) header {
	root := m.data.project.Root
	if root == "" && m.data.session != nil { // The session's folder is gone.
		root = m.data.session.Conversation.LaunchDir
	}
	h := header{m: m, project: text.Excerpt(filepath.Base(root), 30)}
	if m.width >= 110 {
		h.brand = " holdfast "
	}
	room := m.width - len(h.brand) - min(ansi.StringWidth(h.project), 16) - 2
	for _, otherTabs := range []string{" %d %s ", " %[1]d ", ""} {
		h.labels = nil
		for i, t := range m.tabs {
			label := ""
			if t == m.active {
				label = fmt.Sprintf(" %d %s ", i+1, t.title())
			} else if otherTabs != "" {
				label = fmt.Sprintf(otherTabs, i+1, t.title())
			}
			h.labels = append(h.labels, label)
		}
		if len(strings.Join(h.labels, "")) <= room {
			break
		}
	}
	return h
}

// tabAt returns the tab whose label is in a column, or nil.
func (h header) tabAt(x int) tab {
	x -= len(h.brand)
	for i, label := range h.labels {
		if x >= 0 && x < len(label) {
			return h.m.tabs[i]
		}
		x -= len(label)
	}
	return nil
}

func (h header) draw() string {
	m, theme := h.m, h.m.theme
	left := theme.Bold.Render(h.brand)
	for i, label := range h.labels {
		if m.tabs[i] == m.active {
			left += theme.Badge.Render(label)
		} else if label != "" {
			left += theme.Accent.Render(label[:2]) + theme.Muted.Render(label[2:])
		}
	}
	room := m.width - ansi.StringWidth(left) - 2
	right := theme.Bold.Render(ansi.Truncate(h.project, room, text.Ellipsis))
	for _, fact := range h.facts() {
		longer := right + theme.Faint.Render(" · ") + fact
		if ansi.StringWidth(longer) <= room {
			right = longer
		}
	}
	return widget.Spread(left, right, m.width-1)
}

// facts returns what follows the project's name if there is room, the most important first.
func (h header) facts() (facts []string) {
	m, theme := h.m, h.m.theme
	if m.options.Demo {
		facts = append(facts, theme.Warn.Render("demo"))
	} else if m.data.live {
		facts = append(facts, theme.Good.Render("● live"))
	}
	if m.data.session == nil {
		return facts
	}
	meta := m.data.session.Conversation.Meta
	if meta.Branch != "" {
		facts = append(facts, theme.Muted.Render(text.Excerpt(meta.Branch, 30)))
	}
	if meta.Tokens > 0 {
		facts = append(facts, theme.Muted.Render(text.Round(meta.Tokens)+" tokens"))
	}
	return facts
}
