package tui

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"holdfast/core/conversation/redact"
	"holdfast/core/lessons"
	"holdfast/core/project"
	"holdfast/core/sys/editor"
	"holdfast/core/sys/safefile"
	"holdfast/core/text"
	"holdfast/tui/widget"
)

// A lessonChange writes one lesson.
type lessonChange func(*project.Project, lessonRow) (project.SavedEdit, error)

func editing(edit func(lessons.Lesson) lessons.Edit) lessonChange {
	return func(p *project.Project, r lessonRow) (project.SavedEdit, error) {
		return p.EditLessons(r.path, edit(r.Lesson))
	}
}

// saveEdit makes an edit in the file at path.
func (t *lessonsTab) saveEdit(message, path string, edit lessons.Edit) {
	t.saveLessons(message, []lessonRow{{path: path}}, editing(func(lessons.Lesson) lessons.Edit { return edit }))
}

// saveLessons makes the same change to each lesson. The cursor follows a single lesson, unless that is removed.
func (t *lessonsTab) saveLessons(message string, rows []lessonRow, change lessonChange) {
	var saved project.SavedEdit
	saveEach(t.m, message, rows, func(p *project.Project, r lessonRow) (_ []safefile.Change, err error) {
		saved, err = change(p, r)
		return saved.Changes, err
	}, func() {
		if len(rows) > 1 || saved.Lesson.Start == 0 {
			return
		}
		t.draft = ""
		if !t.byCost || saved.Lesson.Red {
			t.wanted = &lessonRow{Lesson: saved.Lesson, path: saved.Path}
		}
	})
}

// withLesson returns a key's action for the lesson that is selected in the focused pane.
func (t *lessonsTab) withLesson(act func(lessonRow)) func() {
	return func() {
		r, ok := t.selected()
		switch {
		case t.onFindings() && t.selectedFinding().Lesson != nil:
			act(rowFor(*t.selectedFinding()))
		case !ok:
			t.m.flash.warn("There is no lesson here. Press a to add one.")
		case !t.list.Focused:
			t.m.flash.warn("Press tab and select a lesson first.")
		case t.Sources.At(r.path).Origin == lessons.Memory:
			t.m.flash.warn("These are Claude's own notes. Press E to change them in your editor.")
		default:
			act(r)
		}
	}
}

// withLessons returns a key's action for the lessons in the range, or else for the selected one.
func (t *lessonsTab) withLessons(act func([]lessonRow)) func() {
	return func() {
		if !t.list.Ranged || t.onFindings() {
			t.withLesson(func(r lessonRow) { act([]lessonRow{r}) })()
		} else if rows := t.takeLessons(); len(rows) > 0 {
			act(rows)
		} else {
			t.m.flash.warn("There is no lesson to change in this range.")
		}
	}
}

// takeLessons ends the range, and returns its lessons. A lesson stands for those nested in it. The heading of a list
// is left out, since it would take along lessons that are not in the range.
func (t *lessonsTab) takeLessons() (taken []lessonRow) {
	first, end := t.list.TakeSelection()
	holds := func(outer, inner lessonRow) bool {
		return outer.path == inner.path && outer.Start != inner.Start && outer.Holds(inner.Start)
	}
	for _, r := range t.rows[first:end] {
		isBelow := func(l lessons.Lesson) bool {
			return l.Kind != lessons.Paragraph && holds(r, lessonRow{Lesson: l, path: r.path})
		}
		headsOthers := r.Kind == lessons.Heading && slices.ContainsFunc(t.fileOf(r).Lessons, isBelow)
		source := t.Sources.At(r.path)
		isWholeFile := source.Origin == lessons.Folder && source.File.IsWhole(r.Lesson)
		if source.Origin != lessons.Memory && (isWholeFile || !headsOthers) {
			taken = append(taken, r)
		}
	}
	return slices.DeleteFunc(slices.Clone(taken), func(inner lessonRow) bool {
		return slices.ContainsFunc(taken, func(outer lessonRow) bool { return holds(outer, inner) })
	})
}

// toggleRed marks the lessons, or unmarks them if all are marked.
func (t *lessonsTab) toggleRed(rows []lessonRow) {
	if unmarked := slices.DeleteFunc(slices.Clone(rows), func(r lessonRow) bool { return r.Red }); len(unmarked) > 0 {
		t.saveLessons("Marked "+counted(len(unmarked), "lesson")+" "+lessons.RedMark, unmarked, editing(lessons.Mark))
	} else {
		t.saveLessons("Removed the "+lessons.RedMark, rows, editing(lessons.Unmark))
	}
}

