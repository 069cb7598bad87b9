package tui

import (
	"fmt"
	"path/filepath"
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"holdfast/core/redact"
	"holdfast/core/text"
)

// banner is a line under the tabs, for what needs the user's hand.
func (m *Model) banner() string {
	switch {
	case m.problem != nil && (m.session != nil || m.follower == nil):
		return m.theme.bad.Render(" " + explain(m.problem))
	case !m.installed:
		return m.theme.warn.Render(" The hooks are not installed. Run: ") + m.theme.bold.Render("holdfast install")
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
		screen = append(screen, fit(banner, m.width))
	}
	panels := m.layout()
	for _, p := range panels {
		if p.hidden {
			continue
		}
		for i, line := range m.drawPanel(p, panels) {
			if p.x == 0 {
				screen = append(screen, line)
			} else {
				screen[p.y+i] += line
			}
		}
	}
	if m.picker != nil {
		overlay(screen, m.picker.draw(m), m.picker.rect)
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
	return spread(" "+left, right, m.width-1)
}

func (m *Model) drawPanel(p placed, all []placed) []string {
	t, focused := m.theme, p.list.focused && m.picker == nil
	title := t.muted.Render(p.title)
	if focused {
		title = t.title.Render(p.title)
	}
	for _, other := range all {
		if other.hidden {
			title += t.muted.Render("  tab: " + other.title)
		}
	}
	decorate := func(line string) string { return line }
	if m.query != "" {
		finder := text.NewFinder(m.query)
		decorate = func(line string) string { return t.highlight(line, finder) }
	}
	return t.box(title, t.position(p.list), p.list.draw(t, decorate), p.w, focused && m.prompt == nil)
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
	tabs := t.bold.Render(labels[0])
	for i, label := range labels[1:] {
		if tab(i) == m.tab {
			tabs += t.badge.Render(label)
		} else {
			tabs += t.accent.Render(label[:2]) + t.muted.Render(label[2:])
		}
	}
	facts := []string{t.muted.Render(redact.Excerpt(filepath.Base(m.Project.Root), 30))}
	if m.session != nil {
		if branch := m.session.Transcript.Branch; branch != "" {
			facts = append(facts, t.muted.Render(redact.Excerpt(branch, 30)))
		}
		if tokens := m.session.Transcript.Tokens; tokens > 0 {
			facts = append(facts, t.muted.Render(text.Round(tokens)+" tokens"))
		}
	}
	if m.Demo {
		facts = append(facts, t.warn.Render("demo"))
	} else if m.live {
		facts = append(facts, t.good.Render("● live"))
	}
	for ; len(facts) > 0; facts = facts[1:] {
		if about := strings.Join(facts, t.faint.Render(" · ")); ansi.StringWidth(tabs+about) < m.width-2 {
			return spread(tabs, about, m.width-1)
		}
	}
	return fit(tabs, m.width)
}
