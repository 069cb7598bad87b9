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

// A SavedEdit is an edit of the lessons file that has been written.
type SavedEdit struct {
	lessons.Edited
	Path    string
	Before  *lessons.File
	Changes []safefile.Change // the archive's first
}

// EditLessons applies an edit to the lessons file, which starts as the template if it is missing. A lesson that the
// edit removes goes to the archive beside the file. If the lesson to edit is gone, the error is safefile.ErrChanged.
func (p *Project) EditLessons(edit lessons.Edit) (SavedEdit, error) {
	path, err := p.LessonsPath()
	if err != nil {
		return SavedEdit{}, err
	}
	source, _ := p.LessonsSource() // fails only if LessonsPath does
	saved := SavedEdit{Path: path}
	saved.Changes, err = p.updateAndArchive(path, source, func(src []byte) (rest []byte, cut []string, err error) {
		if src == nil {
			src = []byte(lessons.LessonsTemplate)
		}
		if saved.Before, err = lessons.Parse(src); err != nil {
			return nil, nil, err
		}
		if saved.Edited, err = edit(saved.Before); err != nil {
			return nil, nil, err
		}
		if saved.Removed != nil {
			cut = lessons.ArchiveEntry(*saved.Removed, time.Now())
		}
		return saved.File.Bytes(), cut, nil
	})
	if errors.Is(err, lessons.ErrGone) {
		err = fmt.Errorf("%s: %w", path, safefile.ErrChanged)
	}
	return saved, err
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