// add asks for a lesson to put beside the selected one.
func (t *lessonsTab) add() {
	r, _ := t.selected()
	if r.Section == lessons.Preamble {
		r.Section = ""
	}
	switch source := t.Sources.At(r.path); source.Origin {
	case lessons.ProjectFile:
		t.askLessonFor(source.Path, r.Section, t.redOnly, t.draft)
	case lessons.Folder:
		t.askLessonFor(source.Dir, "", t.redOnly, t.draft)
	case lessons.UserFile:
		t.m.dialog.offer("The new lesson is for",
			choice{"All my projects", func() { t.askLessonFor(source.Path, r.Section, t.redOnly, t.draft) }},
			choice{"Only this project", func() { t.askLessonFor("", "", t.redOnly, t.draft) }})
	default:
		t.askLessonFor("", "", t.redOnly, t.draft)
	}
}

func (t *lessonsTab) askLessonFor(path, section string, red bool, draft string) {
	title := "A new lesson"
	if red {
		title = "A new " + lessons.RedMark + " lesson"
	}
	if section != "" {
		title += " in " + redact.Excerpt(section, 40)
	}
	t.m.dialog.askText(title, draft, func(typed string) {
		add := func(p *project.Project, r lessonRow) (project.SavedEdit, error) {
			return p.AddLesson(r.path, section, typed, red)
		}
		t.saveLessons("Added the lesson", []lessonRow{{path: path}}, add)
	})
}

func (t *lessonsTab) edit(lesson lessonRow) {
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
		t.saveEdit("Edited the lesson", lesson.path, lessons.Replace(lesson.Lesson, typed))
	}
	cancel := func() {
		if t.draft != "" {
			m.flash.warn("Your text is kept. Press a to add it as a new lesson.")
		}
	}
	title := fmt.Sprintf("Edit the lesson at L%d", lesson.Start)
	m.dialog.ask(prompt{title: title, verb: "save", multiline: true, onConfirm: save, onCancel: cancel}, body)
}

func (t *lessonsTab) move(rows []lessonRow) {
	what := counted(len(rows), "lesson")
	moveTo := func(section string) {
		t.saveLessons("Moved "+what, rows, func(p *project.Project, r lessonRow) (project.SavedEdit, error) {
			return p.MoveLesson(r.path, r.Lesson, cmp.Or(section, r.Section))
		})
	}
	var choices []choice
	for _, section := range t.sectionsFor(rows[0]) {
		isElsewhere := func(r lessonRow) bool { return r.Section != section }
		if section != lessons.Preamble && slices.ContainsFunc(rows, isElsewhere) {
			choices = append(choices, choice{redact.Excerpt(section, 100), func() { moveTo(section) }})
		}
	}
	askName := func() { t.m.dialog.ask(prompt{title: "The new section's name", verb: "move", onConfirm: moveTo}, "") }
	t.m.dialog.offer("Move "+what+" to", append(choices, choice{t.m.theme.Muted.Render("a new section…"), askName})...)
}

// sectionsFor returns the sections of a lesson's file. For a lesson that is a whole file, they are the subfolders.
func (t *lessonsTab) sectionsFor(lesson lessonRow) (names []string) {
	source := t.Sources.At(lesson.path)
	if source.File == nil {
		return nil
	}
	if source.Origin != lessons.Folder || !source.File.IsWhole(lesson.Lesson) {
		for _, section := range source.File.Sections {
			names = append(names, section.Title)
		}
		return names
	}
	for _, other := range t.Sources {
		if dir := filepath.Dir(other.Path); filepath.Dir(dir) == source.Dir && dir != filepath.Dir(source.Path) {
			names = append(names, filepath.Base(dir))
		}
	}
	return slices.Compact(names)
}

func (t *lessonsTab) archive(rows []lessonRow) {
	t.saveLessons("Moved "+counted(len(rows), "lesson")+" to archive/", rows, editing(lessons.Remove))
}

func (t *lessonsTab) openEditor() {
	r, _ := t.selected()
	path, line := r.path, r.Start
	if t.onFindings() {
		path, line = t.selectedFinding().Path, t.selectedFinding().Line
	}
	if path == "" {
		var err error
		if path, err = t.m.data.project.LessonsSource(); err != nil {
			t.m.flash.fail(err)
			return
		}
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
