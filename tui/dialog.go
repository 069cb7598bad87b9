package tui

import (
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"holdfast/tui/widget"
)

// A dialog is what takes the keys in place of the tab: a prompt or a picker. At most one is open.
type dialog struct {
	m      *Model
	prompt *prompt
	picker *picker
}

// A prompt takes text in a box below the panes.
type prompt struct {
	title     string
	verb      string // what enter does
	multiline bool
	onConfirm func(typed string) // must close the prompt, or start an edit that does
	onChange  func(typed string)
	onCancel  func()

	input  *widget.Input
	saving bool
}

// A picker is a list over the panes: a choice, or the help.
type picker struct {
	widget.Popup
	onChoose func(row int) // nil for the help
	back     func()        // if set, opens the picker that led here
}

func (d *dialog) ask(p prompt, initial string) {
	p.input = widget.NewInput(p.title, p.multiline)
	d.prompt = &p
	d.picker = nil
	d.m.layout()
	p.input.SetValue(initial)
}

// askText asks for a text of several lines. save must start an edit, or close the prompt.
func (d *dialog) askText(title, draft string, save func(typed string)) {
	d.ask(prompt{title: title, verb: "save", multiline: true, onConfirm: save}, draft)
}

func (d *dialog) pick(title string, rows widget.Rows, onChoose func(row int)) {
	d.picker = &picker{Popup: widget.Popup{Title: title}, onChoose: onChoose}
	d.picker.List.NoCursor = onChoose == nil
	d.picker.List.Set(rows)
}

// A choice is a row of a menu.
type choice struct {
	label string
	act   func()
}

func menuRows(choices []choice) widget.Rows {
	draw := func(row, width int) []string { return widget.Hang(" ", choices[row].label, width) }
	return widget.RowsOf(choices, draw, func(c choice) string { return ansi.Strip(c.label) })
}

func (d *dialog) offer(title string, choices ...choice) {
	d.pick(title, menuRows(choices), func(row int) { choices[row].act() })
}

// startAt selects a row of the picker that was just opened.
func (d *dialog) startAt(row int) {
	d.m.layout()
	d.picker.List.Jump(row)
}

func (d *dialog) close() {
	d.prompt = nil
	d.picker = nil
}

// choose closes the picker and acts on its selected row.
func (d *dialog) choose() {
	p := d.picker
	d.close()
	if p.onChoose != nil && p.List.Count > 0 {
		p.onChoose(p.List.Cursor)
	}
}

// typeInPrompt gives a key or a paste to the prompt. In a one-line prompt, up and down move in the pane.
func (d *dialog) typeInPrompt(msg tea.Msg) {
	p := d.prompt
	key, _ := msg.(tea.KeyPressMsg)
	name := key.String()
	switch {
	case name == "enter":
		p.onConfirm(strings.TrimSpace(p.input.Value()))
	case name == "esc":
		d.close()
		if p.onCancel != nil {
			p.onCancel()
		}
	case name == "up" && !p.multiline:
		d.m.focusedPane().list.Step(-1)
	case name == "down" && !p.multiline:
		d.m.focusedPane().list.Step(1)
	default:
		changed := p.input.Update(msg)
		if changed && p.onChange != nil {
			p.onChange(p.input.Value())
		}
	}
}

// holdPrompt keeps keys from the open prompt while its text is saved. The function that it returns closes the
// prompt, or shows in it why the edit failed.
func (d *dialog) holdPrompt() (release func(error)) {
	p := d.prompt
	if p == nil {
		return func(error) {}
	}
	p.saving = true
	return func(err error) {
		p.saving = false
		if err != nil {
			p.input.Error = explain(err)
		} else if d.prompt == p {
			d.close()
		}
	}
}
