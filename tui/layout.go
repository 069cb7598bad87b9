package tui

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
	rect
	hidden bool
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
		p.list.focused = i == min(m.focus[m.tab], len(panels)-1)
		all = append(all, placed{panel: p, rect: body})
	}
	if len(all) == 2 {
		divide(&all[0], &all[1], body)
	}
	for _, p := range all {
		p.list.resize(p.w-panelChrome, p.h-2)
		p.list.settle()
	}
	if m.picker != nil {
		m.picker.place(body)
	}
	return all
}

func divide(first, second *placed, body rect) {
	switch {
	case body.w >= sideBySideWidth:
		first.w = body.w * first.share / 100
		second.x, second.w = first.w, body.w-first.w
	case body.h >= stackedHeight:
		if first.h = body.h * focusedShare / 100; !first.list.focused {
			first.h = body.h - first.h
		}
		if first.list.resize(body.w-panelChrome, first.h-2); first.list.count > 0 {
			first.h = first.list.needs(first.h-2) + 2
		}
		second.y, second.h = body.y+first.h, body.h-first.h
	default:
		first.hidden, second.hidden = !first.list.focused, !second.list.focused
	}
}
