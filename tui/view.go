package tui

import (
	"fmt"
	"path/filepath"
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"holdfast/core/redact"
	"holdfast/core/text"
	"holdfast/tui/widget"
)

// banner is a line under the tabs, for what needs the user's hand.
func (m *Model) banner() string {
	switch {
	case m.problem != nil && (m.session != nil || m.follower == nil):
		return m.theme.Bad.Render(" " + explain(m.problem))
	case !m.installed:
		return m.theme.Warn.Render(" The hooks are not installed. Run: ") + m.theme.Bold.Render("holdfast install")
	}
	return ""
}

// View draws the screen.
func (m *Model) View() tea.View {
	view := tea.View{AltScreen: true, MouseMode: tea.MouseModeCellMotion, WindowTitle: "holdfast"}
	if m.width < leastWidth || m.height < leastHeight {
		view.Content = ansi.Truncate("Too small", m.width, "")
		return view
	}
	screen := []string{m.header()}
	if banner := m.banner(); banner != "" {
		screen = append(screen, widget.Fit(banner, m.width))
	}
	panels := m.layout()
	for _, p := range panels {
		if p.hidden {
			continue
		}
		for i, line := range m.drawPanel(p, panels) {
			if p.X == 0 {
				screen = append(screen, line)
			} else {
				screen[p.Y+i] += line
			}
		}
	}
	if m.picker != nil {
		widget.Overlay(screen, m.picker.draw(m), m.picker.rect)
	}
	if m.prompt != nil {
		view.Cursor = m.prompt.cursor(len(screen))
		screen = append(screen, m.prompt.draw(m)...)
	} else {
		screen = append(screen, m.statusLine())
	}
	view.Content = strings.Join(append(screen, m.hints()), "\n")
	return view
}

// statusLine gives up its right side sooner than cut a message.
func (m *Model) statusLine() string {
	left, right := m.pane().status(m)
	room := m.width / 2
	if m.flash.message != "" {
		left = m.flash.tone(m.theme).Render(m.flash.message)
		room = m.width - ansi.StringWidth(left)
	}
	if ansi.StringWidth(right)+3 > room {
		right = ""
	}
	return widget.Spread(" "+left, right, m.width-1)
}

func (m *Model) drawPanel(p placed, all []placed) []string {
	t, focused := m.theme, p.list.Focused && m.picker == nil
	title := t.Muted.Render(p.title)
	if focused {
		title = t.Title.Render(p.title)
	}
	for _, other := range all {
		if other.hidden {
			title += t.Muted.Render("  tab: " + other.title)
		}
	}
	decorate := func(line string) string { return line }
	if m.query != "" {
		finder := text.NewFinder(m.query)
		decorate = func(line string) string { return t.Highlight(line, finder) }
	}
	return t.Box(title, t.Position(p.list), p.list.Draw(t, decorate), p.W, focused && m.prompt == nil)
}

// tabLabels are the brand and then each tab, shortened to fit.
func (m *Model) tabLabels() []string {
	labels := []string{""}
	if m.width >= 100 {
		labels[0] = " holdfast "
	}
	for t, name := range tabNames {
		if m.width >= 70 || tab(t) == m.tab {
			labels = append(labels, fmt.Sprintf(" %d %s ", t+1, name))
		} else {
			labels = append(labels, fmt.Sprintf(" %d ", t+1))
		}
	}
	return labels
}

func (m *Model) header() string {
	t, labels := m.theme, m.tabLabels()
	tabs := t.Bold.Render(labels[0])
	for i, label := range labels[1:] {
		if tab(i) == m.tab {
			tabs += t.Badge.Render(label)
		} else {
			tabs += t.Accent.Render(label[:2]) + t.Muted.Render(label[2:])
		}
	}
	facts := []string{t.Muted.Render(redact.Excerpt(filepath.Base(m.Project.Root), 30))}
	if m.session != nil {
		if branch := m.session.Transcript.Branch; branch != "" {
			facts = append(facts, t.Muted.Render(redact.Excerpt(branch, 30)))
		}
		if tokens := m.session.Transcript.Tokens; tokens > 0 {
			facts = append(facts, t.Muted.Render(text.Round(tokens)+" tokens"))
		}
	}
	if m.Demo {
		facts = append(facts, t.Warn.Render("demo"))
	} else if m.live {
		facts = append(facts, t.Good.Render("● live"))
	}
	for ; len(facts) > 0; facts = facts[1:] {
		if about := strings.Join(facts, t.Faint.Render(" · ")); ansi.StringWidth(tabs+about) < m.width-2 {
			return widget.Spread(tabs, about, m.width-1)
		}
	}
	return widget.Fit(tabs, m.width)
}
