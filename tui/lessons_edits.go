package tui

import (
	"cmp"
	"strings"

	"holdfast/core/editor"
	"holdfast/core/lessons"
	"holdfast/core/project"
	"holdfast/core/redact"
	"holdfast/core/safefile"
	"holdfast/core/text"
)

type lessonEdit func(*project.Project) (lessons.Lesson, []safefile.Change, error)

// saveLesson makes an edit, and then puts the cursor on the lesson as it now stands.
func (m *Model) saveLesson(what string, edit lessonEdit) {
	project := m.Project
	var now lessons.Lesson
	m.save(what, func() (changes []safefile.Change, err error) {
		now, changes, err = edit(project)
		return changes, err
	}, func(m *Model) { m.lessons.wanted, m.lessons.draft = &now, "" })
}

func (m *Model) selectedLesson() (lessons.Lesson, bool) {
	l, ok := m.lessons.selected()
	if !ok {
		m.refuse("There is no lesson here. Press a to add one.")
	}
	return l, ok
}

func (m *Model) toggleRed() {
	if l, ok := m.selectedLesson(); ok {
		what := "Marked " + lessons.RedMark
		if l.Red {
			what = "Took the " + lessons.RedMark + " off"
		}
		m.saveLesson(what, func(p *project.Project) (lessons.Lesson, []safefile.Change, error) { return p.MarkLesson(l, !l.Red) })
	}
}

func (m *Model) addLesson() {
	l, _ := m.lessons.selected()
	if l.Section == lessons.Preamble {
		l.Section = ""
	}
	m.askLesson(l.Section, m.lessons.redOnly, m.lessons.draft)
}

func (m *Model) askLesson(section string, red bool, draft string) {
	title := "A new lesson"
	if red {
		title = "A new " + lessons.RedMark + " lesson"
	}
	if section != "" {
		title += " in " + redact.Excerpt(section, 40)
	}
	m.ask(prompt{title: title, verb: "save", multiline: true, confirm: func(m *Model, typed string) {
		m.saveLesson("Added the lesson", func(p *project.Project) (lessons.Lesson, []safefile.Change, error) {
			return p.AddLesson(section, typed, red)
		})
	}}, draft)
}

func (m *Model) editLesson() {
	l, ok := m.selectedLesson()
	if !ok {
		return
	}
	if len(l.Body()) > foldedBytes {
		m.refuse("This is too long to edit here. Press E for your editor.")
		return
	}
	var before string // as the box holds it, which has no tabs
	m.ask(prompt{title: "Edit the lesson", verb: "save", multiline: true, confirm: func(m *Model, typed string) {
		if typed == before {
			m.prompt = nil
			return
		}
		m.lessons.draft = typed
		m.saveLesson("Edited the lesson", func(p *project.Project) (lessons.Lesson, []safefile.Change, error) { return p.ReplaceLesson(l, typed) })
	}, cancel: func(m *Model) {
		if m.lessons.draft != "" {
			m.refuse("Your text is kept: a adds it as a new lesson.")
		}
	}}, text.Clean(l.Body()))
	before = strings.TrimSpace(m.prompt.input.Value())
}

func (m *Model) moveLesson() {
	l, ok := m.selectedLesson()
	if !ok {
		return
	}
	var titles, shown []string
	for _, section := range m.lessons.file.Sections {
		if section.Title != lessons.Preamble && section.Title != l.Section {
			titles, shown = append(titles, section.Title), append(shown, redact.Excerpt(section.Title, 100))
		}
	}
	move := func(m *Model, section string) {
		m.saveLesson("Moved the lesson", func(p *project.Project) (lessons.Lesson, []safefile.Change, error) {
			return p.MoveLesson(l, cmp.Or(section, l.Section))
		})
	}
	m.pick("Move the lesson to", append(shown, m.theme.Muted.Render("a new section…")), func(m *Model, row int) {
		if row < len(titles) {
			move(m, titles[row])
		} else {
			m.ask(prompt{title: "The new section's name", verb: "move", confirm: move}, "")
		}
	})
}

func (m *Model) archiveLesson() {
	if l, ok := m.selectedLesson(); ok {
		project := m.Project
		m.save("Moved the lesson to archive/", func() ([]safefile.Change, error) {
			_, changes, err := project.ArchiveLesson(l)
			return changes, err
		})
	}
}

func (m *Model) openEditor() {
	path, err := m.Project.LessonsPath()
	if err != nil {
		m.fail(err)
		return
	}
	l, _ := m.lessons.selected()
	m.hand("the editor", editor.Command(path, max(1, l.Start)))
}

func (m *Model) initProject() {
	project := m.Project
	m.pick("Create docs/session", []string{"The files only", "The files, and reading rules in CLAUDE.md"}, func(m *Model, row int) {
		m.save("Created docs/session", func() ([]safefile.Change, error) { return project.Init(row == 1) })
	})
}
