package project

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"holdfast/core/lessons"
	"holdfast/core/sys/hint"
	"holdfast/core/sys/safefile"
)

// addTopic gives a new lesson a file of its own in a folder, named after the date and its title. A section is the
// subfolder of that name if there is one, and otherwise opens the title.
func (p *Project) addTopic(dir, section, typed string, red bool) (SavedEdit, error) {
	if subfolder, exists := subfolderFor(dir, section); exists {
		dir, section = subfolder, ""
	}
	file, err := lessons.NewTopic(section, typed, red)
	if err != nil {
		return SavedEdit{}, err
	}
	stem := filepath.Join(dir, time.Now().Format(time.DateOnly)+"-"+lessons.Slug(file.Title))
	path := stem + ".md"
	for n := 2; safefile.Exists(path); n++ {
		path = fmt.Sprintf("%s-%d.md", stem, n)
	}
	saved := SavedEdit{Edited: lessons.Edited{File: file, Lesson: file.Lessons[0]}, Path: path}
	saved.Changes, err = p.createTopic(path, file.Bytes())
	return saved, err
}

// subfolderFor returns the subfolder that stands for a section, and whether that exists.
func subfolderFor(dir, section string) (path string, exists bool) {
	slug := lessons.Slug(section)
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if section != "" && entry.IsDir() && holdsLessons(entry.Name()) && lessons.Slug(entry.Name()) == slug {
			return filepath.Join(dir, entry.Name()), true
		}
	}
	return filepath.Join(dir, slug), false
}

func (p *Project) createTopic(path string, content []byte) ([]safefile.Change, error) {
	if err := p.checkPlace(path, false); err != nil {
		return nil, err
	}
	return safefile.Changed(safefile.Update(path, safefile.Shared, func(existing []byte) ([]byte, error) {
		if existing != nil {
			return nil, fmt.Errorf("%s: %w", path, fs.ErrExist)
		}
		return content, nil
	}))
}

// MoveLesson takes a lesson of the file at path to another section. For a lesson that is a whole file of a folder,
// that section is a subfolder.
func (p *Project) MoveLesson(path string, lesson lessons.Lesson, section string) (SavedEdit, error) {
	return p.changeSource(path, func(own lessons.Source, from string) (SavedEdit, error) {
		file, err := readSource(lessons.Source{Path: from, Dir: own.Dir})
		if err != nil {
			return SavedEdit{}, err
		}
		now, found := file.Find(lesson)
		if own.Origin != lessons.Folder || !found || !file.IsWhole(now) {
			return p.editSource(own, from, lessons.Move(lesson, section))
		}
		subfolder, _ := subfolderFor(own.Dir, section)
		if strings.TrimSpace(section) == "" || !holdsLessons(filepath.Base(subfolder)) {
			return SavedEdit{}, hint.Errorf("name another subfolder", "no lessons are read from %q", section)
		}
		saved := SavedEdit{Edited: lessons.Edited{File: file, Lesson: now}, Before: file}
		if saved.Path = filepath.Join(subfolder, filepath.Base(path)); saved.Path == own.Path {
			return saved, nil
		}
		created, err := p.createTopic(saved.Path, file.Bytes())
		if err != nil {
			return SavedEdit{}, err
		}
		removed, err := safefile.Changed(safefile.Update(own.Path, safefile.Shared, func(src []byte) ([]byte, error) {
			if string(src) != string(file.Bytes()) {
				return nil, fmt.Errorf("%s: %w", path, safefile.ErrChanged)
			}
			return nil, refuseLink(own.Path)
		}))
		if err != nil {
			return SavedEdit{}, errors.Join(err, safefile.Undo(created))
		}
		saved.Changes = append(created, removed...)
		return saved, nil
	})
}

// refuseLink keeps the removal of a lesson's file from removing the file that it only links to.
func refuseLink(path string) error {
	if safefile.IsLink(path) {
		return hint.Errorf("move or remove the link yourself", "%s: is a link to another file", path)
	}
	return nil
}

// copyFolder gives a worktree its own copy of the main checkout's folder, which the first file in it would hide.
func (p *Project) copyFolder(place lessonsPlace) ([]safefile.Change, error) {
	if place.owner == p || !place.isFolder {
		return nil, nil
	}
	var copies []safefile.Change
	sources, _ := p.findIn(place) // What is refused is not copied.
	for _, source := range sources {
		src, err := safefile.Read(source.Path)
		if err != nil {
			return copies, err
		}
		created, err := p.createTopic(place.path+strings.TrimPrefix(source.Path, source.Dir), src)
		if copies = append(copies, created...); err != nil {
			return copies, err
		}
	}
	return copies, nil
}
