package tui

import "holdfast/tui/widget"

// A picker is a list over the panels: a choice, or the help.
type picker struct {
	title  string
	choose func(m *Model, row int) // nil for the help
	list   widget.List
	rect   widget.Rect
}

func (m *Model) pick(title string, options []string, choose func(*Model, int)) {
	m.picker = &picker{title: title, choose: choose}
	m.picker.list.Set(widget.Paragraphs(options))
}

func (p *picker) place(body widget.Rect) {
	width := min(body.W-2, 84)
	p.list.Focused = true
	p.list.Resize(width-panelChrome, body.H-2)
	height := p.list.Needs(body.H-2) + 2
	p.rect = widget.Rect{(body.W - width) / 2, body.Y + (body.H-height)/2, width, height}
	p.list.Resize(width-panelChrome, height-2)
	p.list.Settle()
}

func (p *picker) draw(m *Model) []string {
	lines := p.list.Draw(m.theme, func(line string) string { return line })
	return m.theme.Box(m.theme.Title.Render(p.title), m.theme.Position(&p.list), lines, p.rect.W, true)
}
