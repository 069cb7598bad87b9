package tui

import (
	"errors"
	"slices"

	"holdfast/core/lessons"
	"holdfast/core/project"
	"holdfast/core/sys/safefile"
	"holdfast/core/text"
)

// saveEach changes several things as one edit, which u undoes together. If one change fails, none is kept.
func saveEach[T any](m *Model, message string, all []T, change func(*project.Project, T) ([]safefile.Change, error)) {
	current := m.data.project
	m.edits.save(message, func() (made []safefile.Change, _ error) {
		for _, each := range all {
			changes, err := change(current, each)
			if made = append(made, changes...); err != nil {
				return nil, errors.Join(err, safefile.Undo(made))
			}
		}
		return made, nil
	})
}

// counted is "the lesson" for one, and "3 lessons" for more.
func counted(n int, noun string) string {
	if n == 1 {
		return "the " + noun
	}
	return text.Count(n, noun)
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

// saveLessons makes the same change to each lesson.
func (t *lessonsTab) saveLessons(
	message string, rows []lessonRow, change func(*project.Project, lessonRow) (project.SavedEdit, error),
) {
	if len(rows) == 1 {
		t.saveLesson(message, func(p *project.Project) (project.SavedEdit, error) { return change(p, rows[0]) })
		return
	}
	saveEach(t.m, message, rows, func(p *project.Project, r lessonRow) ([]safefile.Change, error) {
		saved, err := change(p, r)
		return saved.Changes, err
	})
}

// editing makes a change for saveLessons of an edit.
func editing(edit func(lessons.Lesson) lessons.Edit) func(*project.Project, lessonRow) (project.SavedEdit, error) {
	return func(p *project.Project, r lessonRow) (project.SavedEdit, error) {
		return p.EditLessons(r.path, edit(r.Lesson))
	}
}
