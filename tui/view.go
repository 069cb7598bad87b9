package tui

import (
	"fmt"
	"path/filepath"
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"holdfast/core/text"
)

// Below these sizes two panels stop sharing the screen: first they stack, then only the focused one shows.
const (
	sideBySideWidth = 104
	stackedHeight   = 32
	leastWidth      = 30
	leastHeight     = 10
	panelChrome     = 4 // two borders, the cursor's column and a margin
)

// A placed panel has a place, unless it is hidden behind the focused one.
type placed struct {
	panel
	rect
	hidden, focused bool
}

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

// layout is the one place that decides where things go, and gives each list its size.
func (m *Model) layout() []placed {
	body := rect{0, 1, max(m.width, leastWidth), max(m.height, leastHeight) - 3}
	if m.banner() != "" {
		body.y, body.h = body.y+1, body.h-1
	}
	if m.prompt != nil {
		body.h = max(3, body.h-m.prompt.resize(body.w, body.h)+1)
	}
	var all []placed
	panels := m.pane().panels(m)
	for i, p := range panels {
		at := placed{panel: p, rect: body, focused: i == min(m.focus[m.tab], len(panels)-1)}
		switch first := panels[0].share; {
		case len(panels) == 1:
		case m.width >= sideBySideWidth && i == 0:
			at.w = body.w * first / 100
		case m.width >= sideBySideWidth:
			at.x, at.w = all[0].w, body.w-all[0].w
		case m.height >= stackedHeight && i == 0:
			at.h = max(2, body.h*first/100)
		case m.height >= stackedHeight:
			at.y, at.h = body.y+all[0].h, body.h-all[0].h
		default:
			at.hidden = !at.focused
		}
		p.list.resize(at.w-panelChrome, at.h-2)
		p.list.settle()
		all = append(all, at)
	}
	if m.picker != nil {
		m.picker.place(body)
	}
	return all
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
		left, right := m.pane().status(m)
		if ansi.StringWidth(m.flash) > 0 {
			left = m.flash
		}
		if need := ansi.StringWidth(right) + 3; need > m.width/2 || left == m.flash && ansi.StringWidth(left)+need > m.width {
			right = ""
		}
		screen = append(screen, spread(" "+left, right, m.width-1))
	}
	view.Content = strings.Join(append(screen, m.hints()), "\n")
	return view
}

func (m *Model) drawPanel(p placed, all []placed) []string {
	t, focused := m.theme, p.focused && m.picker == nil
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
	return t.box(title, m.position(p.list), p.list.draw(t, focused, decorate), p.w, focused && m.prompt == nil)
}

// position is shown only where there is more than fits.
func (m *Model) position(l *list) string {
	switch {
	case l.count == 0 || l.top == 0 && l.skip == 0 && !l.before(l.endingAt(l.last())) && l.last() == l.count-1:
		return ""
	case l.noCursor:
		return m.theme.muted.Render(fmt.Sprintf("%d%%", 100*(l.last()+1)/l.count))
	}
	return m.theme.muted.Render(text.Number(l.cursor+1) + " of " + text.Number(l.count))
}

// tabLabels are the brand and then each tab, shortened to fit.
func (m *Model) tabLabels() []string {
	labels := []string{""}
	if m.width >= 80 {
		labels[0] = " holdfast "
	}
	for t, name := range tabNames {
		if m.width < 70 && tab(t) != m.tab {
			name = name[:4]
		}
		labels = append(labels, fmt.Sprintf(" %d %s ", t+1, name))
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
	facts := []string{t.muted.Render(text.Excerpt(filepath.Base(m.Project.Root), 30))}
	if m.session != nil {
		if branch := m.session.Transcript.Branch; branch != "" {
			facts = append(facts, t.muted.Render(text.Excerpt(branch, 30)))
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

func (m *Model) mouse(msg tea.MouseMsg) {
	const wheelLines = 3
	at := msg.Mouse()
	_, clicked := msg.(tea.MouseClickMsg)
	clicked = clicked && at.Button == tea.MouseLeft && m.prompt == nil
	if clicked && at.Y == 0 {
		for i, label := range m.tabLabels() {
			if at.X -= len(label); at.X < 0 {
				if i > 0 {
					m.showTab(tab(i - 1))
				}
				break
			}
		}
		return
	}
	targets := m.layout()
	if m.picker != nil {
		targets = []placed{{panel: panel{list: &m.picker.list}, rect: m.picker.rect}}
	}
	for i, p := range targets {
		switch {
		case p.hidden || !p.holds(at.X, at.Y):
		case at.Button == tea.MouseWheelUp:
			p.list.scroll(-wheelLines)
		case at.Button == tea.MouseWheelDown:
			p.list.scroll(wheelLines)
		case clicked:
			if m.flash = ""; m.picker == nil {
				m.focus[m.tab] = i
			}
			if at.Y > p.y && p.list.click(at.Y-p.y-1) && (p.focused || m.picker != nil) {
				m.open()
			}
		}
	}
}
