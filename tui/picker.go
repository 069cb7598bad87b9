package tui

// A picker is a list over the panels: a choice, or the help.
type picker struct {
	title  string
	choose func(m *Model, row int) // nil for the help
	list   list
	rect   rect
}

func (m *Model) pick(title string, options []string, choose func(*Model, int)) {
	m.picker = &picker{title: title, choose: choose}
	m.picker.list.set(paragraphs(options))
}

func (p *picker) place(body rect) {
	width := min(body.w-2, 84)
	p.list.focused = true
	p.list.resize(width-panelChrome, body.h-2)
	height := p.list.needs(body.h-2) + 2
	p.rect = rect{(body.w - width) / 2, body.y + (body.h-height)/2, width, height}
	p.list.resize(width-panelChrome, height-2)
	p.list.settle()
}

func (p *picker) draw(m *Model) []string {
	lines := p.list.draw(m.theme, func(line string) string { return line })
	return m.theme.box(m.theme.title.Render(p.title), m.theme.position(&p.list), lines, p.rect.w, true)
}
