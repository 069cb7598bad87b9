package tui

import (
	"holdfast/core/redact"
	"holdfast/core/text"
)

// This file finds text in the focused list. Sessions has a search of its own.

func (m *Model) find() {
	m.picker = nil
	from := m.focused().Cursor
	m.ask(prompt{
		title: "Find", verb: "keep",
		changed: func(m *Model, typed string) {
			m.query = typed
			m.findFrom(from, 1)
		},
		confirm: func(m *Model, _ string) { // only now are rows unfolded, or each letter would leave its own open
			m.prompt = nil
			m.findFrom(from, 1)
		},
		cancel: func(m *Model) { m.query = "" },
	}, "")
}

func (m *Model) findNext(direction int) {
	if m.query == "" {
		m.refuse("Press / to search first.")
		return
	}
	m.findFrom(m.focused().Cursor+m.towards(direction), direction)
}

// towards turns a direction round in the transcript, which is read from its end.
func (m *Model) towards(direction int) int {
	if m.focused() == &m.review.transcript {
		return -direction
	}
	return direction
}

func (m *Model) findFrom(row, direction int) {
	l, query, step := m.focused(), m.query, m.towards(direction)
	rows := l.Source
	if query == "" {
		return
	}
	m.jobs.start(findJob, func() finished {
		finder, found := text.NewFinder(query), -1
		for i := 0; i < rows.Count && found < 0; i++ {
			if at := (row + i*step + 2*rows.Count) % rows.Count; finder.In(rows.Text(at)) {
				found = at
			}
		}
		return func(m *Model) {
			if m.query != query || m.focused() != l {
				return
			}
			problem := ""
			if found < 0 {
				problem = "no match"
				m.refuse("No match for “" + redact.Excerpt(query, 60) + "”.")
			} else if l.Jump(found); l == &m.review.transcript {
				m.review.seeking = m.prompt == nil
			}
			if m.prompt != nil {
				m.prompt.problem = problem
			}
		}
	})
}
