package project

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"holdfast/core/brief"
	"holdfast/core/config"
	"holdfast/core/lessons"
	"holdfast/core/safefile"
)

// Lessons reads the lessons file. The error says that it leads out of the project, and then nothing is read.
func (p *Project) Lessons() (brief.Lessons, error) {
	path, err := p.LessonsPath()
	if err != nil {
		return brief.Lessons{}, err
	}
	l := brief.Lessons{Path: path, RedWarning: p.Config.RedWarning}
	data, err := safefile.Read(path)
	switch {
	case err == nil && data != nil:
		l.File, l.LoadErr = lessons.Parse(data)
	case err != nil:
		l.LoadErr = errors.New(strings.TrimPrefix(strings.TrimPrefix(err.Error(), "open "), path+": "))
	case p.Config.Lessons != "" && safefile.Under(p.Root, path) && p.Config.LessonsOrigin != config.User || safefile.Exists(path):
		return l, fmt.Errorf("the lessons file %s: %w", path, fs.ErrNotExist)
	}
	return l, nil
}

// Handoff finds the handoff files.
func (p *Project) Handoff() (h brief.Handoff, err error) {
	find := func(file string) string {
		path := p.Path(file)
		if !safefile.Exists(path) {
			return ""
		}
		if escape := p.Confine(path); escape != nil {
			err = escape
			return ""
		}
		return path
	}
	h = brief.Handoff{Next: find(handoffNotes), Environment: find(environmentNotes), Archive: find(handoffArchive), StaleDays: p.Config.StaleDays}
	data, unreadable := safefile.Read(h.Next)
	h.Newest, _ = lessons.NewestSummary(data)
	return h, errors.Join(err, unreadable)
}
