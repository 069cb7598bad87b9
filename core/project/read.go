package project

import (
	"errors"
	"fmt"
	"os"
	"slices"

	"holdfast/core/brief"
	"holdfast/core/lessons"
	"holdfast/core/lessons/handoff"
	"holdfast/core/project/config"
	"holdfast/core/sys/safefile"
)

// ReadLessons reads and parses the lessons file. It returns the path with an error too, unless that is refused.
func (p *Project) ReadLessons() (string, *lessons.File, error) {
	path, err := p.LessonsSource()
	if err != nil {
		return "", nil, err
	}
	src, err := safefile.Read(path)
	if err != nil {
		return path, nil, err
	}
	if src == nil {
		// The user's own config applies to every project, and not every project has the file.
		namedByProject := p.Config.Lessons != "" && p.Config.LessonsOrigin != config.User
		if namedByProject || safefile.Exists(path) {
			return path, nil, fmt.Errorf("%s: %w", path, ErrLessonsMissing)
		}
		return path, nil, fmt.Errorf("%s: %w", path, ErrNoLessons)
	}
	file, err := lessons.Parse(src)
	if err != nil {
		return path, nil, fmt.Errorf("%s: %w", path, err)
	}
	return path, file, nil
}

// Handoff describes the handoff files for a brief. The error is a warning, and the result can be used with it.
func (p *Project) Handoff() (brief.Handoff, error) {
	h := brief.Handoff{StaleDays: p.Config.StaleDays}
	next, nextErr := p.readNotes(handoffNotes)
	if info, err := os.Stat(p.Path(handoffNotes)); err == nil && next != nil {
		h.InUse = true
		h.Modified = info.ModTime()
		h.Newest, _ = handoff.Newest(next)
	}
	if !lessons.IsTemplate(string(next)) {
		h.Next = p.Path(handoffNotes)
	}

	environment, environmentErr := p.readNotes(environmentNotes)
	if !lessons.IsTemplate(string(environment)) {
		h.Environment = p.Path(environmentNotes)
	}

	archive := p.Path(handoffArchive)
	archived, _ := os.ReadDir(archive)
	hasNotes := slices.ContainsFunc(archived, func(file os.DirEntry) bool { return file.Name() != archivePlaceholder })
	if hasNotes && p.Confine(archive) == nil {
		h.Archive = archive
	}
	return h, errors.Join(nextErr, environmentErr)
}

// readNotes reads one of the handoff files, and returns nil if it does not exist.
func (p *Project) readNotes(name string) ([]byte, error) {
	path := p.Path(name)
	if !safefile.Exists(path) {
		return nil, nil
	}
	if err := p.Confine(path); err != nil {
		return nil, err
	}
	return safefile.Read(path)
}
