package tui

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"holdfast/core/brief"
	"holdfast/core/claude"
	"holdfast/core/conversation/redact"
	"holdfast/core/hook"
	"holdfast/core/lessons"
	"holdfast/core/session"
	"holdfast/core/sys/safefile"
	"holdfast/core/text"
	"holdfast/tui/widget"
)

// A briefTab shows what the hook gives the model when a session starts.
type briefTab struct {
	baseTab
	list    widget.List
	source  int // an index into claude.Sources
	showRaw bool
	text    string
	saving  string // how many tokens the brief saves over the whole lessons file
}

func (t *briefTab) title() string { return "Brief" }

func (t *briefTab) keys() []binding {
	return []binding{
		{"s", "source", "show the next way to start: compact, startup, resume, clear or fork", t.nextSource},
		{"v", "raw", "show the exact text, or the styled text", t.toggleRaw},
		{"H", "handoff", "draft today's summary for next-session.md", t.m.withSession(t.draftHandoff)},
	}
}

func (t *briefTab) help() []string {
	return []string{"Claude Code takes at most " + text.Number(claude.Cap) + " characters from one hook, " +
		"so the brief is given in parts, one for each hook. An empty part is not shown."}
}

func (t *briefTab) panes() []pane {
	t.list.NoCursor = true
	title := "What Claude is given on " + string(claude.Sources[t.source])
	return []pane{{title: title, list: &t.list, copy: func() { t.m.copyText(t.text) }}}
}

func (t *briefTab) loading() bool { return t.m.jobs.running(briefJob) }

func (t *briefTab) refresh() {
	const maxTextWidth = 120
	project, session, theme := t.m.data.project, t.m.data.session, t.m.theme
	source, raw, width := claude.Sources[t.source], t.showRaw, min(t.list.Width, maxTextWidth)
	t.m.jobs.start(briefJob, func() result {
		built := hook.Brief(context.Background(), project, source, session)
		lines := drawBrief(theme, built, raw, width)
		read, _ := project.Lessons() // The brief's warnings already name any error.
		return func() {
			t.text = strings.TrimSpace(strings.Join(built.Parts, "\n\n"))
			t.saving = describeSaving(built, read.Sources.ForBrief())
			t.list.Empty = "Claude would be given nothing, because this project has no lessons or handoff files.\n\n" +
				"Press 4, then i, to create them."
			t.list.Set(widget.Lines(lines))
		}
	})
}

// drawBrief draws the warnings, and then each part that is not empty below a meter of its size.
func drawBrief(theme *widget.Theme, built brief.Brief, raw bool, width int) (lines []string) {
	width-- // for the margin
	for _, warning := range built.Warnings {
		lines = append(lines, widget.Paint(theme.Warn, redact.Excerpt(warning, 300), width)...)
	}
	for i, part := range built.Parts {
		if part == "" {
			continue
		}
		if lines != nil {
			lines = append(lines, "")
		}
		size := text.Units(part)
		badge := theme.Badge.Render(fmt.Sprintf(" Part %d ", i+1))
		figures := theme.Muted.Render(text.Number(size) + " / " + text.Number(claude.Cap) + " characters")
		lines = append(lines, badge+" "+theme.Meter(size, claude.Cap, min(20, width/5))+" "+figures, "")
		if raw {
			lines = append(lines, widget.Wrap(part, width)...)
		} else {
			lines = append(lines, theme.Verbatim(part, width)...)
		}
	}
	return widget.Indent(" ", lines)
}

func describeSaving(built brief.Brief, sources lessons.Sources) string {
	whole := 0
	for _, source := range sources {
		whole += source.File.Tokens
	}
	if whole == 0 {
		return ""
	}
	tokens := 0
	// The first part holds no lessons, and the last may hold the snapshot.
	for _, part := range built.Parts[1:] {
		if !slices.Contains(built.Snapshot.Parts, part) {
			tokens += text.Tokens(part)
		}
	}
	cost := "Lessons: about " + text.Round(tokens) + " tokens"
	if tokens >= whole {
		return cost + "."
	}
	files := "the whole file"
	if len(sources) > 1 {
		files = "all " + text.Count(len(sources), "file")
	}
	return fmt.Sprintf("%s instead of %s for %s.", cost, text.Round(whole), files)
}

func (t *briefTab) status() (left, right string) {
	if t.m.width < 100 {
		return t.saving, ""
	}
	var sources []string
	for i, source := range claude.Sources {
		style := t.m.theme.Muted
		if i == t.source {
			style = t.m.theme.Title
		}
		sources = append(sources, style.Render(string(source)))
	}
	return t.saving, strings.Join(sources, " ")
}

func (t *briefTab) nextSource() {
	t.source = (t.source + 1) % len(claude.Sources)
	t.list.Jump(0)
	t.refresh()
}

func (t *briefTab) toggleRaw() {
	t.showRaw = !t.showRaw
	t.refresh()
}

func (t *briefTab) draftHandoff() {
	m, open := t.m, t.m.data.session
	m.jobs.start(blockingJob, func() result {
		day, err := session.LastDay(open.Project)
		if err != nil {
			return func() { m.flash.fail(err) }
		}
		if !day.Has(open.ID) {
			day = session.Only(open)
		}
		summary := day.Draft(context.Background(), open.Project, time.Now())
		save := func(typed string) {
			summary.Text = typed
			m.edits.save("Saved today's summary", func() ([]safefile.Change, error) {
				saved, err := open.Project.SaveSummary(summary, time.Now())
				return saved.Changes, err
			})
		}
		return func() {
			m.dialog.askText("Today's summary for next-session.md", summary.Text, save)
			m.dialog.prompt.input.MoveToStart()
		}
	})
}
