package tui

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"os/exec"
	"path/filepath"
	"slices"

	"github.com/dustin/go-humanize"

	"holdfast/core/claude"
	"holdfast/core/redact"
	"holdfast/core/session"
	"holdfast/core/text"
	"holdfast/tui/widget"
)

// A sessionsPane lists sessions, or the matches of a search, beside a preview.
type sessionsPane struct {
	list, preview widget.List

	entries      []session.Entry
	listed       bool
	anywhere     bool // some project has a session
	compactions  map[session.Entry]int
	previewed    session.Match
	previewStale bool

	search    session.Search
	matches   []session.Match
	searching context.Context // of the search whose matches are shown
	stop      context.CancelFunc
	outcome   string // "" while it runs
}

func (p *sessionsPane) panels(m *Model) []panel {
	title, preview := "Sessions in this project", "Would be carried"
	if p.search.All {
		title = "Sessions in all projects"
	}
	switch {
	case p.search.Text != "":
		title, preview, p.list.Empty = "Matches"+title[len("Sessions"):], "The match", "Searching…"
		if p.outcome != "" {
			p.list.Empty = "No match. A searches all projects, and T tool calls too."
		}
	case !p.listed:
		p.list.Empty = "Looking for sessions…"
	case p.anywhere:
		p.list.Empty = "No session was started in this project. Press A for those of all projects."
	default:
		p.list.Empty = "No Claude Code session was found on this machine.\n\nPress D to try holdfast on a demo project."
	}
	p.preview.NoCursor = true
	return []panel{{title, &p.list, 50}, {title: preview, list: &p.preview}}
}

func (p *sessionsPane) refresh(m *Model) {
	project, all := m.Project, p.search.All
	m.query = p.search.Text
	p.previewStale = true
	m.jobs.start(sessionsJob, func() finished {
		entries, err := session.List(project, all)
		anywhere := len(entries) > 0 || session.HasSessions(project)
		return func(m *Model) {
			if err != nil {
				m.fail(err)
			}
			if was, _ := p.selected(); p.search.Text == "" {
				path := cmp.Or(was.Session.Path, m.Path)
				p.list.Cursor = max(0, slices.IndexFunc(entries, func(e session.Entry) bool { return e.Path == path }))
			}
			p.entries, p.listed, p.anywhere = entries, true, anywhere
			if p.show(m); p.list.Count > 0 {
				p.list.Reveal()
			}
		}
	})
}

// selected is the match under the cursor. In the plain list it has no line.
func (p *sessionsPane) selected() (session.Match, bool) {
	switch {
	case p.list.Count == 0:
		return session.Match{}, false
	case p.search.Text != "":
		return p.matches[p.list.Cursor], true
	}
	return session.Match{Session: p.entries[p.list.Cursor]}, true
}

func (p *sessionsPane) show(m *Model) {
	entries, matches := p.entries, p.matches
	if p.search.Text == "" {
		p.list.Set(widget.SourceOf(entries, func(row, width int) []string { return p.drawEntry(m, entries[row], width) }, func(e session.Entry) string { return e.ID }))
		return
	}
	p.list.Set(widget.SourceOf(matches, func(row, width int) (lines []string) {
		t, match := m.theme, matches[row]
		if row == 0 || matches[row-1].Session.Path != match.Session.Path {
			lines = widget.Heading(row, widget.Spread(" "+t.Bold.Render(match.Session.Title), t.Muted.Render(humanize.Time(match.Session.Modified)), width))
		}
		excerpt := widget.Hang(t.Muted.Render(fmt.Sprintf(" L%-5d ", match.Line)), match.Excerpt, width)
		return append(lines, widget.Clip(excerpt, 2, width)...)
	}, func(match session.Match) string { return match.Excerpt }))
}

func (p *sessionsPane) drawEntry(m *Model, entry session.Entry, width int) []string {
	t := m.theme
	age := t.Muted.Render(humanize.Time(entry.Modified))
	if entry.Live {
		age = t.Good.Render("● live")
	}
	var dir, compactions string
	if p.search.All {
		dir = filepath.Base(entry.Dir)
	}
	if n := p.compactions[entry]; n > 0 {
		compactions = text.Count(n, "compaction")
	}
	facts := widget.Dotted(session.ShortID(entry.ID), dir, humanize.Bytes(uint64(entry.Size)), compactions, redact.Excerpt(entry.Branch, 60))
	return []string{widget.Spread(" "+t.Bold.Render(entry.Title), age, width), " " + t.Muted.Render(facts), widget.AboveRow}
}

func (p *sessionsPane) follow(m *Model) {
	p.countCompactions(m)
	p.loadPreview(m)
}

// countCompactions reads whole files, so it does only those that show.
func (p *sessionsPane) countCompactions(m *Model) {
	if p.search.Text != "" || p.list.Count == 0 || m.jobs.busy(countJob) {
		return
	}
	missing := slices.DeleteFunc(slices.Clone(p.entries[p.list.Top:p.list.Last()+1]), func(e session.Entry) bool { _, known := p.compactions[e]; return known })
	if len(missing) == 0 {
		return
	}
	m.jobs.start(countJob, func() finished {
		counts := map[session.Entry]int{}
		for _, entry := range missing {
			counts[entry] = claude.CountCompactions(entry.Path)
		}
		return func(*Model) {
			if p.compactions == nil {
				p.compactions = map[session.Entry]int{}
			}
			maps.Copy(p.compactions, counts)
			p.list.Redraw()
		}
	})
}

func (p *sessionsPane) open(m *Model) {
	if match, ok := p.selected(); ok {
		m.openSession(match.Session.Path)
		m.query = p.search.Text
		m.review.goTo(m, match.Line)
	}
}

func (p *sessionsPane) status(m *Model) (left, right string) {
	if p.search.Text != "" {
		where := "in what was said"
		if p.search.Tools {
			where += " and in tool calls"
		}
		return widget.Dotted("“"+redact.Excerpt(p.search.Text, 40)+"” "+where, cmp.Or(p.outcome, "searching…"), "esc clears"), ""
	}
	if match, ok := p.selected(); ok {
		left = match.Session.Dir
	}
	return m.theme.Muted.Render(left), m.theme.Muted.Render(text.Count(len(p.entries), "session"))
}

func (m *Model) resume() {
	switch match, ok := m.sessions.selected(); {
	case !ok:
	case m.Demo:
		m.refuse("The demo's sessions cannot be resumed.")
	case match.Session.Live:
		m.refuse("This session is already running.")
	default:
		command := exec.Command("claude", "--resume="+match.Session.ID)
		command.Dir = match.Session.Dir
		m.hand("claude", command)
	}
}

func (m *Model) tryDemo() { m.wantsDemo, m.quitting = !m.Demo, !m.Demo }
