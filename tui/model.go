// Package tui is the terminal UI: one model, a file per tab, one key table and one theme.
//
// Only Update changes the model. Slow work runs as a job (jobs.go) and comes back as a function for Update to call.
package tui

import (
	tea "charm.land/bubbletea/v2"
	"golang.org/x/text/width"

	"holdfast/core"
	"holdfast/core/safefile"
	"holdfast/core/snapshot"
	"holdfast/core/text"
)

// Options say what the UI opens on.
type Options struct {
	Project *core.Project
	Path    string // a transcript; without one the UI opens on Sessions
	Notice  string
	Demo    bool
}

type tab int

const (
	sessionsTab tab = iota
	reviewTab
	briefTab
	lessonsTab
	keywordsTab
	compactionsTab
	tabCount
)

var tabNames = [tabCount]string{"Sessions", "Review", "Brief", "Lessons", "Keywords", "Compactions"}

// A pane is one tab.
type pane interface {
	// panels are its one or two lists, with their titles.
	panels(m *Model) []panel
	// refresh starts the jobs that fill it, when it is shown and when what it shows has changed.
	refresh(m *Model)
	// follow starts the jobs for what has come under the cursor or into view. It is called after every message.
	follow(m *Model)
	// open is what enter does.
	open(m *Model)
	// status is the line below the panels.
	status(m *Model) (left, right string)
}

type panel struct {
	title string
	list  *list
	share int // percent of the width, for the first of two
}

// A Model is the whole UI.
type Model struct {
	Options
	theme         theme
	bindings      []binding
	width, height int
	tab           tab
	focus         [tabCount]int

	loaded
	follower *core.Follower
	loading  chan struct{} // closed when the session's first load has ended
	asOf     int           // the line that the snapshot is shown at, or 0 for now

	sessions    sessionsPane
	review      reviewPane
	brief       briefPane
	lessons     lessonsPane
	keywords    keywordsPane
	compactions compactionsPane

	prompt *prompt
	picker *picker
	query  string
	flash  string // until the next key
	undo   []undoable

	jobs      jobs
	watch     func(transcript string, files []string)
	quitting  bool
	wantsDemo bool
}

// loaded is what all tabs show, read in one job.
type loaded struct {
	session   *core.Session // nil until one is open
	snap      snapshot.Snapshot
	live      bool
	installed bool
	problem   error
}

type undoable struct {
	what    string
	changes []safefile.Change
}

// New makes the model.
func New(options Options) *Model {
	m := &Model{Options: options, theme: newTheme(true), bindings: keyTable(), width: 80, height: 24, watch: func(string, []string) {}}
	m.installed = true // until known, so that no warning flickers
	m.flash = m.theme.warn.Render(options.Notice)
	return m
}

func (m *Model) pane() pane {
	return [tabCount]pane{&m.sessions, &m.review, &m.brief, &m.lessons, &m.keywords, &m.compactions}[m.tab]
}

// focused is the list that keys move in.
func (m *Model) focused() *list {
	if m.picker != nil {
		return &m.picker.list
	}
	panels := m.pane().panels(m)
	return panels[min(m.focus[m.tab], len(panels)-1)].list
}

// Init starts loading.
func (m *Model) Init() tea.Cmd {
	if m.Path != "" {
		m.openSession(m.Path, 0)
	} else {
		m.reload()
	}
	m.jobs.run(tea.RequestBackgroundColor)
	return m.jobs.drain()
}

// Update handles one message.
func (m *Model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case finished:
		msg(m)
	case tea.WindowSizeMsg:
		m.width, m.height = msg.Width, msg.Height
		m.layout()
		m.pane().refresh(m)
	case tea.BackgroundColorMsg:
		m.theme = newTheme(msg.IsDark())
		m.review.bodies = nil
		m.review.show(m)
		m.pane().refresh(m)
	case tea.KeyPressMsg:
		m.press(msg)
	case tea.MouseMsg:
		m.mouse(msg)
	default:
		if m.prompt != nil {
			m.prompt.update(m, msg)
		}
	}
	m.layout()
	m.pane().follow(m)
	if m.quitting && m.jobs.saved() {
		return m, tea.Quit
	}
	return m, m.jobs.drain()
}

func (m *Model) press(key tea.KeyPressMsg) {
	if m.prompt != nil && key.String() != "ctrl+c" {
		m.prompt.press(m, key)
		return
	}
	// With an IME on, keys come in their full-width forms, and a letter that is a vowel comes as kana.
	name := width.Fold.String(key.String())
	if vowel, ok := imeKeys[name]; ok {
		name = vowel
	}
	for _, b := range m.bindings {
		if b.matches(m, name) {
			m.flash = ""
			b.run(m)
			return
		}
	}
}

var imeKeys = map[string]string{"あ": "a", "い": "i", "う": "u", "え": "e", "お": "o", "・": "/"}

func (m *Model) showTab(t tab) {
	m.tab, m.picker, m.query = t, nil, ""
	m.layout()
	m.pane().refresh(m)
}

func (m *Model) say(message string) { m.flash = m.theme.good.Render(text.OneLine(text.Clean(message))) }

func (m *Model) refuse(message string) { m.flash = m.theme.warn.Render(message) }

func (m *Model) fail(err error) { m.flash = m.theme.bad.Render(explain(err)) }
