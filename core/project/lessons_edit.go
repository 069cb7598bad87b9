package project

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"holdfast/core/git"
	"holdfast/core/hint"
	"holdfast/core/lessons"
	"holdfast/core/safefile"
)

const archiveDir = "archive"

// ErrNoLessons means that the project has no lessons file.
var ErrNoLessons = hint.Errorf("start one with holdfast init, or holdfast lessons add", "there is no lessons file")

// ReadLessons parses the lessons file, and returns its path also with an error.
func (p *Project) ReadLessons() (string, *lessons.File, error) {
	path, err := p.LessonsPath()
	if err != nil {
		return path, nil, err
	}
	src, err := safefile.Read(path)
	if err != nil {
		return path, nil, err
	}
	if src == nil {
		return path, nil, fmt.Errorf("%s: %w", path, ErrNoLessons)
	}
	file, err := lessons.Parse(src)
	if err != nil {
		return path, nil, fmt.Errorf("%s: %w", path, err)
	}
	return path, file, nil
}

// AddLesson adds a lesson to a section, and starts the section and the file if need be.
func (p *Project) AddLesson(section, text string, red bool) (lessons.Lesson, []safefile.Change, error) {
	return p.editLessons(func(src []byte) ([]byte, lessons.Lesson, error) {
		if src == nil {
			src = []byte(lessons.LessonsTemplate)
		}
		return lessons.Add(src, section, text, red)
	})
}

// MarkLesson makes a lesson red, or not. Like the other edits it finds the lesson by its content,
// and returns safefile.ErrChanged if that is gone.
func (p *Project) MarkLesson(l lessons.Lesson, red bool) (lessons.Lesson, []safefile.Change, error) {
	edit := lessons.Unmark
	if red {
		edit = lessons.Mark
	}
	return p.editLessons(func(src []byte) ([]byte, lessons.Lesson, error) { return edit(src, l) })
}

// ReplaceLesson gives a lesson a new body.
func (p *Project) ReplaceLesson(l lessons.Lesson, text string) (lessons.Lesson, []safefile.Change, error) {
	return p.editLessons(func(src []byte) ([]byte, lessons.Lesson, error) { return lessons.Replace(src, l, text) })
}

// MoveLesson takes a lesson to the end of a section.
func (p *Project) MoveLesson(l lessons.Lesson, section string) (lessons.Lesson, []safefile.Change, error) {
	return p.editLessons(func(src []byte) ([]byte, lessons.Lesson, error) { return lessons.Move(src, l, section) })
}

// ArchiveLesson moves a lesson to the archive beside its file, and returns it as it stood.
// The first change is the archive's.
func (p *Project) ArchiveLesson(l lessons.Lesson) (lessons.Lesson, []safefile.Change, error) {
	path, err := p.LessonsPath()
	if err != nil {
		return lessons.Lesson{}, nil, err
	}
	var removed lessons.Lesson
	changes, err := p.archiving(path, func(src []byte) (rest []byte, cut []string, err error) {
		rest, removed, err = lessons.Remove(src, l)
		return rest, lessons.ArchiveEntry(removed, time.Now()), goneIsChanged(err)
	})
	return removed, changes, err
}

// CheckLessons lists the evidence for pruning the file that ReadLessons gave.
func (p *Project) CheckLessons(file *lessons.File) ([]lessons.Finding, error) {
	root, err := os.OpenRoot(p.Root) // which follows no symlink out of the project
	if err != nil {
		return nil, err
	}
	defer root.Close()
	tree, err := lessons.Survey(root.FS(), git.Deleted(context.Background(), p.Root))
	if err != nil {
		return nil, err
	}
	return file.Check(tree, p.Config.RedWarning), nil
}

func (p *Project) editLessons(edit func(src []byte) ([]byte, lessons.Lesson, error)) (lessons.Lesson, []safefile.Change, error) {
	path, err := p.LessonsPath()
	if err != nil {
		return lessons.Lesson{}, nil, err
	}
	var lesson lessons.Lesson
	changes, err := safefile.Changed(safefile.Update(path, safefile.Shared, func(src []byte) (updated []byte, err error) {
		updated, lesson, err = edit(src)
		return updated, goneIsChanged(err)
	}))
	return lesson, changes, err
}

func goneIsChanged(err error) error {
	if errors.Is(err, lessons.ErrGone) {
		return safefile.ErrChanged
	}
	return err
}

// archiving applies an edit that cuts text out of a file. The text reaches the archive first, while
// the file is locked, so a kill between the two writes leaves it in both.
func (p *Project) archiving(path string, edit func(src []byte) (rest []byte, cut []string, err error)) ([]safefile.Change, error) {
	var archived []safefile.Change
	edited, err := safefile.Changed(safefile.Update(path, safefile.Shared, func(src []byte) ([]byte, error) {
		rest, cut, err := edit(src)
		if err == nil && len(cut) > 0 {
			archived, err = p.archive(path, cut)
		}
		return rest, err
	}))
	if err != nil {
		return nil, errors.Join(err, safefile.Undo(archived))
	}
	return append(archived, edited...), nil
}

// archive adds passages to the file of the same name in the archive folder beside path.
func (p *Project) archive(path string, passages []string) ([]safefile.Change, error) {
	archive := filepath.Join(filepath.Dir(path), archiveDir, filepath.Base(path))
	// A file outside the project is one that the user's own config names.
	if err := p.Confine(archive); err != nil && safefile.Under(p.Root, path) {
		return nil, err
	}
	if filepath.Dir(safefile.Resolve(archive)) == filepath.Dir(safefile.Resolve(path)) {
		return nil, hint.Errorf("make the archive a folder of its own", "%s: leads back to the folder that it archives", archive)
	}
	return safefile.Changed(safefile.Update(archive, safefile.Shared, func(src []byte) ([]byte, error) { return lessons.Append(src, passages...) }))
}
