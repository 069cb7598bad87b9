// Package tui is the terminal UI.
//
// Start with Model, which routes input and draws the frame around the active tab, and then read tab.go. Each tab
// has files of its own, named after it. Only Update changes state: slow work runs as a job (jobs.go) and returns a
// function for Update to call.
package tui

import (
	"errors"
	"fmt"
	"os/exec"

	tea "charm.land/bubbletea/v2"

	"holdfast/core/project"
	"holdfast/core/session"
	"holdfast/tui/widget"
)

// Options say what the UI opens on.
type Options struct {
	Project *project.Project
	Path    string // the transcript to open; empty for the project's default session
	Demo    bool
	// CompactText is set while a /compact waits for the session at Path. It is the text given to that command.
	CompactText *string
}

// A Model is the whole UI: the tabs, and the parts that they share.
type Model struct {
	options       Options
	theme         *widget.Theme
	width, height int

	tabs     []tab
	active   tab
	review   *reviewTab   // where other tabs show a line
	lessons  *lessonsTab  // where Review drafts a lesson
	cameFrom *sessionsTab // has the search whose match is open, or is nil
	keyQueue []tea.Msg    // keys that wait for the result of earlier ones

	data   loader
	jobs   jobs
	edits  edits
	dialog dialog
	find   finder
	flash  flash

	execProcess    func(*exec.Cmd, tea.ExecCallback) tea.Cmd
	writeClipboard func(string) (place string)
	canSuspend     func() bool
	quitting       bool
	wantsDemo      bool
}

// New returns a model that has loaded nothing yet.
func New(options Options) *Model {
	m := &Model{options: options, theme: widget.NewTheme(true), width: 80, height: 24, execProcess: tea.ExecProcess}
	m.data = loader{m: m, project: options.Project, watch: func([]string) {}}
	m.jobs.next = map[jobName]job{}
	m.writeClipboard, m.canSuspend = writeClipboard, isShellJob
	m.edits.m = m
	m.dialog.m = m
	m.find.m = m
	m.addTabs()
	return m
}

// Init starts loading.
func (m *Model) Init() tea.Cmd {
	if m.options.Path != "" {
		m.openSession(m.options.Path)
	} else {
		m.openDefaultSession()
	}
	m.jobs.run(tea.RequestBackgroundColor)
	return m.jobs.drain()
}

// Update handles one message.
func (m *Model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	m.update(msg)
	if m.quitting && !m.isWriting() {
		return m, tea.Quit
	}
	return m, m.jobs.drain()
}

// isWriting reports whether an edit or a copy would be lost by quitting now.
func (m *Model) isWriting() bool { return m.jobs.running(saveJob) || m.jobs.running(copyJob) }

func (m *Model) update(msg tea.Msg) {
	switch msg := msg.(type) {
	case result:
		msg()
	case tea.WindowSizeMsg:
		m.width, m.height = msg.Width, msg.Height
		m.layout()
		m.active.refresh()
	case tea.BackgroundColorMsg:
		m.theme = widget.NewTheme(msg.IsDark())
		m.active.refresh()
	case tea.KeyPressMsg, tea.PasteMsg:
		m.queueKey(msg)
	case tea.MouseMsg:
		m.handleMouse(msg)
	}
	for {
		m.layout()
		m.active.sync()
		if !m.handleQueuedKey() {
			break
		}
	}
}

func (m *Model) showTab(t tab) {
	m.active = t
	m.cameFrom = nil
	m.dialog.picker = nil
	m.find.set("")
	m.layout()
	t.refresh()
}

// openSession shows a session in Review.
func (m *Model) openSession(path string) {
	if !m.data.isOpen(path) {
		for _, t := range m.tabs {
			t.forgetSession()
		}
		m.data.open(path)
	}
	m.showTab(m.review)
}

// openDefaultSession looks for the session in the background, so that the first frame does not wait for it.
// If there is none, or no clear choice, it shows Sessions.
func (m *Model) openDefaultSession() {
	current := m.data.project
	m.active = m.review
	m.data.finding = true
	m.jobs.start(blockingJob, func() result {
		path, err := session.Find(current, "")
		return func() {
			m.data.finding = false
			if m.data.follower != nil {
				return
			}
			if err == nil {
				m.openSession(path)
				return
			}
			if _, several := errors.AsType[session.ManyLive](err); several {
				m.flash.warn("Several sessions are live here. Pick one.")
			}
			m.showTab(m.tabs[0])
			m.data.reload()
		}
	})
}

// runProgram gives the terminal to another program, and reloads when that program has ended.
func (m *Model) runProgram(name string, command *exec.Cmd) {
	m.jobs.run(m.execProcess(command, func(err error) tea.Msg {
		return result(func() {
			if err != nil {
				m.flash.fail(fmt.Errorf("%s: %w", name, err))
			}
			m.data.reload()
		})
	}))
}
