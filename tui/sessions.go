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

const (
	sessionsJob jobName = "sessions"
	countJob    jobName = "count"
	previewJob  jobName = "preview"
)

// A sessionsTab lists sessions, or the matches of a search, beside a preview.
type sessionsTab struct {
	baseTab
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

func (p *sessionsTab) title() string { return "Sessions" }

func (p *sessionsTab) keys() []binding {
	return []binding{
		{"enter", "open", "open the session, at the match if there is one", p.open},
		{"/", "search", "search the text of all sessions as you type", p.searchSessions},
		{"A", "all projects", "switch between this project and all", p.toggleAllProjects},
		{"T", "tools", "search tool calls and output too", p.toggleSearchTools},
		{"R", "resume", "resume the session in Claude Code", p.resume},
		{"D", "", "try the demo project", p.tryDemo},
	}
}

func (p *sessionsTab) panes() []pane {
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
	return []pane{{title: title, list: &p.list, percent: 50}, {title: preview, list: &p.preview}}
}

func (p *sessionsTab) refresh() {
	project, all := p.m.data.project, p.search.All
	p.m.find.matcher = widget.NewMatcher(p.search.Text)
	p.previewStale = true
	p.m.jobs.start(sessionsJob, func() result {
		entries, err := session.List(project, all)
		anywhere := len(entries) > 0 || session.HasSessions(project)
		return func() {
			if err != nil {
				p.m.flash.fail(err)
			}
			if was, _ := p.selected(); p.search.Text == "" {
				path := cmp.Or(was.Session.Path, p.m.data.transcriptPath())
				p.list.Cursor = max(0, slices.IndexFunc(entries, func(e session.Entry) bool { return e.Path == path }))
			}
			p.entries, p.listed, p.anywhere = entries, true, anywhere
			if p.show(); p.list.Count > 0 {
				p.list.Reveal()
			}
		}
	})
}

// selected is the match under the cursor. In the plain list it has no line.
func (p *sessionsTab) selected() (session.Match, bool) {
	switch {
	case p.list.Count == 0:
		return session.Match{}, false
	case p.search.Text != "":
		return p.matches[p.list.Cursor], true
	}
	return session.Match{Session: p.entries[p.list.Cursor]}, true
}

func (p *sessionsTab) show() {
	entries, matches := p.entries, p.matches
	if p.search.Text == "" {
		p.list.Set(widget.RowsOf(entries, func(row, width int) []string { return p.drawEntry(entries[row], width) }, func(e session.Entry) string { return e.ID }))
		return
	}
	p.list.Set(widget.RowsOf(matches, func(row, width int) (lines []string) {
		t, match := p.m.theme, matches[row]
		if row == 0 || matches[row-1].Session.Path != match.Session.Path {
			lines = widget.Heading(row, widget.Spread(" "+t.Bold.Render(match.Session.Title), t.Muted.Render(humanize.Time(match.Session.Modified)), width))
		}
		excerpt := widget.Hang(t.Muted.Render(fmt.Sprintf(" L%-5d ", match.Line)), match.Excerpt, width)
		return append(lines, widget.Clip(excerpt, 2, width)...)
	}, func(match session.Match) string { return match.Excerpt }))
}

func (p *sessionsTab) drawEntry(entry session.Entry, width int) []string {
	t := p.m.theme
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
	return []string{widget.Spread(" "+t.Bold.Render(entry.Title), age, width), " " + t.Muted.Render(facts), widget.Outside}
}

func (p *sessionsTab) sync() {
	p.countCompactions()
	p.loadPreview()
}

// countCompactions reads whole files, so it does only those that show.
func (p *sessionsTab) countCompactions() {
	if p.search.Text != "" || p.list.Count == 0 || p.m.jobs.running(countJob) {
		return
	}
	missing := slices.DeleteFunc(slices.Clone(p.entries[p.list.Top:p.list.LastVisible()+1]), func(e session.Entry) bool { _, known := p.compactions[e]; return known })
	if len(missing) == 0 {
		return
	}
	p.m.jobs.start(countJob, func() result {
		counts := map[session.Entry]int{}
		for _, entry := range missing {
			counts[entry] = claude.CountCompactions(entry.Path)
		}
		return func() {
			if p.compactions == nil {
				p.compactions = map[session.Entry]int{}
			}
			maps.Copy(p.compactions, counts)
			p.list.Redraw()
		}
	})
}

func (p *sessionsTab) open() {
	if match, ok := p.selected(); ok {
		p.m.openSession(match.Session.Path)
		p.m.find.matcher = widget.NewMatcher(p.search.Text)
		p.m.review.goToLine(match.Line)
	}
}

func (p *sessionsTab) status() (left, right string) {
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
	return p.m.theme.Muted.Render(left), p.m.theme.Muted.Render(text.Count(len(p.entries), "session"))
}

func (p *sessionsTab) resume() {
	switch match, ok := p.selected(); {
	case !ok:
	case p.m.options.Demo:
		p.m.flash.warn("The demo's sessions cannot be resumed.")
	case match.Session.Live:
		p.m.flash.warn("This session is already running.")
	default:
		command := exec.Command("claude", "--resume="+match.Session.ID)
		command.Dir = match.Session.Dir
		p.m.runProgram("claude", command)
	}
}

func (p *sessionsTab) tryDemo() { p.m.wantsDemo, p.m.quitting = !p.m.options.Demo, !p.m.options.Demo }

func (p *sessionsTab) loading() bool { return !p.listed && p.m.jobs.running(sessionsJob) }

func (p *sessionsTab) cancel() bool {
	p.startSearch("")
	return true
}
