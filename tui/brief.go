package tui

import (
	"context"
	"fmt"
	"strings"
	"time"

	"holdfast/core/brief"
	"holdfast/core/claude"
	"holdfast/core/hook"
	"holdfast/core/lessons"
	"holdfast/core/redact"
	"holdfast/core/safefile"
	"holdfast/core/text"
	"holdfast/tui/widget"
)

// A briefPane shows each part as it will be injected.
type briefPane struct {
	list   widget.List
	source int // of host.Sources
	raw    bool
	text   string
	saving string
}

func (p *briefPane) panels(*Model) []panel {
	p.list.NoCursor = true
	return []panel{{title: "Injected on " + string(claude.Sources[p.source]), list: &p.list}}
}

func (p *briefPane) refresh(m *Model) {
	project, session, t := m.Project, m.session, m.theme
	source, raw, width := claude.Sources[p.source], p.raw, min(p.list.Width, 120)
	m.jobs.start(briefJob, func() finished {
		built := hook.Brief(context.Background(), project, source, session)
		lines := drawBriefOf(t, built, raw, width)
		_, file, _ := project.ReadLessons()
		return func(*Model) {
			p.text, p.saving = strings.TrimSpace(strings.Join(built.Parts, "\n\n")), saving(built, file)
			p.list.Empty = "Nothing would be injected: this project has no lessons or handoff files.\n\nPress 4, then i, to create them."
			p.list.Set(widget.Document(lines))
		}
	})
}

func drawBriefOf(t widget.Theme, built brief.Brief, raw bool, width int) (lines []string) {
	if strings.Join(built.Parts, "") == "" {
		return nil
	}
	for i, part := range built.Parts {
		units, holds := text.Units(part), "the lessons"
		if i == 0 {
			holds = "what changes"
		}
		if part == "" {
			holds = "empty"
		}
		figures := fmt.Sprintf(" %6s / %s  %s", text.Number(units), text.Number(claude.Cap), holds)
		lines = append(lines, fmt.Sprintf(" Part %d  %s%s", i+1, t.Meter(units, claude.Cap, min(20, width/5)), t.Muted.Render(figures)))
	}
	for _, warning := range built.Warnings {
		lines = append(lines, widget.Prefixed(" ", widget.Paint(t.Warn, redact.Excerpt(warning, 300), width-1))...)
	}
	for i, part := range built.Parts {
		if part == "" {
			continue
		}
		label := fmt.Sprintf(" Part %d ", i+1)
		lines = append(lines, "", " "+t.Badge.Render(label)+t.Faint.Render(strings.Repeat("─", max(0, width-len(label)-1))))
		if raw {
			lines = append(lines, widget.Hang(" ", part, width)...)
		} else {
			lines = append(lines, widget.Prefixed(" ", t.Prose(width-1).Render(part))...)
		}
	}
	return lines
}

// saving compares the lessons parts with the whole file.
func saving(built brief.Brief, file *lessons.File) string {
	if file == nil || file.Tokens == 0 {
		return ""
	}
	tokens := text.Tokens(strings.Join(built.Parts[1:], ""))
	if tokens >= file.Tokens {
		return fmt.Sprintf("Lessons: about %s tokens; the file is too short to save on.", text.Round(tokens))
	}
	return fmt.Sprintf("Lessons: about %s tokens instead of %s, a saving of %d%%.", text.Round(tokens), text.Round(file.Tokens), 100-100*tokens/file.Tokens)
}

func (p *briefPane) follow(*Model) {}

func (p *briefPane) open(*Model) {}

func (p *briefPane) status(m *Model) (left, right string) {
	var sources []string
	for i, source := range claude.Sources {
		style := m.theme.Muted
		if i == p.source {
			style = m.theme.Title
		}
		sources = append(sources, style.Render(string(source)))
	}
	if m.width < 100 {
		return p.saving, ""
	}
	return p.saving, strings.Join(sources, " ")
}

func (m *Model) nextSource() {
	m.brief.source = (m.brief.source + 1) % len(claude.Sources)
	m.brief.list.Jump(0)
	m.brief.refresh(m)
}

func (m *Model) toggleRawBrief() {
	m.brief.raw = !m.brief.raw
	m.brief.refresh(m)
}

func (m *Model) draftHandoff() {
	session := m.session
	if session == nil {
		m.refuse(m.noSession())
		return
	}
	m.jobs.start(handoffJob, func() finished {
		draft := session.HandoffDraft()
		return func(m *Model) {
			if m.prompt != nil {
				return
			}
			m.ask(prompt{title: "Today's summary for next-session.md", verb: "save", multiline: true, confirm: func(m *Model, typed string) {
				m.save("Added today's summary", func() ([]safefile.Change, error) { return session.Project.SaveHandoff(typed, time.Now()) })
			}}, draft)
			m.prompt.input.MoveToBegin()
		}
	})
}
