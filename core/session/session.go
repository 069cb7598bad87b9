// Package session finds, loads and follows sessions, and keeps their marks. Start with Find and Follow.
package session

import (
	"cmp"
	"errors"
	"slices"
	"sync"

	"holdfast/core/claude"
	"holdfast/core/project"
	"holdfast/core/snapshot"
	"holdfast/core/state"
	"holdfast/core/transcript"
)

// A Session is a transcript, its marks and its project at one moment. It is never changed, so any goroutine may use it.
type Session struct {
	ID, Path   string
	Project    *project.Project
	Transcript *transcript.Transcript
	Marks      transcript.Marks
	LoadErr    error // with the config or the stored marks; the session is usable without them

	Saved         state.Saved
	subagentEdits []snapshot.Edit
	follower      *Follower
}

// A Follower loads a session, and again whenever asked, reading only what is new.
type Follower struct {
	ID, Path string

	env       claude.Env
	turn      sync.Mutex
	reader    claude.Reader
	latest    *transcript.Transcript
	subagents map[string]*subagent
}

// Follow prepares to load the transcript at path.
func Follow(env claude.Env, path string) *Follower {
	return &Follower{ID: claude.SessionID(path), Path: path, env: env, reader: claude.Reader{Path: path}, subagents: map[string]*subagent{}}
}

// Progress is how many bytes of the transcript have been read.
func (f *Follower) Progress() int64 { return f.reader.Progress() }

// Load returns the session as it is now.
func (f *Follower) Load() (*Session, error) {
	f.turn.Lock()
	defer f.turn.Unlock()
	changed, err := f.reader.Update()
	if err != nil {
		return nil, err
	}
	if changed {
		f.latest = f.reader.Transcript()
	}
	s := f.session(f.latest)
	s.subagentEdits, err = f.subagentEdits(f.latest)
	return s, err
}

func (f *Follower) session(t *transcript.Transcript) *Session {
	s := &Session{ID: f.ID, Path: f.Path, Transcript: t, follower: f}
	var configErr, marksErr error
	s.Project, configErr = project.Open(f.env, cmp.Or(f.env.ProjectDir, t.LaunchDir, f.env.WorkDir))
	s.Marks, marksErr = s.loadMarks()
	s.Saved, _ = s.Project.Store().Saved(f.ID) // only a cache
	s.LoadErr = errors.Join(configErr, marksErr)
	return s
}

// At is the session as it stood once that line was written.
func (s *Session) At(line int) *Session {
	if line >= s.Transcript.Lines {
		return s
	}
	s.follower.turn.Lock()
	defer s.follower.turn.Unlock()
	past := *s
	past.Transcript = s.follower.reader.At(line)
	later := func(m transcript.Mark) bool { return m.From == "" && m.Line > line }
	until := func(marks []transcript.Mark) []transcript.Mark { return slices.DeleteFunc(slices.Clone(marks), later) }
	past.Marks = transcript.Marks{Pins: until(s.Marks.Pins), Drops: until(s.Marks.Drops), Notes: until(s.Marks.Notes)}
	if !later(s.Marks.Prep) {
		past.Marks.Prep = s.Marks.Prep
	}
	if s.Saved.Lines > line {
		past.Saved = state.Saved{}
	}
	past.subagentEdits = slices.DeleteFunc(slices.Clone(s.subagentEdits), func(e snapshot.Edit) bool { return e.Line > line })
	return &past
}

// LiveFile exists for as long as the session's process runs. Without a process it is "".
func (s *Session) LiveFile() string { return s.Project.Env.Live()[s.ID] }

// Unwritten is a session without its transcript, which the host may not have made yet. It still has its marks.
func Unwritten(env claude.Env, id string) *Session {
	follower := Follow(env, "")
	follower.ID = id
	return follower.session(new(transcript.Transcript))
}
