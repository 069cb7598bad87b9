// Package session finds, lists, loads and follows Claude Code's sessions, and keeps their pins, drops and notes.
// Start with Find for a transcript's path, and with Follow to load it. List gives the sessions of a project.
package session

import (
	"cmp"
	"errors"
	"io/fs"
	"math"
	"slices"
	"strings"
	"sync"

	"holdfast/core/claude"
	"holdfast/core/conversation"
	"holdfast/core/conversation/load"
	"holdfast/core/project"
	"holdfast/core/project/state"
	"holdfast/core/snapshot/work"
	"holdfast/core/sys/hint"
	"holdfast/core/text"
)

// A Session is a transcript, its marks and its project at one moment. It never changes, so any goroutine may use it.
type Session struct {
	ID           string
	Path         string // where the transcript is now, since Claude Code can move it
	Project      *project.Project
	Conversation *conversation.Conversation
	Marks        conversation.Marks
	Saved        state.Saved
	LoadErr      error // from the config or the marks; the session is usable without them

	subagentEdits []work.Edit
	follower      *Follower
}

// A Follower loads a session, and loads it again whenever asked, reading only what is new.
type Follower struct {
	ID   string
	Path string // where the transcript was first found
	Once bool   // loaded only once, and without At, which needs less memory
	// CompactText is the text of a /compact that is not in the transcript yet, or nil if none is waiting.
	CompactText *string

	env       claude.Env
	mu        sync.Mutex
	path      string // where the transcript is now
	reader    load.Reader
	latest    *conversation.Conversation
	marks     conversation.Marks // placed in latest
	marksErr  error
	prints    []conversation.Fingerprint // those that latest is masked with
	subagents map[string]*subagent
}

// Follow prepares to load the transcript at path.
func Follow(env claude.Env, path string) *Follower {
	return &Follower{
		ID:        claude.SessionID(path),
		Path:      path,
		env:       env,
		path:      path,
		subagents: map[string]*subagent{},
	}
}

// Progress is how many bytes of the transcript have been read.
func (f *Follower) Progress() int64 { return f.reader.Progress() }

// Load returns the session as it is now.
func (f *Follower) Load() (*Session, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	err := f.read()
	// When a session enters a worktree, Claude Code moves its transcript and may leave a stub behind.
	gone := errors.Is(err, fs.ErrNotExist) || err == nil && len(f.latest.Everything) == 0
	if gone && f.env.Manages(f.path) {
		f.path = cmp.Or(f.env.Transcript(f.ID), f.path)
		err = f.read()
	}
	if err == nil {
		err = f.placeMarks()
	}
	if err != nil {
		return nil, err
	}
	s := f.session(f.latest.Without(state.Store{Dir: f.env.StateDir}.Rewind(f.ID).Read()))
	s.subagentEdits, err = f.subagentEdits(s.Conversation)
	return s, err
}

// read brings the conversation up to date, masked also with the secrets that the stored marks have named.
func (f *Follower) read() error {
	stored, _, _ := state.Store{Dir: f.env.StateDir}.Marks(f.ID) // placeMarks keeps the error.
	return f.readWith(stored.Secrets)
}

func (f *Follower) readWith(prints []conversation.Fingerprint) (err error) {
	learned := !slices.Equal(prints, f.prints)
	known := conversation.Fingerprinted(prints)
	if f.CompactText != nil {
		known = conversation.Join(known, conversation.SecretsIn(*f.CompactText))
	}
	if f.Once {
		f.prints = prints
		f.latest, err = load.Options{Known: known}.Read(f.path)
		return err
	}
	changed, err := f.reader.Update(f.path)
	if learned {
		clear(f.subagents)
	}
	if changed || learned && err == nil {
		f.prints = prints
		f.latest = f.reader.Until(math.MaxInt, known)
	}
	return err
}

// placeMarks loads the marks. If a copy takes over secrets with those of its original, it is read again.
func (f *Follower) placeMarks() error {
	f.marks, f.marksErr = loadMarks(f.env, f.ID, f.latest)
	if slices.Equal(f.marks.Secrets, f.prints) {
		return nil
	}
	return f.readWith(f.marks.Secrets)
}

func (f *Follower) session(t *conversation.Conversation) *Session {
	s := &Session{ID: f.ID, Path: f.path, Conversation: t, Marks: f.marks, follower: f}
	dir := f.env.ProjectDir
	if dir == "" {
		dir = project.SessionDir(f.env, s.Path, t.LaunchDir, t.LastDir)
	}
	var configErr error
	s.Project, configErr = project.OpenNear(f.env, dir)
	s.Saved, _ = s.Project.Store().Saved(f.ID)                         // a cache, so it may be missing or damaged
	s.Saved.Instruction = t.Secrets.Mask(s.Saved.Instruction.String()) // The session may have named a secret since.
	if f.CompactText != nil {
		s.Saved = state.Saved{Lines: t.Lines, Instruction: t.Secrets.Mask(strings.TrimSpace(*f.CompactText))}
	}
	s.LoadErr = errors.Join(configErr, f.marksErr)
	return s
}

// At is the session as it stood once that line was written.
func (s *Session) At(line int) *Session {
	if line >= s.Conversation.Lines {
		return s
	}
	s.follower.mu.Lock()
	defer s.follower.mu.Unlock()
	past := *s
	past.Conversation = s.follower.reader.Earlier(line, s.Conversation)
	later := func(m conversation.Mark) bool { return m.From == "" && m.Line > line }
	until := func(marks []conversation.Mark) []conversation.Mark {
		return slices.DeleteFunc(slices.Clone(marks), later)
	}
	past.Marks = conversation.Marks{Pins: until(s.Marks.Pins), Drops: s.Marks.Drops, Notes: until(s.Marks.Notes)}
	if !later(s.Marks.Prep) {
		past.Marks.Prep = s.Marks.Prep
	}
	past.Marks, _ = past.Marks.Place(past.Conversation)
	if s.Saved.Lines > line {
		past.Saved = state.Saved{}
	}
	past.subagentEdits = slices.DeleteFunc(slices.Clone(s.subagentEdits), func(e work.Edit) bool {
		return e.Line > line
	})
	return &past
}

// EventAt is what a line holds. See conversation.Events.At.
func (s *Session) EventAt(line int) (*conversation.Event, error) {
	if e := s.Conversation.Everything.At(line); e != nil {
		return e, nil
	}
	return nil, s.nothingAt(line, line)
}

func (s *Session) nothingAt(first, last int) error {
	return hint.Errorf("holdfast show "+ShortID(s.ID)+" prints the lines that hold something",
		"%s holds no message or tool call; the session has %s",
		Receipt{First: first, Last: last}.Lines(), text.Count(s.Conversation.Lines, "line"))
}

// MarksPath is the file that holds the session's marks.
func (s *Session) MarksPath() string { return s.Project.Store().MarksPath(s.ID) }

// LiveFile exists for as long as the session's process runs. Without a process it is "".
func (s *Session) LiveFile() string { return s.Project.Env.Live()[s.ID] }

// Unwritten is a session whose transcript Claude Code has not made yet, or has deleted. It still has its marks.
func Unwritten(env claude.Env, id string) *Session {
	follower := Follow(env, env.TranscriptPath(env.WorkDir, id))
	follower.ID = id
	empty := new(conversation.Conversation)
	follower.marks, follower.marksErr = loadMarks(env, id, empty)
	return follower.session(empty)
}
