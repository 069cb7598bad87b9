package session

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"holdfast/core/claude"
	"holdfast/core/project"
	"holdfast/core/sys/hint"
)

// This file chooses the session that a command acts on.

// ErrNoSession means that this worktree has no session to use as the default.
var ErrNoSession = hint.Errorf("name a session; holdfast sessions --all lists them",
	"no session was found in this project or worktree")

// ManyLive means that several sessions are running in this worktree. The latest is first.
type ManyLive []Entry

func (m ManyLive) Error() string {
	message := fmt.Sprintf("%d sessions are live in this project; name one:", len(m))
	for _, entry := range m {
		message += "\n  " + ShortID(entry.ID) + "  " + entry.Title
	}
	return message
}

// Deleted means that a session's transcript is gone, but holdfast still has its marks. Unwritten loads them.
type Deleted struct{ ID string }

func (d Deleted) Error() string {
	return "session " + ShortID(d.ID) + " has only pins and notes; Claude Code has probably deleted its transcript"
}

// Find gives the transcript of a session that is named by its id, the start of its id, or its path.
// With no name it is the session that runs this command, or else this worktree's default.
// If several are live, it returns the latest of them together with a ManyLive error.
func Find(p *project.Project, name string) (path string, err error) {
	name = cmp.Or(name, p.Env.SessionID)
	if name == "" {
		return defaultSession(p)
	}
	if strings.ContainsAny(name, `/\.`) {
		return findByPath(p, name)
	}
	if path := p.Env.Transcript(name); path != "" {
		return path, nil
	}
	other := func(id string) bool { return !strings.HasPrefix(id, strings.ToLower(name)) }
	otherFile := func(path string) bool { return other(claude.SessionID(path)) }
	matches := slices.DeleteFunc(p.Env.AllTranscripts(), otherFile)
	if len(matches) == 1 {
		return matches[0], nil
	}
	if len(matches) == 0 {
		matches = slices.DeleteFunc(p.Store().MarkedSessions(), other)
	}
	switch len(matches) {
	case 0:
		return "", hint.Errorf("holdfast sessions --all lists them", "no session is named %q", name)
	case 1:
		return "", Deleted{matches[0]}
	}
	return "", hint.Errorf("give more of the id", "%d sessions start with %q", len(matches), name)
}

func findByPath(p *project.Project, name string) (string, error) {
	path, _ := filepath.Abs(name)
	_, err := os.Stat(name)
	if err == nil || !p.Env.Manages(path) {
		return path, err
	}
	id := claude.SessionID(path)
	if moved := p.Env.Transcript(id); moved != "" {
		return moved, nil
	}
	if slices.Contains(p.Store().MarkedSessions(), id) {
		return "", Deleted{id}
	}
	return path, err
}

// defaultSession is the worktree's live session, or else the one with the latest message.
func defaultSession(p *project.Project) (string, error) {
	c := openCatalog(p)
	defer c.save()
	entries, err := c.entries(p.Holds)
	if len(entries) == 0 {
		return "", cmp.Or(err, ErrNoSession)
	}
	entries = prefer(usersOwn(entries), func(e Entry) bool { return e.Live })
	if entries[0].Live && len(entries) > 1 {
		c.describe(entries)
		return entries[0].Path, ManyLive(entries)
	}
	return entries[0].Path, nil
}

// usersOwn leaves out the sessions that the user is unlikely to mean, as long as others remain.
func usersOwn(entries []Entry) []Entry {
	entries = prefer(entries, func(e Entry) bool { return e.Live || !e.empty })
	entries = prefer(entries, func(e Entry) bool { return e.Driver() == "" })
	entries = prefer(entries, func(e Entry) bool { return !e.removed }) // perhaps another worktree
	return prefer(entries, func(e Entry) bool { return e.Live || !e.isInFuture() })
}

// isInFuture reports a session that was written under a wrong clock, which would stay the newest until that date.
func (e Entry) isInFuture() bool {
	const clockDrift = 5 * time.Minute
	return time.Until(e.LastMessage) > clockDrift
}

// prefer keeps the entries that are wanted, or all of them if none is.
func prefer(entries []Entry, wanted func(Entry) bool) []Entry {
	if !slices.ContainsFunc(entries, wanted) {
		return entries
	}
	return slices.DeleteFunc(entries, func(e Entry) bool { return !wanted(e) })
}

// LastOther is the session that a person last ended in this worktree, apart from the current one.
// Its title is not reliable, because no transcript is read whole.
func LastOther(p *project.Project, currentID string) (Entry, bool) {
	c := openCatalog(p)
	defer c.save()
	entries, _ := c.entries(p.Holds)
	for _, entry := range entries {
		if entry.ID != currentID && !entry.Live && entry.Driver() == "" && !entry.empty && !entry.isInFuture() {
			return entry, true
		}
	}
	return Entry{}, false
}

// LastCompacted is the transcript of the worktree's newest session that was compacted, or "".
func LastCompacted(p *project.Project) string {
	c := openCatalog(p)
	defer c.save()
	entries, _ := c.entries(p.Holds)
	for _, entry := range entries {
		found, _ := c.cache.get([]string{entry.Path}, whole)
		if found[0].Status.Compactions > 0 {
			return entry.Path
		}
	}
	return ""
}
