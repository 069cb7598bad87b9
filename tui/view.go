package tui

import (
	"cmp"
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"holdfast/core/text"
	"holdfast/tui/widget"
)

// View draws the screen.
func (m *Model) View() tea.View {
	view := tea.View{AltScreen: true, MouseMode: tea.MouseModeCellMotion, WindowTitle: "holdfast"}
	if m.width < minWidth || m.height < minHeight {
		view.Content = ansi.Truncate("Too small", m.width, "")
		return view
	}
	screen := []string{newHeader(m).draw()}
	if warning := banner(m); warning != "" {
		screen = append(screen, widget.Fit(warning, m.width))
	}
	panes := m.layout()
	for _, p := range panes {
		switch {
		case p.hidden:
		case p.X == 0:
			screen = append(screen, drawPane(m, p, panes)...)
		default:
			for i, line := range drawPane(m, p, panes) {
				screen[p.Y+i] += line
			}
		}
	}
	if m.showsMap() {
		screen = append(screen, m.review.drawMap())
	}
	if picker := m.dialog.picker; picker != nil {
		picker.DrawOver(screen, m.theme)
	}
	if prompt := m.dialog.prompt; prompt != nil {
		view.Cursor = prompt.input.Cursor(len(screen))
		screen = append(screen, prompt.input.Draw(m.theme)...)
	} else {
		screen = append(screen, statusLine(m))
	}
	view.Content = strings.Join(append(screen, hintLine(m)), "\n")
	return view
}

// banner returns the line below the header, for a problem that the user must fix. It is usually empty.
func banner(m *Model) string {
	data := &m.data
	shownInPane := data.session == nil && data.follower != nil
	switch {
	case data.err != nil && !shownInPane:
		return m.theme.Bad.Render(" " + explain(data.err))
	case data.hooksMissing && !m.options.Demo:
		return m.theme.Warn.Render(" The hooks are not installed. Run: ") + m.theme.Bold.Render("holdfast install")
	}
	return ""
}

func drawPane(m *Model, p placedPane, all []placedPane) []string {
	theme := m.theme
	focused := p.list.Focused && m.dialog.picker == nil
	style := theme.Muted
	if focused {
		style = theme.Title
	}
	advice := ""
	for _, other := range all {
		if other.hidden && m.active.base().zoomed {
			advice = "  z: both panes"
		} else if other.hidden {
			shortTitle, _, _ := strings.Cut(other.title, " · ")
			advice = "  tab: " + shortTitle
		}
	}
	title := ansi.Truncate(p.title, max(p.W/3, p.W-6-ansi.StringWidth(advice)), text.Ellipsis)
	title = style.Render(title) + theme.Muted.Render(advice)
	lines := theme.Highlight(p.list.Draw(theme), cmp.Or(m.find.matcher, p.highlight))
	return theme.Box(title, theme.Muted.Render(p.list.Position()), lines, p.W, focused && m.dialog.prompt == nil)
}

// statusLine drops its right side rather than cut a message.
func statusLine(m *Model) string {
	left, right := m.active.status()
	room := m.width / 2
	if m.flash.message != "" {
		left = m.flash.draw(m.theme)
		room = m.width - ansi.StringWidth(left)
	}
	if ansi.StringWidth(right)+3 > room {
		right = ""
	}
	return widget.Spread(" "+left, right, m.width-1)
}
