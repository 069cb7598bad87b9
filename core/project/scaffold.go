package project

import (
	"bytes"
	"path/filepath"
	"slices"

	"holdfast/core/lessons"
	"holdfast/core/sys/safefile"
)

const memoryFile = "CLAUDE.md"

// Init creates the files of docs/session that the project lacks. It makes no lessons file if the lessons are
// elsewhere. withRules adds the reading rules to CLAUDE.md. With an error, it still returns the changes that
// it made.
func (p *Project) Init(withRules bool) ([]safefile.Change, error) {
	lessonsPath, err := p.LessonsPath()
	if err != nil {
		return nil, err
	}
	type file struct {
		path string
		edit safefile.Edit
	}
	files := []file{
		{p.Path(handoffNotes), createWith(lessons.HandoffTemplate)},
		{p.Path(environmentNotes), createWith(lessons.EnvironmentTemplate)},
	}
	if archive := p.Path(handoffArchive); !safefile.Exists(archive) {
		files = append(files, file{filepath.Join(archive, archivePlaceholder), createWith("")})
	}
	if withRules {
		files = append(files, file{p.memoryPath(), p.addRules})
	}
	for _, f := range files {
		if err := p.Confine(f.path); err != nil {
			return nil, err
		}
	}
	if place := p.lessonsPlaces()[0]; !place.isFolder {
		files = slices.Insert(files, 0, file{lessonsPath, startingFrom(place.source, createWith(lessons.LessonsTemplate))})
	}
	var changes []safefile.Change
	for _, f := range files {
		made, err := safefile.Changed(safefile.Update(f.path, safefile.Shared, f.edit))
		if err != nil {
			return changes, err
		}
		changes = append(changes, made...)
	}
	return changes, nil
}

// ReadingRules is the text that Init adds to CLAUDE.md.
func (p *Project) ReadingRules() string {
	place := p.lessonsPlaces()[0]
	path := place.path
	if relative, err := filepath.Rel(p.Root, path); err == nil && filepath.IsLocal(relative) {
		path = relative
	}
	if place.isFolder {
		path += "/"
	}
	return lessons.ReadingRules(filepath.ToSlash(path), handoffNotes, environmentNotes, handoffArchive)
}

// HasReadingRules reports whether the project's CLAUDE.md has them already.
func (p *Project) HasReadingRules() bool {
	if p.Confine(p.memoryPath()) != nil {
		return false
	}
	memory, _ := safefile.Read(p.memoryPath())
	return hasRules(memory)
}

// memoryPath is CLAUDE.md at the root, unless the project keeps its only one in .claude.
func (p *Project) memoryPath() string {
	atRoot := p.Path(memoryFile)
	inFolder := p.Path(".claude/" + memoryFile)
	isUsersOwn := inFolder == p.Env.InConfig(memoryFile)
	if !safefile.Exists(atRoot) && safefile.Exists(inFolder) && !isUsersOwn {
		return inFolder
	}
	return atRoot
}

func (p *Project) addRules(memory []byte) ([]byte, error) {
	if hasRules(memory) {
		return memory, nil
	}
	return lessons.Append(memory, p.ReadingRules())
}

// hasRules counts any mention of the handoff file as the rules, so that reworded rules are not added again.
func hasRules(memory []byte) bool { return bytes.Contains(memory, []byte(handoffNotes)) }

func createWith(content string) safefile.Edit {
	return func(existing []byte) ([]byte, error) {
		if existing != nil {
			return existing, nil
		}
		return []byte(content), nil
	}
}
