package tui

import "holdfast/tui/widget"

// A detailPane shows what a job works out about the row that is selected in the other pane.
// Its key is everything that the job depends on, apart from the files.
type detailPane[Key comparable] struct {
	list  widget.List
	items []listItem // if it lists quotations
	key   Key
	stale bool // the files have changed since the last job started
}

// load starts the job, unless the pane is up to date. It drops a result whose key is no longer the pane's.
func (p *detailPane[Key]) load(m *Model, name jobName, key Key, work job) {
	if key == p.key && !p.stale {
		return
	}
	if key != p.key {
		p.list.Jump(0)
	}
	p.key = key
	p.stale = false
	m.jobs.start(name, func() result {
		apply := work()
		return func() {
			if p.key == key {
				apply()
			}
		}
	})
}

func (p *detailPane[Key]) setItems(theme *widget.Theme, items []listItem) {
	p.items = items
	p.list.Set(itemRows(theme, items))
}

// selectedLine returns the line of the item under the cursor, if this pane has the focus, or else 0.
func (p *detailPane[Key]) selectedLine() int {
	if !p.list.Focused || p.list.Count == 0 {
		return 0
	}
	return p.items[p.list.Cursor].line
}

// A sessionLine names a session by its path, and a line in it or else 0.
type sessionLine struct {
	path string
	line int
}
