package session

import (
	"os"
	"time"

	"holdfast/core/claude"
	"holdfast/core/claude/transcript"
	"holdfast/core/conversation/load"
	"holdfast/core/conversation/redact"
	"holdfast/core/project/state"
	"holdfast/core/sys/parallel"
	"holdfast/core/sys/safefile"
)

const (
	summariesFile = "sessions"
	titleChars    = 120
)

// A depth says how much of a transcript has been read. Each costs several times as much as the one before it.
type depth uint8

const (
	ends       depth = iota + 1 // Its two ends tell where the session belongs and when it was last used.
	withStatus                  // All its records were decoded.
)

// A summary is what is remembered of one transcript. Its title and branch are masked.
type summary struct {
	Size, Modified     int64 // The summary is valid for as long as these two stay the same.
	Depth              depth
	LaunchDir, LastDir string
	ForkedFrom         string
	Title, Branch      string
	LastMessage        int64 // This is in Unix milliseconds, or 0 if nothing has been said.
	Scripted           bool
	Status             Status
}

// summaries is the cache that lets a list of sessions read only the transcripts that have changed.
type summaries struct {
	store   state.Store
	byPath  map[string]summary
	used    map[string]bool
	changed bool
}

func loadSummaries(store state.Store) *summaries {
	c := &summaries{store: store, used: map[string]bool{}}
	c.byPath = state.ReadCache[map[string]summary](store, summariesFile)
	if c.byPath == nil {
		c.byPath = map[string]summary{}
	}
	return c
}

// get summarises transcripts to at least some depth. One that cannot be read gets the zero summary.
func (c *summaries) get(paths []string, wanted depth) ([]summary, error) {
	found := make([]summary, len(paths))
	err := parallel.Each(len(paths), func(i int) {
		found[i] = c.byPath[paths[i]]
		if !c.used[paths[i]] && !found[i].isCurrent(paths[i]) {
			found[i] = summary{}
		}
		if found[i].deepen(paths[i], wanted) != nil {
			found[i] = summary{}
		}
	})
	for i, path := range paths {
		c.used[path] = true
		if found[i] != c.byPath[path] {
			c.byPath[path] = found[i]
			c.changed = true
		}
	}
	return found, err
}

// save also forgets the transcripts that have been deleted.
func (c *summaries) save() {
	for path, s := range c.byPath {
		if s.Depth == 0 || !c.used[path] && !safefile.Exists(path) {
			delete(c.byPath, path)
			c.changed = true
		}
	}
	if c.changed {
		state.WriteCache(c.store, summariesFile, c.byPath)
	}
}

// ForgetDeleted removes from the caches all that came from transcripts that have been deleted.
func ForgetDeleted(store state.Store) {
	loadSummaries(store).save()
	_ = SearchCache(store).Prune() // The next search tries again.
}

func (s *summary) isCurrent(path string) bool {
	if s.Depth == 0 {
		return false
	}
	info, err := os.Stat(path)
	return err == nil && info.Size() == s.Size && info.ModTime().UnixNano() == s.Modified
}

// deepen reads what the summary still lacks.
func (s *summary) deepen(path string, wanted depth) error {
	if s.Depth < ends {
		file, err := claude.Peek(path)
		if err != nil {
			return err
		}
		s.Size, s.Modified = file.Size, file.Modified.UnixNano()
		s.setMeta(file.Meta)
	}
	if s.Depth < withStatus && wanted >= withStatus {
		t, err := load.Read(path)
		if err != nil {
			return err
		}
		s.setMeta(t.Meta) // The ends can mislead, because Claude Code sometimes appends old records again.
		s.Status = statusOf(t)
		s.Title = t.Title.Excerpt(titleChars)
	}
	s.Depth = max(s.Depth, wanted)
	return nil
}

func (s *summary) setMeta(meta transcript.Meta) {
	s.LaunchDir, s.LastDir = meta.LaunchDir, meta.LastDir
	s.ForkedFrom = meta.ForkedFrom
	s.Branch = redact.Excerpt(meta.Branch, 200)
	s.Scripted = meta.Driver == transcript.Script
	s.LastMessage = max(0, meta.LastMessage.UnixMilli())
}

// lastUsed is the time of the last message. The file's own time stands in only if nothing has been said,
// because Claude Code also writes to the files of old sessions.
func (s *summary) lastUsed() time.Time {
	if s.LastMessage == 0 {
		return time.Unix(0, s.Modified)
	}
	return time.UnixMilli(s.LastMessage)
}
