package tui

import (
	"cmp"
	"os/exec"
	"slices"
	"strings"
	"time"

	"charm.land/lipgloss/v2"

	"holdfast/core/search"
	"holdfast/core/session"
	"holdfast/core/text"
	"holdfast/tui/widget"
)

// A sessionsTab lists sessions, or the matches of a search, beside a preview.
type sessionsTab struct {
	baseTab
	list    widget.List
	preview detailPane[sessionLine]
	search  searchState

	allProjects bool
	filter      session.Filter
	rows        []session.Row
	listed      bool
	anySession  bool // in any project
}

func (t *sessionsTab) title() string { return "Sessions" }

func (t *sessionsTab) keys() []binding {
	scope := "all projects"
	if t.allProjects {
		scope = "this project"
	}
	return []binding{
		{"enter", "open", "open the session, at the match or the selected line", t.open},
		{"/", "search", "search all the sessions as you type, best match first", t.askSearch},
		{"f", "filter", "show only unfinished sessions, or those of a branch, a file or the last days", t.askFilter},
		{"A", scope, "switch between this project and all projects", t.toggleAllProjects},
		{"T", hintIf(t.searching(), "tools too"), "search tool calls and their output too", t.toggleSearchTools},
		{"R", "resume", "resume the session in Claude Code", t.resume},
		{"D", "", "try the demo project", t.tryDemo},
	}
}

func (t *sessionsTab) panes() []pane {
	scope := " in this project"
	if t.allProjects {
		scope = " in all projects"
	}
	t.list.Empty = t.whyEmpty()
	list := pane{title: "Sessions" + scope, list: &t.list, percent: 48}
	preview := pane{title: "Where it stopped", list: &t.preview.list}
	if t.filtering() {
		list.title = widget.Dotted("Sessions", t.filterWords())
	}
	if t.searching() {
		list.title = "Matches" + scope
		preview.title = "The match"
	}
	if t.list.Count == 0 && !t.searching() {
		return []pane{list}
	}
	return []pane{list, preview}
}

func (t *sessionsTab) whyEmpty() string {
	switch {
	case t.searching() && t.m.jobs.running(searchJob):
		return "Searching…"
	case t.searching():
		return t.noMatchAdvice()
	case !t.listed:
		return "Looking for sessions…"
	case t.filtering():
		return "No session matches. Press esc to show them all."
	case t.anySession:
		return "No session was started in this project. Press A to list those of all projects."
	}
	return "No Claude Code session was found on this machine.\n\nPress D to try holdfast on a demo project."
}

func (t *sessionsTab) loading() bool {
	return (!t.listed || t.filter.File != "") && t.m.jobs.running(listJob) || t.m.jobs.running(searchJob)
}

func (t *sessionsTab) refresh() {
	project, all, filter := t.m.data.project, t.allProjects, t.filter
	t.preview.stale = true
	t.m.jobs.start(listJob, func() result {
		entries := session.List(project, all)
		anySession := len(entries) > 0 || session.HasSessions(project)
		entries, err := filter.Apply(project, entries)
		rows := session.Rows(entries, all, time.Now())
		return func() {
			if err != nil {
				t.m.flash.fail(err)
			}
			previous, _ := t.selected()
			t.rows = rows
			t.listed = true
			t.anySession = anySession
			t.show(cmp.Or(previous.Session.Path, t.m.data.transcriptPath()))
		}
	})
}

// show fills the list. Unless a search is shown, it selects the session with the given path.
func (t *sessionsTab) show(path string) {
	if t.searching() {
		t.list.Set(t.matchRows())
		return
	}
	t.list.Cursor = max(0, slices.IndexFunc(t.rows, func(r session.Row) bool { return r.Path == path }))
	t.list.Set(widget.RowsOf(t.rows, t.drawSession, func(r session.Row) string { return r.ID }))
	t.m.layout()
	t.list.Reveal()
}

