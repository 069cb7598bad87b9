package core

import (
	"cmp"
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"holdfast/core/audit"
	"holdfast/core/config"
	"holdfast/core/host"
	"holdfast/core/snapshot"
	"holdfast/core/state"
	"holdfast/core/transcript"
)

// A Session is a transcript, its marks and its project at one moment. It is never changed, so any goroutine may use it.
type Session struct {
	ID, Path   string
	Project    *Project
	Transcript *transcript.Transcript
	Marks      state.Marks
	Problem    error // with the config or the stored marks; the session is usable without them

	saved         state.Saved
	subagentEdits []snapshot.Edit
	follower      *Follower
}

// A Follower loads a session, and again whenever asked, reading only what is new.
type Follower struct {
	ID, Path string

	env       host.Env
	turn      sync.Mutex
	reader    transcript.Reader
	latest    *transcript.Transcript
	subagents map[string]*subagent
}

// Follow prepares to load the transcript at path.
func Follow(env host.Env, path string) *Follower {
	return &Follower{ID: host.SessionID(path), Path: path, env: env, reader: transcript.Reader{Path: path}, subagents: map[string]*subagent{}}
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
	s.Project, configErr = OpenProject(f.env, cmp.Or(f.env.ProjectDir, t.LaunchDir, f.env.WorkDir))
	s.Marks, marksErr = s.loadMarks()
	s.saved, _ = s.Project.Store().Saved(f.ID) // only a cache
	s.Problem = errors.Join(configErr, marksErr)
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
	later := func(m state.Mark) bool { return m.From == "" && m.Line > line }
	until := func(marks []state.Mark) []state.Mark { return slices.DeleteFunc(slices.Clone(marks), later) }
	past.Marks = state.Marks{Pins: until(s.Marks.Pins), Drops: until(s.Marks.Drops), Notes: until(s.Marks.Notes)}
	if !later(s.Marks.Prep) {
		past.Marks.Prep = s.Marks.Prep
	}
	if s.saved.Lines > line {
		past.saved = state.Saved{}
	}
	past.subagentEdits = slices.DeleteFunc(slices.Clone(s.subagentEdits), func(e snapshot.Edit) bool { return e.Line > line })
	return &past
}

// Snapshot is what a compaction would carry.
func (s *Session) Snapshot() snapshot.Snapshot {
	return s.SnapshotWith(s.Project.Config.Keywords, s.Project.Config.Budget)
}

// SnapshotWith is the same under other settings.
func (s *Session) SnapshotWith(keywords []config.Keyword, budget int) snapshot.Snapshot {
	in := s.input()
	in.Keywords, in.Budget = keywords, budget
	return snapshot.Build(in)
}

func (s *Session) input() snapshot.Input {
	in := snapshot.Input{Session: ShortID(s.ID), Transcript: s.Transcript, Marks: s.Marks, SubagentEdits: s.subagentEdits}
	if s.saved.Instruction != "" { // a compaction without one leaves the transcript's latest standing
		in.Instruction = state.Mark{Line: s.saved.Lines, Text: s.saved.Instruction}
	}
	return in
}

// HandoffDraft is the body of a summary for next-session.md. That file is shared, so it does not name the home folder.
func (s *Session) HandoffDraft() string {
	const budget = 4000
	draft := s.SnapshotWith(s.Project.Config.Keywords, budget).Handoff()
	if home := s.Project.Env.Home; len(home) > 1 {
		draft = strings.ReplaceAll(draft, home+string(filepath.Separator), "~/")
	}
	return draft
}

// LiveFile exists for as long as the session's process runs. Without a process it is "".
func (s *Session) LiveFile() string { return s.Project.Env.Live()[s.ID] }

// Audit reports on one of the session's past compactions.
func (s *Session) Audit(compaction *transcript.Event) audit.Report {
	return audit.Of(s.Transcript, compaction, s.At(compaction.Line-1).Snapshot())
}

// Unwritten is a session without its transcript, which the host may not have made yet. It still has its marks.
func Unwritten(env host.Env, id string) *Session {
	follower := Follow(env, "")
	follower.ID = id
	return follower.session(new(transcript.Transcript))
}
