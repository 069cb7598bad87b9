// Package tui is the terminal UI: one model, a file per tab, one key table and one theme.
//
// Only Update changes the model. Slow work runs as a job (jobs.go) and comes back as a function for Update to call.
package tui

import (
	"os/exec"
	"path/filepath"
	"strings"

	tea "charm.land/bubbletea/v2"
	"charm.land/lipgloss/v2"

	"holdfast/core/hint"
	"holdfast/core/project"
	"holdfast/core/redact"
	"holdfast/core/session"
	"holdfast/core/snapshot"
	"holdfast/core/text"
	"holdfast/tui/widget"
)

// Options say what the UI opens on.
type Options struct {
	Project *project.Project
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
	list  *widget.List
	share int // percent of the width, for the first of two
}

// A Model is the whole UI.
type Model struct {
	Options
	theme         widget.Theme
	bindings      []binding
	width, height int
	tab           tab
	focus         [tabCount]int

	loaded
	follower *session.Follower
	loading  chan struct{} // closed when the session's first load has ended
	asOf     int           // the line that the snapshot is shown at, or 0 for now

	sessions    sessionsPane
	review      reviewPane
	brief       briefPane
	lessons     lessonsPane
	keywords    keywordsPane
	compactions compactionsPane

	prompt     *prompt
	picker     *picker
	query      string
	flash      flash
	edits      edits
	typedAhead []tea.Msg

	jobs      jobs
	watch     func(transcript string, files []string)
	exec      func(*exec.Cmd, tea.ExecCallback) tea.Cmd
	quitting  bool
	wantsDemo bool
}

// loaded is what all tabs show, read in one job.
type loaded struct {
	session   *session.Session // nil until one is open
	snap      snapshot.Snapshot
	live      bool
	installed bool
	problem   error
}

// New makes the model.
func New(options Options) *Model {
	m := &Model{Options: options, theme: widget.NewTheme(true), bindings: keyTable(), width: 80, height: 24}
	m.watch, m.exec = func(string, []string) {}, tea.ExecProcess
	m.installed = true // until known, so that no warning flickers
	m.refuse(options.Notice)
	return m
}

func (m *Model) pane() pane {
	return [tabCount]pane{&m.sessions, &m.review, &m.brief, &m.lessons, &m.keywords, &m.compactions}[m.tab]
}

// focused is the list that keys move in.
func (m *Model) focused() *widget.List {
	if m.picker != nil {
		return &m.picker.list
	}
	panels := m.pane().panels(m)
	return panels[min(m.focus[m.tab], len(panels)-1)].list
}

// Init starts loading.
func (m *Model) Init() tea.Cmd {
	if m.Path != "" {
		m.openSession(m.Path)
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
		m.theme = widget.NewTheme(msg.IsDark())
		m.review.bodies = nil
		m.review.show(m)
		m.pane().refresh(m)
	case tea.KeyPressMsg, tea.PasteMsg:
		m.typed(msg)
	case tea.MouseMsg:
		m.mouse(msg)
	}
	m.settle()
	for len(m.typedAhead) > 0 && !m.quitting && !m.mustWait(m.typedAhead[0]) {
		next := m.typedAhead[0]
		m.typedAhead = m.typedAhead[1:]
		m.handle(next)
		m.settle()
	}
	if m.quitting && !m.jobs.busy(saveJob) {
		return m, tea.Quit
	}
	return m, m.jobs.drain()
}

func (m *Model) settle() {
	m.layout()
	m.pane().follow(m)
}

func (m *Model) showTab(t tab) {
	m.tab, m.picker, m.query = t, nil, ""
	m.layout()
	m.pane().refresh(m)
}

// A flash is a message that stands in the status line until the next key.
type flash struct {
	message string
	tone    func(widget.Theme) lipgloss.Style
}

func (m *Model) say(message string) {
	m.flash = flash{message, func(t widget.Theme) lipgloss.Style { return t.Good }}
}

func (m *Model) refuse(message string) {
	m.flash = flash{message, func(t widget.Theme) lipgloss.Style { return t.Warn }}
}

func (m *Model) fail(err error) {
	m.flash = flash{explain(err), func(t widget.Theme) lipgloss.Style { return t.Bad }}
}

// explain is an error and its hint on one line. A file goes by its name alone, to leave room for the cause.
func explain(err error) string {
	message := err.Error()
	if path, cause, found := strings.Cut(strings.TrimPrefix(message, "open "), ": "); found && filepath.IsAbs(path) {
		message = filepath.Base(path) + ": " + cause
	}
	return text.OneLine(redact.Safe(strings.TrimSuffix(message+"; "+hint.Of(err), "; ")))
}
