package widget

import (
	"strings"

	"charm.land/bubbles/v2/textarea"
	tea "charm.land/bubbletea/v2"

	"holdfast/core/text"
)

// The text area turns tabs into spaces, so it is given this noncharacter in their place.
const tabStandIn = "\uFDD0"

// An Input is a box to type in. It uses the terminal's real cursor, which an input method needs.
type Input struct {
	Error string // shown in the bottom border until the text changes

	title     string
	multiline bool
	area      textarea.Model
	width     int
}

// NewInput returns an empty box.
func NewInput(title string, multiline bool) *Input {
	area := textarea.New()
	area.Prompt = ""
	area.ShowLineNumbers = false
	area.CharLimit = 0
	area.MaxWidth = 0
	area.DynamicHeight = true
	area.MaxContentHeight = 1 << 20
	area.SetStyles(textarea.Styles{Cursor: textarea.CursorStyle{Shape: tea.CursorBar, Blink: true}})
	area.SetVirtualCursor(false)
	// The paste key would start other programs. The terminal's own paste works.
	area.KeyMap.Paste.SetEnabled(false)
	area.Focus()
	return &Input{title: title, multiline: multiline, area: area}
}

// Value returns the text.
func (in *Input) Value() string { return strings.ReplaceAll(in.area.Value(), tabStandIn, "\t") }

// SetValue replaces the text, and puts the cursor at its end.
func (in *Input) SetValue(value string) {
	in.area.SetValue(strings.ReplaceAll(value, "\t", tabStandIn))
}

// MoveToStart puts the cursor before the text.
func (in *Input) MoveToStart() { in.area.MoveToBegin() }

// Resize lets the box grow to two thirds of the given room, and returns its height.
func (in *Input) Resize(width, room int) int {
	maxHeight := max(1, room*2/3-2)
	if width != in.width || maxHeight != in.area.MaxHeight {
		in.width = width
		in.area.MaxHeight = maxHeight
		in.area.SetWidth(width - BoxMargin)
	}
	return in.area.Height() + 2
}

// Update takes a key or a paste, and reports whether the text changed.
func (in *Input) Update(msg tea.Msg) bool {
	switch typed := msg.(type) {
	case tea.PasteMsg:
		msg = in.paste(text.Clean(typed.Content))
	case tea.KeyPressMsg:
		switch typed.String() {
		case "ctrl+j", "alt+enter", "shift+enter":
			msg = in.paste("\n")
		case "tab":
			msg = in.paste("\t")
		}
	}
	before := in.area.Value()
	in.area, _ = in.area.Update(msg)
	if in.area.Value() == before {
		return false
	}
	in.Error = ""
	return true
}

func (in *Input) paste(content string) tea.PasteMsg {
	if in.multiline {
		return tea.PasteMsg{Content: strings.ReplaceAll(content, "\t", tabStandIn)}
	}
	return tea.PasteMsg{Content: strings.NewReplacer("\n", " ", "\t", " ").Replace(content)}
}

// Draw returns the box's lines.
func (in *Input) Draw(t *Theme) []string {
	var lines []string
	for line := range strings.SplitSeq(in.area.View(), "\n") {
		lines = append(lines, Fit(" "+strings.ReplaceAll(line, tabStandIn, t.Muted.Render("⇥")), in.width-2))
	}
	return t.Box(t.Title.Render(in.title), t.Bad.Render(in.Error), lines, in.width, true)
}

// Cursor returns the cursor's place on the screen, given the line on which the box starts.
func (in *Input) Cursor(top int) *tea.Cursor {
	cursor := in.area.Cursor()
	cursor.X += 2
	cursor.Y += top + 1
	return cursor
}
