package tui

import (
	"time"

	tea "charm.land/bubbletea/v2"
)

const (
	countdownSeconds = 10
	// typingPause is how long the keyboard must have been still before the page takes a key. A queued /compact can
	// appear in the middle of a sentence, and the enter that ends it is not meant for the page.
	typingPause = 400 * time.Millisecond
)

// A compactPage is what a manual /compact shows first. It stands in front of the whole UI, which loads the session
// for both. compact_view.go draws it.
type compactPage struct {
	m *Model

	showsKeys bool // the first pause is over
	listening bool // the user has stopped what they were typing
	typed     int  // keys that came before that
	seconds   int  // until it compacts; 0 once the user has opened the UI
	reviewing bool // the whole UI has the screen
	done      bool
	cancelled bool

	after func(time.Duration, result)
}

func newCompactPage(m *Model) *compactPage {
	return &compactPage{m: m, seconds: countdownSeconds, after: m.jobs.after}
}

func (p *compactPage) Init() tea.Cmd {
	p.awaitPause()
	p.after(time.Second, p.countDown)
	return p.m.Init()
}

// awaitPause starts listening after a pause, unless another key comes first.
func (p *compactPage) awaitPause() {
	typed := p.typed
	p.after(typingPause, func() {
		p.showsKeys = true
		p.listening = p.listening || p.typed == typed
	})
}

func (p *compactPage) countDown() {
	if p.seconds == 0 {
		return
	}
	p.seconds--
	p.done = p.done || p.seconds == 0
	p.after(time.Second, p.countDown)
}

func (p *compactPage) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	m := p.m
	switch msg.(type) {
	case tea.KeyPressMsg, tea.PasteMsg, tea.MouseMsg:
		if p.reviewing && keyName(msg) != "ctrl+c" {
			m.update(msg)
		} else {
			p.press(keyName(msg))
		}
	default:
		m.update(msg)
	}
	// An edit is saved before the UI is left, so that one that fails is seen.
	if !m.isWriting() {
		if p.done {
			return p, tea.Quit
		}
		if m.quitting {
			p.leaveUI()
		}
	}
	return p, m.jobs.drain()
}

func (p *compactPage) press(key string) {
	switch {
	case p.done:
	case !p.listening:
		p.typed++
		p.awaitPause()
	case key == "enter":
		p.done = true
	case key == "esc", key == "ctrl+c":
		p.done, p.cancelled = true, true
	case key == "tab":
		p.reviewing, p.seconds = true, 0
	}
}

// leaveUI returns to the page, and to the session as it is now, whatever the user has looked at.
func (p *compactPage) leaveUI() {
	m := p.m
	p.reviewing, m.quitting, m.keyQueue = false, false, nil
	m.openSession(m.options.Path)
	if m.data.asOf != 0 {
		m.data.asOf = 0
		m.data.reload()
	}
}
