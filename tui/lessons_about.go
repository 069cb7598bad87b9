package tui

import (
	"slices"
	"strings"

	"holdfast/core/brief"
	"holdfast/core/hook"
	"holdfast/core/lessons"
	"holdfast/core/lessons/remind"
	"holdfast/core/project/config"
	"holdfast/core/text"
	"holdfast/tui/widget"
)

// An aboutPane says what the selected lesson costs and when Claude is given it. While the user tries a text, it shows
// the reminder that the text would bring.
type aboutPane struct {
	detailPane[aboutKey]
	trying  bool
	trial   string
	matched []remind.Match // what the trial brings
}

type aboutKey struct {
	lesson lessonRow
	trying bool
	trial  string
}

func (t *lessonsTab) showAbout() {
	p := &t.about
	r, isSelected := t.selected()
	key := aboutKey{r, p.trying, p.trial}
	theme, current, loaded := t.m.theme, t.m.data.project, t.loadedLessons
	findings := t.findings.describe(theme, r)
	use, isCounted := t.uses[r.Own], t.uses != nil
	p.load(t.m, aboutJob, key, func() result {
		var paragraphs []string
		var preview hook.Preview
		switch {
		case key.trying:
			preview = hook.Remind(current, loaded.Lessons, key.trial)
			paragraphs = []string{describeTrial(theme, key.trial, preview)}
		case isSelected:
			paragraphs = loaded.describe(theme, r, current.Config)
			if use.Reminded > 0 {
				paragraphs = slices.Insert(paragraphs, 0, "Claude was "+use.String()+".")
			} else if isCounted && !r.Red {
				paragraphs = append(paragraphs, theme.Muted.Render("No session has had it as a reminder."))
			}
			paragraphs = append(paragraphs, findings)
		default:
			paragraphs = []string{findings}
		}
		if loaded.redChars == 0 && !key.trying {
			paragraphs = append(paragraphs, redCriteria(theme))
		}
		rows := widget.Paragraphs(strings.Split(strings.Join(paragraphs, "\n\n"), "\n"))
		return func() {
			p.matched = preview.Lessons
			p.list.Set(rows)
		}
	})
}

// describe returns paragraphs on what a lesson costs, and on what would call it up as a reminder.
func (l loadedLessons) describe(theme *widget.Theme, r lessonRow, settings config.Config) []string {
	size := theme.Bold.Render(text.Count(r.cost, "character"))
	isGiven := slices.ContainsFunc(l.given[r.path], func(lines lessons.Range) bool { return lines.Holds(r.Start) })
	source := l.Sources.At(r.path)
	switch {
	case r.Retired:
		return []string{"It is struck through, so no session is given it."}
	case isGiven && source.Dir == "" && source.File.FitsIn(brief.WholeFileLimit):
		return []string{"Every session gets it, because the file is small enough to give whole. It costs " + size + "."}
	case isGiven:
		return []string{"Every session gets it in full. That costs " + size + "."}
	case r.isRed():
		return []string{theme.Bad.Render("It is marked 🔴, but the brief is full."), "It needs " + size + "."}
	}
	cost := "With a 🔴, it would cost " + size + " in every session."
	if source.Origin == lessons.Memory {
		cost = "Claude wrote this note in its auto memory. It comes only as a reminder. Press E to change it."
	}
	if !settings.Enabled || !settings.Reminders {
		return []string{"Reminders are switched off in the config, so Claude must look it up.", cost}
	}
	return []string{describeCues(theme, l.Sources, r.path, r.Start), cost}
}

func describeCues(theme *widget.Theme, sources []lessons.Source, path string, line int) string {
	cues, comes := remind.CuesAt(sources, path, line)
	if !comes {
		return "This line alone is never given as a reminder."
	}
	lines := []string{theme.Title.Render("What calls it up") + theme.Muted.Render(" ("+cues.String()+")")}
	addList := func(lead string, cues []string) {
		var styled []string
		for _, cue := range cues {
			styled = append(styled, theme.Code.Render(text.CleanLine(cue)))
		}
		if styled != nil {
			lines = append(lines, lead+widget.Dotted(styled...))
		}
	}
	addList("Any one of these: ", cues.Names)
	addList("Two or three of these words: ", cues.Words)
	if len(lines) == 1 {
		lines = append(lines, "Little does. Name the paths, commands or error messages that it is about.")
	}
	return strings.Join(append(lines, theme.Muted.Render("Press t to try a prompt, command, path or error.")), "\n")
}

func describeTrial(theme *widget.Theme, trial string, preview hook.Preview) string {
	if strings.TrimSpace(trial) == "" {
		return theme.Muted.Render("Type a prompt, a command, a path or an error to see what Claude would be given.")
	}
	return strings.TrimSpace(theme.Inline(preview.Text) + "\n\n" + theme.Muted.Render(preview.Note))
}

// tryText gives the focus to the second pane while the user types, so that it is in view in a small window too.
func (t *lessonsTab) tryText() {
	if !t.hasFiles() {
		t.m.flash.warn("There are no lessons to match. Press a to add one.")
		return
	}
	p := &t.about
	p.trying = true
	p.trial = ""
	t.focus = 1
	stop := func() {
		p.trying = false
		t.focus = 0
	}
	t.m.dialog.ask(prompt{
		title:    "Try a prompt, command, path or error",
		verb:     "go to the lesson",
		onChange: func(typed string) { p.trial = typed },
		onCancel: stop,
		onConfirm: func(string) {
			t.m.dialog.close()
			stop()
			if len(p.matched) > 0 {
				t.goToLesson(p.matched[0].Path, p.matched[0].Start)
			}
		},
	}, "")
}

// goToLesson selects the lesson on a line, and turns off a filter that hides it.
func (t *lessonsTab) goToLesson(path string, line int) {
	lesson := lessonRow{path: path}
	if file := t.fileOf(lesson); file != nil {
		lesson.Lesson, _ = file.At(line)
	}
	if t.rowOf(lesson) < 0 {
		t.redOnly = false
		t.byCost = false
		t.arrange()
	}
	t.list.Jump(t.rowOf(lesson))
}

// redCriteria explains which lessons deserve the mark.
func redCriteria(theme *widget.Theme) string {
	criteria := strings.ReplaceAll(widget.Unwrap(lessons.Criteria), "`", "")
	return theme.Title.Render("What gets a 🔴") + "\n" + criteria
}
