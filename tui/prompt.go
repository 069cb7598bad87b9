package tui

import (
	"strings"

	"charm.land/bubbles/v2/textarea"
	tea "charm.land/bubbletea/v2"

	"holdfast/core/text"
	"holdfast/tui/widget"
)

// A prompt takes text, in a box below the panels. It has the real cursor, which an IME needs.
type prompt struct {
	title     string
	verb      string // what enter does
	multiline bool
	confirm   func(m *Model, typed string)
	changed   func(m *Model, typed string) // as the user types
	cancel    func(m *Model)

	input   textarea.Model
	saving  bool
	problem string
	width   int
}

func (m *Model) ask(p prompt, initial string) {
	p.input = textarea.New()
	p.input.Prompt, p.input.ShowLineNumbers = "", false
	p.input.CharLimit, p.input.MaxHeight, p.input.MaxWidth = 0, 0, 0
	p.input.DynamicHeight, p.input.MaxContentHeight = true, 1<<20
	p.input.SetStyles(textarea.Styles{Cursor: textarea.CursorStyle{Shape: tea.CursorBar, Blink: true}})
	p.input.SetVirtualCursor(false)
	p.input.KeyMap.Paste.SetEnabled(false) // it would start other programs; the terminal's own paste works
	p.input.Focus()
	m.prompt, m.picker = &p, nil
	m.layout()
	p.input.SetValue(initial)
}

// resize returns the prompt's height.
func (p *prompt) resize(width, room int) int {
	if most := max(1, room*2/3-2); width != p.width || most != p.input.MaxHeight {
		p.width, p.input.MaxHeight = width, most
		p.input.SetWidth(width - panelChrome)
	}
	return p.input.Height() + 2
}

func (p *prompt) handle(m *Model, msg tea.Msg) {
	key, _ := msg.(tea.KeyPressMsg)
	switch name := key.String(); {
	case name == "enter":
		p.confirm(m, strings.TrimSpace(p.input.Value()))
	case name == "esc":
		if m.prompt = nil; p.cancel != nil {
			p.cancel(m)
		}
	case name == "ctrl+j" || name == "alt+enter" || name == "shift+enter":
		if p.multiline {
			p.input.InsertRune('\n')
		}
	case name == "up" && !p.multiline:
		m.focused().Step(-1)
	case name == "down" && !p.multiline:
		m.focused().Step(1)
	default:
		p.update(m, msg)
	}
}

func (p *prompt) update(m *Model, msg tea.Msg) {
	if paste, ok := msg.(tea.PasteMsg); ok {
		if paste.Content = text.Clean(paste.Content); !p.multiline {
			paste.Content = strings.ReplaceAll(paste.Content, "\n", " ")
		}
		msg = paste
	}
	before := p.input.Value()
	p.input, _ = p.input.Update(msg)
	if typed := p.input.Value(); typed != before {
		if p.problem = ""; p.changed != nil {
			p.changed(m, typed)
		}
	}
}

// saved closes the prompt, unless its edit was refused.
func (p *prompt) saved(m *Model, err error) {
	if p.saving = false; err != nil {
		p.problem = explain(err)
	} else if m.prompt == p {
		m.prompt = nil
	}
}

func (p *prompt) draw(m *Model) []string {
	var lines []string
	for line := range strings.SplitSeq(p.input.View(), "\n") {
		lines = append(lines, widget.Fit(" "+line, p.width-2))
	}
	return m.theme.Box(m.theme.Title.Render(p.title), m.theme.Bad.Render(p.problem), lines, p.width, true)
}

func (p *prompt) cursor(top int) *tea.Cursor {
	cursor := p.input.Cursor()
	cursor.X, cursor.Y = cursor.X+2, cursor.Y+top+1
	return cursor
}
