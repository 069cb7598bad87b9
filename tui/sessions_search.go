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

func (p *sessionsTab) searchSessions() {
	p.focus = 0
	p.m.dialog.ask(prompt{
		title: "Search sessions", verb: "open the match", onChange: p.startSearch,
		onConfirm: func(_ string) {
			p.m.dialog.close()
			p.open()
		},
	}, p.search.Text)
}

// startSearch cancels the search that runs, and shows the new one's matches as they come.
func (p *sessionsTab) startSearch(literal string) {
	if p.stop != nil {
		p.stop()
	}
	p.search.Text, p.search.Limit = literal, mostMatches
	p.m.find.matcher = widget.NewMatcher(literal)
	p.matches, p.outcome, p.list, p.previewStale = nil, "", widget.List{}, true
	p.searching, p.stop = context.WithCancel(context.Background())
	if p.show(); literal == "" {
		return
	}
	ctx, project, search := p.searching, p.m.data.project, p.search
	found := make(chan []session.Match, mostMatches) // room for all, so the search never waits for the UI
	var outcome string
	p.m.jobs.run(func() tea.Msg {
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
		return result(func() {
			if p.searching != ctx {
				return
			}
			if p.matches = append(p.matches, matches...); running {
				p.m.jobs.run(receive)
			} else {
				p.outcome = outcome
			}
			p.show()
		})
	}
	p.m.jobs.run(receive)
}

func (p *sessionsTab) toggleAllProjects() {
	p.search.All = !p.search.All
	p.startSearch(p.search.Text)
	p.refresh()
}

func (p *sessionsTab) toggleSearchTools() {
	p.search.Tools = !p.search.Tools
	p.startSearch(p.search.Text)
	p.m.flash.say(map[bool]string{true: "Searching tool calls and output too.", false: "Searching only what was said."}[p.search.Tools])
}
