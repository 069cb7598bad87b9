package tui

import "holdfast/tui/widget"

// As the window shrinks, two panes first stand side by side, then stack, and then only the focused one shows.
const (
	minSideBySideWidth = 104
	minStackedHeight   = 17 // the height of the panes' area
	minWidth           = 30
	minHeight          = 10
	minSpacedHeight    = 30 // for blank lines between rows
	minMapHeight       = 14

	focusedPercent = 62 // the focused pane's share of the height, when stacked
)

// A placedPane is a pane with its area of the screen, unless it is hidden behind the focused one.
type placedPane struct {
	pane
	widget.Rect
	hidden bool
}

// layout is the one place that decides where things go. It also gives each list its size.
func (m *Model) layout() []placedPane {
	const otherLines = 3 // the header, the status line and the hints
	area := widget.Rect{Y: 1, W: max(m.width, minWidth), H: max(m.height, minHeight) - otherLines}
	if banner(m) != "" {
		area.Y++
		area.H--
	}
	if m.showsMap() {
		area.H--
	}
	if prompt := m.dialog.prompt; prompt != nil { // A prompt takes the status line's place.
		area.H = max(3, area.H+1-prompt.input.Resize(area.W, area.H))
	}
	var placed []placedPane
	panes := m.active.panes()
	for i, p := range panes {
		p.list.Focused = i == min(m.active.base().focus, len(panes)-1)
		placed = append(placed, placedPane{pane: p, Rect: area})
	}
	if len(placed) == 2 {
		divide(&placed[0], &placed[1], area, m.active.base().zoomed)
	}
	for _, p := range placed {
		p.list.Resize(p.W-widget.BoxMargin, p.H-2)
		p.list.ClampScroll()
	}
	if picker := m.dialog.picker; picker != nil {
		picker.Place(area)
	}
	return placed
}

// showsMap reports whether Review's map is on the screen.
func (m *Model) showsMap() bool {
	hasTallPrompt := m.dialog.prompt != nil && m.dialog.prompt.multiline
	return m.active == m.review && m.height >= minMapHeight && !hasTallPrompt
}

func divide(first, second *placedPane, area widget.Rect, zoomed bool) {
	switch {
	case zoomed || area.W < minSideBySideWidth && area.H < minStackedHeight:
		first.hidden = !first.list.Focused
		second.hidden = !second.list.Focused
	case area.W >= minSideBySideWidth:
		first.W = area.W * first.percent / 100
		second.X = first.W
		second.W = area.W - first.W
	default:
		first.H = area.H * focusedPercent / 100
		if !first.list.Focused {
			first.H = area.H - first.H
		}
		if first.list.Count > 0 { // A short list leaves its room to the second pane.
			first.list.Resize(area.W-widget.BoxMargin, first.H-2)
			first.H = first.list.LinesNeeded(first.H-2) + 2
		}
		second.Y = area.Y + first.H
		second.H = area.H - first.H
	}
}

// gap returns a blank line to put above a row, if the window is tall enough to spare it.
func (m *Model) gap(row int) []string {
	if m.height < minSpacedHeight {
		return nil
	}
	return widget.Spaced(row)
}
