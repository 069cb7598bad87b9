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
	"holdfast/tui/widget"
)

type lessonEdit func(*project.Project) (lessons.Lesson, []safefile.Change, error)

// saveLesson makes an edit, and then puts the cursor on the lesson as it now stands.
func (p *lessonsTab) saveLesson(what string, edit lessonEdit) {
	project := p.m.data.project
	var now lessons.Lesson
	p.m.edits.save(what, func() (changes []safefile.Change, err error) {
		now, changes, err = edit(project)
		return changes, err
	}, func() { p.wanted, p.draft = &now, "" })
}

func (p *lessonsTab) selectedLesson() (lessons.Lesson, bool) {
	l, ok := p.selected()
	if !ok {
		p.m.flash.warn("There is no lesson here. Press a to add one.")
	}
	return l, ok
}

func (p *lessonsTab) toggleRed() {
	if l, ok := p.selectedLesson(); ok {
		what := "Marked " + lessons.RedMark
		if l.Red {
			what = "Took the " + lessons.RedMark + " off"
		}
		p.saveLesson(what, func(p *project.Project) (lessons.Lesson, []safefile.Change, error) { return p.MarkLesson(l, !l.Red) })
	}
}

func (p *lessonsTab) addLesson() {
	l, _ := p.selected()
	if l.Section == lessons.Preamble {
		l.Section = ""
	}
	p.askNewLesson(l.Section, p.redOnly, p.draft)
}

func (p *lessonsTab) askNewLesson(section string, red bool, draft string) {
	title := "A new lesson"
	if red {
		title = "A new " + lessons.RedMark + " lesson"
	}
	if section != "" {
		title += " in " + redact.Excerpt(section, 40)
	}
	p.m.dialog.ask(prompt{title: title, verb: "save", multiline: true, onConfirm: func(typed string) {
		p.saveLesson("Added the lesson", func(p *project.Project) (lessons.Lesson, []safefile.Change, error) {
			return p.AddLesson(section, typed, red)
		})
	}}, draft)
}

func (p *lessonsTab) editLesson() {
	l, ok := p.selectedLesson()
	if !ok {
		return
	}
	if len(l.Body()) > foldedBytes {
		p.m.flash.warn("This is too long to edit here. Press E for your editor.")
		return
	}
	var before string // as the box holds it, which has no tabs
	p.m.dialog.ask(prompt{title: "Edit the lesson", verb: "save", multiline: true, onConfirm: func(typed string) {
		if typed == before {
			p.m.dialog.close()
			return
		}
		p.draft = typed
		p.saveLesson("Edited the lesson", func(p *project.Project) (lessons.Lesson, []safefile.Change, error) { return p.ReplaceLesson(l, typed) })
	}, onCancel: func() {
		if p.draft != "" {
			p.m.flash.warn("Your text is kept: a adds it as a new lesson.")
		}
	}}, text.Clean(l.Body()))
	before = strings.TrimSpace(p.m.dialog.prompt.input.Value())
}

func (p *lessonsTab) moveLesson() {
	l, ok := p.selectedLesson()
	if !ok {
		return
	}
	var titles, shown []string
	for _, section := range p.file.Sections {
		if section.Title != lessons.Preamble && section.Title != l.Section {
			titles, shown = append(titles, section.Title), append(shown, redact.Excerpt(section.Title, 100))
		}
	}
	move := func(section string) {
		p.saveLesson("Moved the lesson", func(p *project.Project) (lessons.Lesson, []safefile.Change, error) {
			return p.MoveLesson(l, cmp.Or(section, l.Section))
		})
	}
	p.m.dialog.pick("Move the lesson to", widget.Paragraphs(append(shown, p.m.theme.Muted.Render("a new section…"))), func(row int) {
		if row < len(titles) {
			move(titles[row])
		} else {
			p.m.dialog.ask(prompt{title: "The new section's name", verb: "move", onConfirm: move}, "")
		}
	})
}

func (p *lessonsTab) archiveLesson() {
	if l, ok := p.selectedLesson(); ok {
		project := p.m.data.project
		p.m.edits.save("Moved the lesson to archive/", func() ([]safefile.Change, error) {
			_, changes, err := project.ArchiveLesson(l)
			return changes, err
		})
	}
}

func (p *lessonsTab) openEditor() {
	path, err := p.m.data.project.LessonsPath()
	if err != nil {
		p.m.flash.fail(err)
		return
	}
	l, _ := p.selected()
	p.m.runProgram("the editor", editor.Command(path, max(1, l.Start)))
}

func (p *lessonsTab) initProject() {
	project := p.m.data.project
	p.m.dialog.pick("Create docs/session", widget.Paragraphs([]string{"The files only", "The files, and reading rules in CLAUDE.md"}), func(row int) {
		p.m.edits.save("Created docs/session", func() ([]safefile.Change, error) { return project.Init(row == 1) })
	})
}
