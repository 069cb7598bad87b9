package session

import (
	"cmp"
	"maps"
	"os"
	"slices"
	"time"

	"holdfast/core/claude"
	"holdfast/core/claude/transcript"
	"holdfast/core/conversation"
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

// A depth says how much of a transcript has been read.
type depth uint8

const (
	ends  depth = iota + 1 // its two ends: where it belongs and when it was last used
	whole                  // all its records: the title and the status too
)

// A summary is what is remembered of one transcript. Its title and branch are masked.
type summary struct {
	Size, Modified     int64  // valid while these and Marks stay the same
	Marks              string // the stamp of the file of marks, which may name a secret in the title
	Depth              depth
	LaunchDir, LastDir string
	ForkedFrom         string
	Title, Branch      string
	LastMessage        int64 // in Unix milliseconds; 0 if nothing has been said
	Driver             transcript.Driver
	Status             Status
	Plan               planLink
}

// summaries is the cache that lets a list of sessions read only the transcripts that have changed.
type summaries struct {
	store  state.Store
	stored map[string]summary // as the cache file has them, by path
	fresh  map[string]summary // checked against their transcripts during this request
	marked []string           // the sessions that have marks
}

func loadSummaries(store state.Store) *summaries {
	stored := state.ReadCache[map[string]summary](store, summariesFile)
	return &summaries{store, stored, map[string]summary{}, store.MarkedSessions()}
}

// get summarises transcripts to at least some depth. One that cannot be read has an error and the zero summary.
func (c *summaries) get(paths []string, wanted depth) ([]summary, []error) {
	found := make([]summary, len(paths))
	errs := make([]error, len(paths))
	parallel.Must(len(paths), func(i int) {
		s, isFresh := c.fresh[paths[i]]
		if !isFresh {
			s = c.current(paths[i])
		}
		errs[i] = parallel.Guard(func() error { return s.deepen(c.store, paths[i], wanted) })
		if errs[i] == nil {
			found[i] = s
		}
	})
	for i, path := range paths {
		c.fresh[path] = found[i]
	}
	return found, errs
}

// save stores the summaries. It removes from every cache the transcripts that are deleted or must not be cached.
func (c *summaries) save(isPrivate func(path string, s summary) bool) {
	kept := maps.Clone(c.fresh)
	for path, s := range c.stored {
		if _, isFresh := kept[path]; !isFresh && safefile.Exists(path) {
			kept[path] = s
		}
	}
	maps.DeleteFunc(kept, func(path string, s summary) bool { return s.Depth == 0 || isPrivate(path, s) })
	if !maps.Equal(kept, c.stored) {
		state.WriteCache(c.store, summariesFile, kept)
	}
	c.store.KeepIndexes(maps.Keys(kept))
}

// current returns the stored summary of a transcript, or one of no depth if that is out of date.
func (c *summaries) current(path string) summary {
	var blank summary
	if id := claude.SessionID(path); slices.Contains(c.marked, id) {
		blank.Marks = safefile.Stamp(c.store.MarksPath(id))
	}
	s := c.stored[path]
	info, err := os.Stat(path)
	if err != nil || info.Size() != s.Size || info.ModTime().UnixNano() != s.Modified || s.Marks != blank.Marks {
		return blank
	}
	return s
}

// deepen reads what the summary still lacks.
func (s *summary) deepen(store state.Store, path string, wanted depth) error {
	if s.Depth < ends {
		file, err := claude.Peek(path)
		if err != nil {
			return err
		}
		s.Size, s.Modified = file.Size, file.Modified.UnixNano()
		s.setMeta(file.Meta)
	}
	// Ends that name no folder may belong to a file that is no transcript. Only a whole read tells.
	if s.Depth < whole && (wanted == whole || s.LaunchDir == "") {
		t, err := load.Options{Known: store.Secrets(claude.SessionID(path))}.Read(path)
		if err != nil {
			return err
		}
		s.setMeta(t.Meta) // The ends can mislead, because Claude Code sometimes appends old records again.
		s.Status = statusOf(path, t)
		s.Plan = planLinkOf(t)
		s.Title = TitleOf(t)
		s.Depth = whole
	}
	s.Depth = max(s.Depth, ends)
	return nil
}

// TitleOf is a session's title as lists show it.
func TitleOf(t *conversation.Conversation) string {
	return cmp.Or(t.Title.Excerpt(titleChars), untitled)
}

func (s *summary) setMeta(meta transcript.Meta) {
	s.LaunchDir, s.LastDir = meta.LaunchDir, meta.LastDir
	s.ForkedFrom = meta.ForkedFrom
	s.Branch = redact.Excerpt(meta.Branch, 200)
	s.Driver = meta.Driver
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
