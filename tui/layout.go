package tui

import "holdfast/tui/widget"

// Below these sizes two panels stop sharing the screen: first they stack, then only the focused one shows.
const (
	sideBySideWidth = 104
	stackedHeight   = 18 // of the room for panels
	leastWidth      = 30
	leastHeight     = 10

	focusedShare = 62 // percent of the height, when stacked
	panelChrome  = 4  // two borders, the cursor's column and a margin
)

// A placed panel has a place, unless it is hidden behind the focused one.
type placed struct {
	panel
	widget.Rect
	hidden bool
}

// layout is the one place that decides where things go, and gives each list its size.
func (m *Model) layout() []placed {
	body := widget.Rect{0, 1, max(m.width, leastWidth), max(m.height, leastHeight) - 3}
	if m.banner() != "" {
		body.Y, body.H = body.Y+1, body.H-1
	}
	if m.prompt != nil {
		body.H = max(3, body.H-m.prompt.resize(body.W, body.H)+1)
	}
	var all []placed
	panels := m.pane().panels(m)
	for i, p := range panels {
		p.list.Focused = i == min(m.focus[m.tab], len(panels)-1)
		all = append(all, placed{panel: p, Rect: body})
	}
	if len(all) == 2 {
		divide(&all[0], &all[1], body)
	}
	for _, p := range all {
		p.list.Resize(p.W-panelChrome, p.H-2)
		p.list.Settle()
	}
	if m.picker != nil {
		m.picker.place(body)
	}
	return all
}

func divide(first, second *placed, body widget.Rect) {
	switch {
	case body.W >= sideBySideWidth:
		first.W = body.W * first.share / 100
		second.X, second.W = first.W, body.W-first.W
	case body.H >= stackedHeight:
		if first.H = body.H * focusedShare / 100; !first.list.Focused {
			first.H = body.H - first.H
		}
		if first.list.Resize(body.W-panelChrome, first.H-2); first.list.Count > 0 {
			first.H = first.list.Needs(first.H-2) + 2
		}
		second.Y, second.H = body.Y+first.H, body.H-first.H
	default:
		first.hidden, second.hidden = !first.list.Focused, !second.list.Focused
	}
}
