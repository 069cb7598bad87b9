package state

import (
	"os"
	"path/filepath"
	"time"

	"holdfast/core/claude/transcript"
	"holdfast/core/conversation"
)

const (
	snapshots = "snapshots"
	cleared   = "cleared"
	rewinds   = "rewinds"

	keptRuns = 50
	keptFor  = 30 * 24 * time.Hour // Claude Code keeps transcripts this long by default.
)

// Saved is what PreCompact leaves for SessionStart.
type Saved struct {
	// Items, Footer and Warnings are the snapshot. It stands while Stamp stays the same and nothing follows Bookmark.
	Items    []SavedItem         `json:"items,omitempty"`
	Footer   string              `json:"footer,omitempty"`
	Warnings []string            `json:"warnings,omitempty"`
	Stamp    string              `json:"stamp,omitempty"`
	Bookmark transcript.Bookmark `json:"bookmark,omitzero"`
	// TakenBy maps each part of SessionStart that has taken the snapshot to its process. TakenAt is when the first did.
	TakenBy map[int]Process `json:"taken_by,omitempty"`
	TakenAt time.Time       `json:"taken_at,omitzero"`
	// Lines is how many the transcript had at PreCompact.
	Lines int `json:"lines"`
	// Instruction is the text given to /compact, which reaches the transcript only later.
	Instruction conversation.Text `json:"instruction,omitzero"`
}

// A Process is one run of the hook.
type Process struct {
	ID     int `json:"id"`
	Parent int `json:"parent"`
}

// A SavedItem is one line of a saved snapshot.
type SavedItem struct {
	Section string `json:"section"`
	Line    int    `json:"line,omitempty"`
	Label   string `json:"label"`
	Text    string `json:"text"`
	Rank    int    `json:"rank,omitempty"`
}

// Saved returns what the session's last PreCompact left.
func (s Store) Saved(session string) (Saved, error) {
	saved, _, err := load[Saved](s.path(snapshots, session))
	return saved, err
}

// Save changes what the session's last PreCompact left.
func (s Store) Save(session string, change func(*Saved)) error {
	return record[Saved](s, snapshots, session).Update(change)
}

// SavedSessions lists the ids of the sessions for which PreCompact has left something.
func (s Store) SavedSessions() []string { return s.names(snapshots) }

// ForgetSaved removes that. After a failure, the next list of sessions tries again.
func (s Store) ForgetSaved(session string) { _ = os.Remove(s.path(snapshots, session)) }

// Cleared names the session that a Claude Code process has just cleared.
type Cleared struct {
	Session    string    `json:"session"`
	Transcript string    `json:"transcript"`
	Time       time.Time `json:"time"`
}

// NoteCleared records what SessionEnd(clear) said, for the SessionStart that follows in the same process.
func (s Store) NoteCleared(pid string, session Cleared) error {
	return record[Cleared](s, cleared, pid).Write(session)
}

// JustCleared returns what NoteCleared recorded. An old record is from an earlier process, so it is ignored.
func (s Store) JustCleared(pid string, now time.Time) (Cleared, bool) {
	const fresh = 5 * time.Minute
	session := record[Cleared](s, cleared, pid).Read()
	return session, now.Sub(session.Time).Abs() < fresh
}

// Rewind holds a session's last rewind, which its transcript may not show yet.
func (s Store) Rewind(session string) Record[conversation.Rewind] {
	return record[conversation.Rewind](s, rewinds, session)
}

// ProjectPaths holds the paths at which a project's folder has been seen.
func (s Store) ProjectPaths(id string) Record[[]string] { return record[[]string](s, "projects", id) }

// A Run is one run of the hook.
type Run struct {
	Time     time.Time `json:"time"`
	Event    string    `json:"event"`
	Source   string    `json:"source,omitempty"`
	Part     string    `json:"part"`
	Session  string    `json:"session"`
	Millis   int64     `json:"millis"`
	Units    int       `json:"units"`
	Warnings []string  `json:"warnings,omitempty"`
}

// Runs returns the hook's last runs, the oldest first.
func (s Store) Runs() ([]Run, error) {
	runs, _, err := load[[]Run](s.path("", "runs"))
	return runs, err
}

// LogRun records a run of the hook, and forgets the oldest.
func (s Store) LogRun(run Run) error {
	return record[[]Run](s, "", "runs").Update(func(runs *[]Run) {
		*runs = append((*runs)[max(0, len(*runs)-keptRuns+1):], run)
	})
}

// Prune removes the old files that the hooks left for each other.
func (s Store) Prune(now time.Time) {
	for _, name := range []string{snapshots, cleared, rewinds, reminded, filepath.Join(cacheFolder, LessonsCache)} {
		entries, _ := os.ReadDir(s.file(name))
		for _, entry := range entries {
			info, err := entry.Info()
			if err == nil && now.Sub(info.ModTime()) > keptFor {
				_ = os.Remove(s.file(name, entry.Name()))
			}
		}
	}
}
