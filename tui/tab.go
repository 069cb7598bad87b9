package tui

import "holdfast/tui/widget"

// addTabs lists the tabs in their order. To add a tab, write a type that embeds baseTab and name it here.
func (m *Model) addTabs() {
	base := baseTab{m: m}
	m.review = &reviewTab{baseTab: base}
	m.lessons = &lessonsTab{baseTab: base}
	m.lessons.proposals.tab = &m.lessons.baseTab
	m.tabs = []tab{
		&sessionsTab{baseTab: base},
		m.review,
		&briefTab{baseTab: base},
		m.lessons,
		&keywordsTab{baseTab: base},
		&compactionsTab{baseTab: base},
	}
	m.active = m.tabs[0]
}

// A tab is one screen of the UI.
type tab interface {
	title() string
	// keys returns the tab's own keys, which win over the global ones.
	keys() []binding
	// panes returns the tab's one or two panes.
	panes() []pane
	// status returns the two ends of the line below the panes.
	status() (left, right string)
	// refresh is called when the tab is shown, and when the files, the size or the theme have changed.
	refresh()
	// loading reports whether keys that act on the selection must wait, because the selection is about to change.
	loading() bool

	// baseTab has defaults for the methods below.

	// help returns paragraphs that explain the tab, to stand below its keys in the help.
	help() []string
	// sync is called after every message. It starts the jobs for what has come under the cursor or into view.
	sync()
	// cancel leaves one mode of the tab when the user presses esc.
	cancel()
	// forgetSession is called before another session is opened.
	forgetSession()
	base() *baseTab
}

// A pane is a list in a box.
type pane struct {
	title   string
	list    *widget.List
	percent int // the first pane's share of the width

	highlight   *widget.Matcher // if set, marked while the user finds nothing else
	copy        func()          // if set, replaces copying the selected row's text
	findsUpward bool            // for a list that is read from its end

	search func(query string) rowSearch // if set, replaces finding in the rows' text
	found  func(hit)                    // if set, replaces selecting the row that was found
}

// A baseTab holds what every tab has.
type baseTab struct {
	m      *Model
	focus  int  // the index of the pane that keys act on
	zoomed bool // the focused pane has the whole window
}

func (b *baseTab) help() []string { return nil }
func (b *baseTab) sync()          {}
func (b *baseTab) cancel()        {}
func (b *baseTab) forgetSession() {}
func (b *baseTab) base() *baseTab { return b }

// rangeKey is the key that selects several rows of the first pane.
func (b *baseTab) rangeKey(hint string, list *widget.List) binding {
	return binding{"V", hint, "start selecting a range, or stop", func() {
		b.focus = 0
		list.Ranged = !list.Ranged && list.Count > 0
		list.Anchor = list.Cursor
	}}
}

// focusedPane returns the pane that keys act on. A picker counts as a pane while it is open.
func (m *Model) focusedPane() pane {
	if picker := m.dialog.picker; picker != nil {
		return pane{list: &picker.List}
	}
	panes := m.active.panes()
	return panes[min(m.active.base().focus, len(panes)-1)]
}
