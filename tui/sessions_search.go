package tui

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"github.com/dustin/go-humanize"

	"holdfast/core/claude/transcript"
	"holdfast/core/search"
	"holdfast/core/text"
	"holdfast/tui/widget"
)

const maxMatches = 100

type searchState struct {
	query   string
	tools   bool
	cancel  context.CancelFunc
	matches []search.Hit
	more    bool
	err     error
}

func (t *sessionsTab) searching() bool { return t.search.query != "" }

func (t *sessionsTab) askSearch() {
	t.focus = 0
	t.m.dialog.ask(prompt{
		title:    "Search sessions",
		verb:     "open the match",
		onChange: t.startSearch,
		onConfirm: func(string) {
			t.m.dialog.close()
			t.open()
		},
	}, t.search.query)
}

// startSearch cancels the search that is running. The old matches stay on the screen until the new ones are there.
func (t *sessionsTab) startSearch(query string) {
	s := &t.search
	if s.cancel != nil {
		s.cancel()
	}
	previous, _ := t.selected()
	s.query = strings.TrimSpace(query)
	t.show(previous.Session.Path)
	if !t.searching() {
		s.matches = nil
		return
	}
	ctx, cancel := context.WithCancel(context.Background())
	s.cancel = cancel
	project := t.m.data.project
	request := search.Options{Text: query, All: t.allProjects, Tools: s.tools, Limit: maxMatches, Typing: true}
	t.m.jobs.start(searchJob, func() result {
		matches, more, err := search.Find(ctx, project, request)
		return func() {
			if ctx.Err() != nil {
				return
			}
			s.matches = matches
			s.more = more
			s.err = err
			t.preview.stale = true
			t.list = widget.List{}
			t.show("")
		}
	})
}

// escGoesBack reports that Review shows a match of the search, and that the user has begun nothing there that esc ends.
func (m *Model) escGoesBack() bool {
	if m.cameFrom == nil {
		return false
	}
	match, _ := m.cameFrom.selected()
	isOwnFind := m.find.query != "" && m.find.query != longestHighlight(match)
	review := m.review
	inMode := review.zoomed || review.transcript.list.Ranged || review.snapshot.view == leftOutView || m.data.asOf > 0
	return !isOwnFind && !inMode
}

func (t *sessionsTab) matchRows() widget.Rows {
	const maxExcerptLines = 2
	theme, matches := t.m.theme, t.search.matches
	draw := func(row, width int) []string {
		match := matches[row]
		title := " " + theme.Bold.Render(match.Session.Title)
		if t.allProjects {
			title = " " + theme.Accent.Render(filepath.Base(match.Session.Project)) + title
		}
		age := humanize.Time(cmp.Or(match.Time, match.Session.LastMessage))
		if match.Weak {
			age = "weak match · " + age
		}
		lines := append(t.m.gap(row), widget.Spread(title, theme.Muted.Render(age), width))
		prefix := theme.Muted.Render(fmt.Sprintf(" L%-4d ", match.Line)) + speakerLabel(theme, match.From)
		marked := highlightSpans(theme, match.Excerpt, match.Highlights, width)
		excerpt := widget.Hang(prefix, theme.Inline(marked), width)
		return append(lines, widget.Clip(excerpt, maxExcerptLines, width)...)
	}
	return widget.RowsOf(matches, draw, func(match search.Hit) string { return match.Excerpt })
}

// highlightSpans marks the matched words of a text. It cuts the text's start so that the first one is within
// about lead bytes.
func highlightSpans(theme *widget.Theme, body string, spans []transcript.Span, lead int) string {
	var out strings.Builder
	done := 0
	if len(spans) > 0 && spans[0].Start > lead {
		done = spans[0].Start - lead/2
		for !utf8.RuneStart(body[done]) {
			done++
		}
		done += strings.IndexByte(body[done:spans[0].Start], ' ') + 1
		out.WriteString(text.Ellipsis)
	}
	for _, span := range spans {
		if span.Start >= done {
			out.WriteString(body[done:span.Start] + theme.Match.Render(body[span.Start:span.End]))
			done = span.End
		}
	}
	return out.String() + body[done:]
}

// longestHighlight returns the most telling word of a match as it is written, for Review to find.
func longestHighlight(match search.Hit) (word string) {
	for _, span := range match.Highlights {
		if span.End-span.Start > len(word) {
			word = match.Excerpt[span.Start:span.End]
		}
	}
	return word
}

func (t *sessionsTab) noMatchAdvice() string {
	advice := "No match."
	if !t.allProjects {
		advice += "\n\nPress A to search all projects."
	}
	if !t.search.tools {
		advice += "\n\nPress T to search tool calls and their output too."
	}
	if t.m.dialog.prompt != nil {
		return strings.ReplaceAll(advice, "Press ", "Press esc, then ")
	}
	return advice
}

func (t *sessionsTab) searchStatus() string {
	s := t.search
	scope := "“" + text.Excerpt(s.query, 40) + "” in messages"
	if s.tools {
		scope += " and tool calls"
	}
	outcome := text.Number(len(s.matches)) + " found"
	switch {
	case t.m.jobs.running(searchJob):
		outcome = "searching…"
	case s.err != nil:
		outcome = t.m.theme.Bad.Render(explain(s.err))
	case len(s.matches) > 0 && s.matches[0].Weak:
		outcome = "only weak matches"
	case s.more:
		outcome = "the best " + text.Number(len(s.matches))
	}
	return widget.Dotted(scope, outcome, t.m.theme.Muted.Render("esc clears"))
}

func (t *sessionsTab) toggleSearchTools() {
	t.search.tools = !t.search.tools
	if t.searching() {
		t.startSearch(t.search.query)
	}
	if t.search.tools {
		t.m.flash.say("The search now covers tool calls and their output too.")
	} else {
		t.m.flash.say("The search now covers only messages.")
	}
}
