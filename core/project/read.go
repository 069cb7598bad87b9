package project

import (
	"errors"
	"os"
	"slices"

	"holdfast/core/brief"
	"holdfast/core/lessons"
	"holdfast/core/lessons/handoff"
	"holdfast/core/sys/safefile"
)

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
	if err := p.confineNotes(path); err != nil {
		return nil, err
	}
	return safefile.Read(path)
}
