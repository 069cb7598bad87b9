package project

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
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

// A SavedEdit is an edit of a file of lessons that has been written.
type SavedEdit struct {
	lessons.Edited
	Path    string
	Before  *lessons.File // nil for a folder's new file
	Archive string        // where the removed lesson went
	Changes []safefile.Change
}

// AddLesson is the one way to add a lesson. The path names a lessons file, a folder of lessons or the user's own
// file; "" stands for the project's first place. A missing file is created. In a folder, the lesson gets a new file.
func (p *Project) AddLesson(path, section, typed string, red bool) (SavedEdit, error) {
	if path == "" {
		path = p.lessonsPlaces()[0].path
	}
	return p.changeSource(path, func(own lessons.Source, from string) (SavedEdit, error) {
		if own.Path == own.Dir {
			return p.addTopic(own.Dir, section, typed, red)
		}
		return p.editSource(own, from, lessons.Add(section, typed, red))
	})
}

// EditLessons applies an edit to one of the files that Lessons lists. A lesson that the edit removes goes to the
// archive beside the file. If the lesson to edit is gone, the error is safefile.ErrChanged.
func (p *Project) EditLessons(path string, edit lessons.Edit) (SavedEdit, error) {
	return p.changeSource(path, func(own lessons.Source, from string) (SavedEdit, error) {
		return p.editSource(own, from, edit)
	})
}

// A sourceChange writes to own, which starts as a copy of from. The two differ only in a worktree that still reads the
// main checkout's lessons.
type sourceChange func(own lessons.Source, from string) (SavedEdit, error)

// changeSource makes a change at path, if the project may keep lessons there.
func (p *Project) changeSource(path string, change sourceChange) (SavedEdit, error) {
	for _, place := range p.lessonsPlaces() {
		top := place.path
		if safefile.Under(place.source, path) {
			top = place.source
		} else if !safefile.Under(place.path, path) {
			continue
		}
		rest := strings.TrimPrefix(path, top)
		own := lessons.Source{Path: place.path + rest, Origin: lessons.ProjectFile}
		if place.isFolder {
			own.Origin, own.Dir = lessons.Folder, place.path
		}
		if err := p.checkPlace(own.Path, own.Path == own.Dir); err != nil {
			return SavedEdit{}, err
		}
		copies, err := p.copyFolder(place)
		if err != nil {
			return SavedEdit{}, errors.Join(err, safefile.Undo(copies))
		}
		saved, err := change(own, place.source+rest)
		if err != nil || len(saved.Changes) == 0 {
			return saved, errors.Join(err, safefile.Undo(copies))
		}
		saved.Changes = append(copies, saved.Changes...)
		return saved, nil
	}
	if path == p.UserLessons() {
		return change(lessons.Source{Path: path, Origin: lessons.UserFile}, path)
	}
	if dir := p.memoryDir(); dir != "" && safefile.Under(dir, path) {
		return SavedEdit{}, hint.Errorf("change them in your editor, or ask Claude to",
			"%s: holdfast only reads Claude's own notes", filepath.Base(path))
	}
	return SavedEdit{}, hint.Errorf("holdfast doctor names the places", "%s: no lessons are read from there", path)
}

func (p *Project) editSource(own lessons.Source, from string, edit lessons.Edit) (SavedEdit, error) {
	saved := SavedEdit{Path: own.Path}
	editFile := func(src []byte) (rest []byte, cut []string, err error) {
		if src == nil && own.Origin == lessons.Folder {
			return nil, nil, lessons.ErrGone
		}
		if src == nil && own.Origin == lessons.UserFile {
			src = []byte("# My lessons\n") // The template's advice would cost tokens in every project.
		} else if src == nil {
			src = []byte(lessons.LessonsTemplate)
		}
		if saved.Before, err = lessons.Parse(src); err != nil {
			return nil, nil, err
		}
		if saved.Edited, err = edit(saved.Before); err != nil {
			return nil, nil, err
		}
		if saved.Removed == nil {
			return saved.File.Bytes(), nil, nil
		}
		saved.Archive = archiveOf(own.Path)
		if own.Origin == lessons.Folder && len(saved.File.Lessons) == 0 {
			// The file goes with its last lesson, and takes its front matter along.
			return nil, []string{saved.Before.Text()}, refuseLink(own.Path)
		}
		return saved.File.Bytes(), lessons.ArchiveEntry(*saved.Removed, time.Now()), nil
	}
	var err error
	saved.Changes, err = p.updateAndArchive(own.Path, from, editFile)
	if errors.Is(err, lessons.ErrGone) {
		err = fmt.Errorf("%s: %w", own.Path, safefile.ErrChanged)
	}
	return saved, err
}

// CheckLessons lists what needs attention in the files that ReadLessons gave.
func (p *Project) CheckLessons(sources lessons.Sources) ([]lessons.Finding, error) {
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
	return sources.Check(tree.Find, p.Config.RedWarning), nil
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
	archive := archiveOf(path)
	// Only the user's own config can name a file that is outside the project or is not Markdown. Its archive is alike.
	confine := p.Confine
	if isMarkdown(archive) || safefile.Resolve(archive) != archive {
		confine = p.confineNotes
	}
	if err := confine(archive); err != nil && safefile.Under(p.Root, path) {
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

func archiveOf(path string) string {
	return filepath.Join(filepath.Dir(path), archiveDir, filepath.Base(path))
}
