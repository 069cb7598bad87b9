package project

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"holdfast/core/lessons"
	"holdfast/core/lessons/stale"
	"holdfast/core/sys/git"
	"holdfast/core/sys/hint"
	"holdfast/core/sys/safefile"
)

const (
	archiveDir = "archive"
	// archivePlaceholder lets git keep the archive folder while it is empty.
	archivePlaceholder = ".gitkeep"
)

// AddLesson adds a lesson to a section. It creates the section and the file if they do not exist.
func (p *Project) AddLesson(section, text string, red bool) (lessons.Lesson, []safefile.Change, error) {
	return p.editLessons(func(src []byte) ([]byte, lessons.Lesson, error) {
		if src == nil {
			src = []byte(lessons.LessonsTemplate)
		}
		return lessons.Add(src, section, text, red)
	})
}

// MarkLesson adds or removes a lesson's 🔴. Like the other edits, it finds the lesson by its text, and returns
// safefile.ErrChanged if that text is gone.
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

// IgnoreFindings marks a lesson as right as it stands, so that CheckLessons no longer reports it.
func (p *Project) IgnoreFindings(l lessons.Lesson) (lessons.Lesson, []safefile.Change, error) {
	return p.editLessons(func(src []byte) ([]byte, lessons.Lesson, error) { return lessons.Ignore(src, l) })
}

// ArchiveLesson moves a lesson to the archive beside its file, and returns it as it stood.
// The first change is the archive's.
func (p *Project) ArchiveLesson(l lessons.Lesson) (lessons.Lesson, []safefile.Change, error) {
	var removed lessons.Lesson
	changes, err := p.updateLessons(func(src []byte) (rest []byte, cut []string, err error) {
		rest, removed, err = lessons.Remove(src, l)
		return rest, lessons.ArchiveEntry(removed, time.Now()), err
	})
	return removed, changes, err
}

// MergeLessons makes one lesson of two: keep gets the text, and other moves to the archive.
func (p *Project) MergeLessons(keep, other lessons.Lesson, text string) (lessons.Lesson, []safefile.Change, error) {
	var merge lessons.Merged
	changes, err := p.updateLessons(func(src []byte) (rest []byte, cut []string, err error) {
		rest, merge, err = lessons.Merge(src, keep, other, text)
		return rest, lessons.ArchiveEntry(merge.Removed, time.Now()), err
	})
	return merge.Kept, changes, err
}

// CheckLessons lists what needs attention in the file that ReadLessons gave.
func (p *Project) CheckLessons(file *lessons.File) ([]lessons.Finding, error) {
	// An os.Root follows no symlink out of the project.
	root, err := os.OpenRoot(p.Root)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	var deleted []string
	if p.Worktree != "" {
		deleted = git.Deleted(context.Background(), p.Root)
	}
	tree, err := stale.Survey(root.FS(), deleted)
	if err != nil {
		return nil, err
	}
	return file.Check(tree.Find(file), p.Config.RedWarning), nil
}

// An archivingEdit returns a file's new bytes, and the passages that it cut out for the archive.
type archivingEdit func(src []byte) (rest []byte, cut []string, err error)

// editLessons applies an edit that archives nothing, and returns the lesson as it now stands.
func (p *Project) editLessons(
	edit func(src []byte) ([]byte, lessons.Lesson, error),
) (lessons.Lesson, []safefile.Change, error) {
	var lesson lessons.Lesson
	changes, err := p.updateLessons(func(src []byte) (updated []byte, cut []string, err error) {
		updated, lesson, err = edit(src)
		return updated, nil, err
	})
	return lesson, changes, err
}

func (p *Project) updateLessons(edit archivingEdit) ([]safefile.Change, error) {
	path, err := p.LessonsPath()
	if err != nil {
		return nil, err
	}
	source, _ := p.LessonsSource() // It fails only if LessonsPath does.
	changes, err := p.updateAndArchive(path, source, edit)
	if errors.Is(err, lessons.ErrGone) {
		return nil, fmt.Errorf("%s: %w", path, safefile.ErrChanged)
	}
	return changes, err
}

// updateAndArchive applies an edit to a file, which starts as a copy of source if it is missing. What the edit cuts
// out is written to the archive first, while the file is locked. If holdfast is killed between the two writes, the
// text is in both files and is not lost.
func (p *Project) updateAndArchive(path, source string, edit archivingEdit) ([]safefile.Change, error) {
	var archived []safefile.Change
	editAndArchive := startingFrom(source, func(src []byte) ([]byte, error) {
		rest, cut, err := edit(src)
		if err == nil && len(cut) > 0 {
			archived, err = p.archive(path, cut)
		}
		return rest, err
	})
	edited, err := safefile.Changed(safefile.Update(path, safefile.Shared, editAndArchive))
	if err != nil {
		return nil, errors.Join(err, safefile.Undo(archived))
	}
	return append(archived, edited...), nil
}

// archive adds passages to the file of the same name in the archive folder beside path.
func (p *Project) archive(path string, passages []string) ([]safefile.Change, error) {
	archive := filepath.Join(filepath.Dir(path), archiveDir, filepath.Base(path))
	// Only the user's own config can name a file outside the project, and then its archive is outside too.
	if err := p.Confine(archive); err != nil && safefile.Under(p.Root, path) {
		return nil, err
	}
	if filepath.Dir(safefile.Resolve(archive)) == filepath.Dir(safefile.Resolve(path)) {
		return nil, hint.Errorf("make the archive a folder of its own",
			"%s: leads back to the folder that it archives", archive)
	}
	return safefile.Changed(safefile.Update(archive, safefile.Shared, func(src []byte) ([]byte, error) {
		return lessons.Append(src, passages...)
	}))
}