// selected returns the match under the cursor. In the list of sessions, it has no line.
func (t *sessionsTab) selected() (search.Hit, bool) {
	switch {
	case t.list.Count == 0:
		return search.Hit{}, false
	case t.searching():
		return t.search.matches[t.list.Cursor], true
	}
	return search.Hit{Session: t.rows[t.list.Cursor].Entry}, true
}

func (t *sessionsTab) drawSession(row, width int) (lines []string) {
	theme, r := t.m.theme, t.rows[row]
	if row == 0 || t.rows[row-1].Day != r.Day {
		lines = theme.Heading(row, r.Day)
	} else {
		lines = t.m.gap(row)
	}
	facts := []string{theme.Muted.Render(r.LastMessage.Format("15:04"))}
	if r.Live {
		facts = []string{theme.Good.Render("● live")}
	}
	add := func(style lipgloss.Style, words string) {
		if words != "" {
			facts = append(facts, style.Render(words))
		}
	}
	if reasons := r.Status.Unfinished(); reasons != nil {
		add(theme.Warn, "! "+strings.Join(reasons, ", "))
	}
	add(theme.Accent, r.Place)
	add(theme.Muted, r.Driver())
	if r.Status.Compactions > 0 {
		add(theme.Muted, text.Count(r.Status.Compactions, "compaction"))
	}
	lines = append(lines, " "+theme.Bold.Render(r.Title))
	return append(lines, widget.Indent("   ", drawFacts(theme, facts, r.Branch, width-3))...)
}

// drawFacts ends the facts with the branch. A long name is cut at the end of the line, but it gets a line of its own
// if too little of it would be left.
func drawFacts(theme *widget.Theme, facts []string, branch string, width int) []string {
	const minBranchWidth = 16
	dot := theme.Faint.Render(" · ")
	lines := widget.Wrap(strings.Join(facts, dot), width)
	if branch == "" {
		return lines
	}
	branch = theme.Muted.Render(text.Excerpt(branch, 60))
	last := len(lines) - 1
	if lipgloss.Width(lines[last]+dot)+min(minBranchWidth, lipgloss.Width(branch)) > width {
		return append(lines, branch)
	}
	lines[last] += dot + branch
	return lines
}

func (t *sessionsTab) open() {
	match, ok := t.selected()
	if !ok {
		return
	}
	line := cmp.Or(t.preview.selectedLine(), match.Line)
	t.focus = 0
	t.m.openSession(match.Session.Path)
	t.m.find.set(longestHighlight(match))
	t.m.review.goToLine(line)
	if t.searching() {
		t.m.cameFrom = t
	}
}

func (t *sessionsTab) status() (left, right string) {
	muted := t.m.theme.Muted
	if t.searching() {
		return t.searchStatus(), ""
	}
	if match, ok := t.selected(); ok {
		left = widget.Dotted(session.ShortID(match.Session.ID), clockTime(match.Session.LastMessage), match.Session.Dir)
	}
	right = text.Count(len(t.rows), "session")
	if t.filtering() {
		right = widget.Dotted(right, "esc shows all")
	}
	return muted.Render(left), muted.Render(right)
}

func (t *sessionsTab) toggleAllProjects() {
	t.allProjects = !t.allProjects
	if t.searching() {
		t.startSearch(t.search.query)
	}
	t.refresh()
}

func (t *sessionsTab) resume() {
	match, ok := t.selected()
	switch {
	case !ok:
	case t.m.options.Demo:
		t.m.flash.warn("The demo's sessions cannot be resumed.")
	case match.Session.Live:
		t.m.flash.warn("This session is already running.")
	default:
		command := exec.Command("claude", "--resume="+match.Session.ID)
		command.Dir = match.Session.Dir
		t.m.runProgram("claude", command)
	}
}

func (t *sessionsTab) tryDemo() {
	if !t.m.options.Demo {
		t.m.wantsDemo = true
		t.m.quitting = true
	}
}
