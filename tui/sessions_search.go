package tui

import (
	"context"

	tea "charm.land/bubbletea/v2"

	"holdfast/core/session"
	"holdfast/core/text"
	"holdfast/tui/widget"
)

// This file is the search across sessions.

const mostMatches = 500

func (m *Model) searchSessions() {
	p := &m.sessions
	m.focus[sessionsTab] = 0
	m.ask(prompt{
		title: "Search sessions", verb: "open the match", changed: p.startSearch,
		confirm: func(m *Model, _ string) {
			m.prompt = nil
			p.open(m)
		},
	}, p.search.Text)
}

// startSearch cancels the search that runs, and shows the new one's matches as they come.
func (p *sessionsPane) startSearch(m *Model, literal string) {
	if p.stop != nil {
		p.stop()
	}
	p.search.Text, p.search.Limit, m.query = literal, mostMatches, literal
	p.matches, p.outcome, p.list, p.previewStale = nil, "", widget.List{}, true
	p.searching, p.stop = context.WithCancel(context.Background())
	if p.show(m); literal == "" {
		return
	}
	ctx, project, search := p.searching, m.Project, p.search
	found := make(chan []session.Match, mostMatches) // room for all, so the search never waits for the UI
	var outcome string
	m.jobs.run(func() tea.Msg {
		defer close(found)
		more, err := session.RunSearch(ctx, project, search, func(matches []session.Match) { found <- matches })
		if outcome = "done"; more {
			outcome = "the newest " + text.Number(mostMatches)
		} else if err != nil {
			outcome = explain(err)
		}
		return nil
	})
	var receive tea.Cmd
	receive = func() tea.Msg {
		matches, running := <-found
		for len(found) > 0 {
			matches = append(matches, <-found...)
		}
		return finished(func(m *Model) {
			if p.searching != ctx {
				return
			}
			if p.matches = append(p.matches, matches...); running {
				m.jobs.run(receive)
			} else {
				p.outcome = outcome
			}
			p.show(m)
		})
	}
	m.jobs.run(receive)
}

func (m *Model) toggleAllProjects() {
	p := &m.sessions
	p.search.All = !p.search.All
	p.startSearch(m, p.search.Text)
	p.refresh(m)
}

func (m *Model) toggleSearchTools() {
	p := &m.sessions
	p.search.Tools = !p.search.Tools
	p.startSearch(m, p.search.Text)
	m.say(map[bool]string{true: "Searching tool calls and output too.", false: "Searching only what was said."}[p.search.Tools])
}
