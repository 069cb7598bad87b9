// Package search finds messages in sessions, by ranked words or by exact text. Start with Find.
//
// A search goes through these steps, each with a file of its own:
//
//   - message.go takes the messages from a conversation, commands.go its commands, and tools.go all that tools did;
//   - index.go turns the messages into an index, and cache.go keeps that index on disk;
//   - query.go turns the query into the terms to look for, and scan.go finds them in each index;
//   - score.go scores the messages that had any, support.go their sessions, and ranked.go picks the best;
//   - named.go adds the sessions whose id or branch is the query;
//   - excerpt.go cuts out the passage to show.
//
// A search for exact text, in exact.go, uses the same messages and cache.
//
// An index lists each message's terms in order, and every search scans all of them. That takes about a nanosecond
// for each word, and it keeps one independent file for each session, which is simple to replace and to delete.
package search

import (
	"context"
	"errors"
	"io/fs"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"holdfast/core/claude/transcript"
	"holdfast/core/conversation"
	"holdfast/core/project"
	"holdfast/core/project/state"
	"holdfast/core/session"
	"holdfast/core/sys/hint"
	"holdfast/core/sys/parallel"
)

// Options say what to look for.
type Options struct {
	Text   string
	All    bool // look in every project
	Exact  bool // find Text literally, ignoring case, newest first
	Typing bool // the last word may be unfinished
	Tools  bool // also look in tool calls, their output and subagents' transcripts
	Since  time.Time
	From   conversation.Speaker // "" for any speaker
	Limit  int                  // 0 for no limit

	// Commands also finds the commands that Claude ran, and their errors. They come last, with a Limit of their own.
	Commands bool
	// Current is the path of a session whose ranked hits come before all others, with a Limit of their own.
	Current string
	// CurrentTranscript saves reading that session again, if the caller has read it since it was listed.
	CurrentTranscript *conversation.Conversation
	// SkipFrom is a line of that session from which on the search ignores it, or 0.
	SkipFrom int
}

// A Hit is a message that matches. Its texts are safe to show.
type Hit struct {
	Session    session.Entry        `json:"session"`
	Line       int                  `json:"line"`
	From       conversation.Speaker `json:"from"`
	About      string               `json:"about,omitempty"`
	Time       time.Time            `json:"time"`
	Excerpt    string               `json:"excerpt"`
	Weak       bool                 `json:"weak,omitempty"` // has only a small part of the query
	Highlights []transcript.Span    `json:"-"`              // the bytes of Excerpt that matched
	Offset     int                  `json:"-"`              // where the passage starts in the message
	Rewound    bool                 `json:"-"`
	IsCommand  bool                 `json:"-"`

	// Only a ranked hit has a score. One that holds the exact phrase comes first whatever its score.
	Score       float64 `json:"-"`
	HasAllWords bool    `json:"-"`

	key uint64 // the same in a fork's copy
}

// Find searches a project's sessions, or all, and reports whether the limit left any hits out.
// The error names each transcript that cannot be read, and comes with the hits in the others.
func Find(ctx context.Context, p *project.Project, options Options) (hits []Hit, more bool, err error) {
	if options.Text == "" || !options.Exact && strings.TrimSpace(options.Text) == "" {
		return nil, false, hint.Errorf("give some words to find", "the search is empty")
	}
	sessions, listErr := session.ListUntitled(p, options.All)
	hits, more, err = FindIn(ctx, p.Store(), sessions, options)
	return hits, more, errors.Join(listErr, err)
}

// Index brings the cache up to date for a project's sessions, the newest first.
// It skips the session with the given id, whose index would be out of date at once.
func Index(ctx context.Context, p *project.Project, running string) error {
	sessions, err := session.ListUntitled(p, false)
	sessions = slices.DeleteFunc(sessions, func(in session.Entry) bool { return in.ID == running })
	s := searcher{store: p.Store(), build: state.BuildStamp()}
	s.each(ctx, sessions, false, func(int, index, *indexer) {})
	return errors.Join(err, s.err)
}

// oneAtATime makes a new search wait for a cancelled one, which may be about to save an index that both need.
var oneAtATime sync.Mutex

// FindIn is Find in some sessions, which must be newest first. It works without a cache too, only more slowly.
func FindIn(ctx context.Context, store state.Store, sessions []session.Entry, options Options) ([]Hit, bool, error) {
	oneAtATime.Lock()
	defer oneAtATime.Unlock()
	s := searcher{store: store, build: state.BuildStamp(), options: options, sessions: sessions}
	find := s.ranked
	if options.Exact {
		find = s.exact
	}
	hits, more := find(ctx)
	if !options.Exact && !options.Commands {
		var cut bool
		hits, cut = limited(s.withNamed(ctx, hits), options.Limit)
		more = more || cut && !slices.ContainsFunc(hits, func(hit Hit) bool { return hit.Weak })
	}
	if ctx.Err() != nil {
		return nil, false, ctx.Err()
	}
	return append([]Hit{}, hits...), more, s.err
}

// A searcher holds the state of one search.
type searcher struct {
	store    state.Store
	build    string
	options  Options
	sessions []session.Entry
	err      error // names the sessions that could not be read
}

// each loads the sessions' indexes on all cores, started in order, and visits those that can be read.
// Each core has an indexer of its own. A session that was deleted meanwhile is no error.
func (s *searcher) each(
	ctx context.Context, sessions []session.Entry, withTexts bool, visit func(i int, x index, ix *indexer),
) {
	var taken atomic.Int64
	errs := make([]error, len(sessions))
	panicked := parallel.Workers(len(sessions), func() error {
		ix := newIndexer()
		for i := int(taken.Add(1)) - 1; i < len(sessions) && ctx.Err() == nil; i = int(taken.Add(1)) - 1 {
			x, err := s.load(sessions[i], ix, withTexts)
			if err == nil {
				visit(i, x, ix)
			} else if !errors.Is(err, fs.ErrNotExist) {
				errs[i] = err
			}
		}
		return nil
	})
	s.err = errors.Join(s.err, panicked, errors.Join(errs...))
}

// allows applies the Since and From filters.
func (o *Options) allows(e *entry) bool {
	return !time.Unix(e.time, 0).Before(o.Since) && (o.From == "" || speakers[e.speaker] == o.From)
}

// skips applies SkipFrom.
func (o *Options) skips(path string, e *entry) bool {
	return o.SkipFrom > 0 && path == o.Current && int(e.line) >= o.SkipFrom
}

// limited cuts a list to the limit, and reports whether that left any out.
func limited[T any](list []T, limit int) ([]T, bool) {
	if limit <= 0 || len(list) <= limit {
		return list, false
	}
	return list[:limit], true
}
