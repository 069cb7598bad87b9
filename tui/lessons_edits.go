package tui

import (
	"cmp"
	"fmt"
	"strings"

	"holdfast/core/conversation/redact"
	"holdfast/core/lessons"
	"holdfast/core/project"
	"holdfast/core/sys/editor"
	"holdfast/core/sys/safefile"
	"holdfast/core/text"
	"holdfast/tui/widget"
)

// This file edits lessons.

// saveLesson makes an edit, and then puts the cursor on the edited lesson.
func (t *lessonsTab) saveLesson(message string, edit lessons.Edit) {
	current := t.m.data.project
	var saved project.SavedEdit
	t.m.edits.save(message, func() (_ []safefile.Change, err error) {
		saved, err = current.EditLessons(edit)
		return saved.Changes, err
	}, func() {
		if saved.Lesson.Start == 0 { // The edit only removed a lesson.
			return
		}
		t.draft = ""
		if !t.byCost || saved.Lesson.Red {
			t.wanted = &saved.Lesson
		}
	})
}

// withLesson returns a key's action for the lesson that is selected in the focused pane.
func (t *lessonsTab) withLesson(act func(lessons.Lesson)) func() {
	return func() {
		r, ok := t.selected()
		switch {
		case t.onFindings() && t.selectedFinding().Lesson != nil:
			act(*t.selectedFinding().Lesson)
		case !ok:
			t.m.flash.warn("There is no lesson here. Press a to add one.")
		case !t.list.Focused:
			t.m.flash.warn("Press tab and select a lesson first.")
		default:
			act(r.Lesson)
		}
	}
}

func (t *lessonsTab) toggleRed(lesson lessons.Lesson) {
	if lesson.Red {
		t.saveLesson("Removed the "+lessons.RedMark, lessons.Unmark(lesson))
	} else {
		t.saveLesson("Marked the lesson "+lessons.RedMark, lessons.Mark(lesson))
	}
}

func (t *lessonsTab) add() {
	r, _ := t.selected()
	if r.Section == lessons.Preamble {
		r.Section = ""
	}
	t.askNewLesson(r.Section, t.redOnly, t.draft)
}

func (t *lessonsTab) askNewLesson(section string, red bool, draft string) {
	title := "A new lesson"
	if red {
		title = "A new " + lessons.RedMark + " lesson"
	}
	if section != "" {
		title += " in " + redact.Excerpt(section, 40)
	}
	save := func(typed string) { t.saveLesson("Added the lesson", lessons.Add(section, typed, red)) }
	t.m.dialog.ask(prompt{title: title, verb: "save", multiline: true, onConfirm: save}, draft)
}

func (t *lessonsTab) edit(lesson lessons.Lesson) {
	m, body := t.m, lesson.Body()
	if len(body) > foldedBytes {
		m.flash.warn("This lesson is too long to edit here. Press E to use your editor.")
		return
	}
	if text.Clean(body) != body {
		m.flash.warn("Editing here would lose this lesson's invisible characters. Press E to use your editor.")
		return
	}
	save := func(typed string) {
		if typed == strings.TrimSpace(body) {
			m.dialog.close()
			return
		}
		t.draft = typed
		t.saveLesson("Edited the lesson", lessons.Replace(lesson, typed))
	}
	cancel := func() {
		if t.draft != "" {
			m.flash.warn("Your text is kept. Press a to add it as a new lesson.")
		}
	}
	title := fmt.Sprintf("Edit the lesson at L%d", lesson.Start)
	m.dialog.ask(prompt{title: title, verb: "save", multiline: true, onConfirm: save, onCancel: cancel}, body)
}

func (t *lessonsTab) move(lesson lessons.Lesson) {
	var sections, choices []string
	for _, section := range t.file.Sections {
		if section.Title != lessons.Preamble && section.Title != lesson.Section {
			sections = append(sections, section.Title)
			choices = append(choices, redact.Excerpt(section.Title, 100))
		}
	}
	choices = append(choices, t.m.theme.Muted.Render("a new section…"))
	moveTo := func(section string) {
		t.saveLesson("Moved the lesson", lessons.Move(lesson, cmp.Or(section, lesson.Section)))
	}
	t.m.dialog.pick("Move the lesson to", widget.Paragraphs(choices), func(row int) {
		if row < len(sections) {
			moveTo(sections[row])
		} else {
			t.m.dialog.ask(prompt{title: "The new section's name", verb: "move", onConfirm: moveTo}, "")
		}
	})
}

func (t *lessonsTab) archive(lesson lessons.Lesson) {
	t.saveLesson("Moved the lesson to archive/", lessons.Remove(lesson))
}

func (t *lessonsTab) openEditor() {
	path, err := t.m.data.project.LessonsSource()
	if err != nil {
		t.m.flash.fail(err)
		return
	}
	r, _ := t.selected()
	line := r.Start
	if t.onFindings() {
		line = t.selectedFinding().Line
	}
	t.m.runProgram("the editor", editor.Command(path, max(1, line)))
}

func (t *lessonsTab) createFiles() {
	current := t.m.data.project
	choices := []string{"Only the files", "The files, and rules in CLAUDE.md on how to read them"}
	t.m.dialog.pick("Create docs/session", widget.Paragraphs(choices), func(row int) {
		withRules := row == 1
		t.m.edits.save("Created docs/session", func() ([]safefile.Change, error) { return current.Init(withRules) })
	})
}
