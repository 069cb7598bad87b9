// Package search finds messages in sessions, by ranked words or by exact text. Start with Cache.Search.
//
// A search goes through these steps, each with a file of its own:
//
//   - message.go reads a session into masked messages;
//   - index.go turns the messages into an index, and cache.go keeps that index on disk;
//   - query.go turns the query into the terms to look for, and scan.go finds them in each index;
//   - score.go scores the messages that had any, and ranked.go picks the best;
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
	"sync"
	"sync/atomic"
	"time"

	"holdfast/core/claude/transcript"
	"holdfast/core/conversation"
	"holdfast/core/sys/parallel"
)

// A Source is a session to search. Its index is made again when its title, size or time changes.
type Source struct {
	Path     string
	Title    string
	Size     int64
	Modified time.Time
	// Transcript saves reading the file again, if the caller has read it since it took Size and Modified.
	Transcript *conversation.Conversation
}

// Options say what to look for.
type Options struct {
	Text   string
	Exact  bool // Find Text literally, ignoring case, and give the newest hits first.
	Typing bool // The last word may be unfinished.
	Tools  bool // Also look in tool calls, their output and subagents' transcripts.
	Since  time.Time
	From   conversation.Speaker // It is "" for any speaker.
	Limit  int                  // It is 0 for no limit.

	// Current is the path of a session whose ranked hits come before all others, with a Limit of their own.
	Current string
	// SkipFrom is a line of that session from which on the search ignores it, or 0.
	SkipFrom int
}

// A Hit is a message that matches. Its texts are safe to show.
type Hit struct {
	Source     int                  `json:"-"` // This is the session's place among the sources.
	Line       int                  `json:"line"`
	From       conversation.Speaker `json:"from"`
	About      string               `json:"about,omitempty"`
	Time       time.Time            `json:"time"`
	Excerpt    string               `json:"excerpt"`
	Highlights []transcript.Span    `json:"-"` // These bytes of Excerpt matched.
	Offset     int                  `json:"-"` // The passage starts at this byte of the Message's text.
	Rewound    bool                 `json:"-"`

	// A ranked hit also has these. One that holds the exact phrase comes first whatever its score.
	Score       float64 `json:"-"`
	HasAllWords bool    `json:"-"`
}

// oneAtATime makes a new search wait for a cancelled one, which may be about to save an index that both need.
var oneAtATime sync.Mutex

// Search returns the hits in sources, which must be newest first, and whether the limit left any out.
// A session that cannot be read is named in the error, and the hits of the others are still returned.
func (c Cache) Search(ctx context.Context, sources []Source, options Options) (hits []Hit, more bool, err error) {
	oneAtATime.Lock()
	defer oneAtATime.Unlock()
	s := searcher{cache: c, options: options}
	for i, source := range sources {
		s.parts = append(s.parts, part{Source: source, place: i, alone: !options.Tools})
		if options.Tools {
			s.parts = append(s.parts, part{Source: source, place: i, tools: true})
		}
	}
	waitForPrune := parallel.Start(ctx, func() (struct{}, error) { return struct{}{}, c.Prune() })
	if options.Exact {
		hits, more = s.exact(ctx)
	} else {
		hits, more = s.ranked(ctx)
	}
	_, _ = waitForPrune() // A cache that cannot be written must not fail the search.
	if ctx.Err() != nil {
		return nil, false, ctx.Err()
	}
	return hits, more, errors.Join(s.errs...)
}

// A searcher holds the state of one search.
type searcher struct {
	cache   Cache
	options Options
	parts   []part

	mu   sync.Mutex
	errs []error
}

// each calls visit with 0 to n-1, started in that order on all cores. Each core has an indexer of its own.
func (s *searcher) each(ctx context.Context, n int, visit func(i int, ix *indexer) error) {
	var taken atomic.Int64
	s.report(parallel.Workers(n, func() error {
		ix := new(indexer)
		for i := int(taken.Add(1)); i <= n && ctx.Err() == nil; i = int(taken.Add(1)) {
			s.report(visit(i-1, ix))
		}
		return nil
	}))
}

// report keeps an error for the end of the search. A session that was deleted meanwhile is no error.
func (s *searcher) report(err error) {
	if err == nil || errors.Is(err, fs.ErrNotExist) {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.errs = append(s.errs, err)
}

// allows applies the Since and From filters.
func (o *Options) allows(e *entry) bool {
	return !time.Unix(e.time, 0).Before(o.Since) && (o.From == "" || speakers[e.speaker] == o.From)
}

// skips applies SkipFrom.
func (o *Options) skips(p part, e *entry) bool {
	return o.SkipFrom > 0 && p.Path == o.Current && int(e.line) >= o.SkipFrom
}

// limited cuts a list to the limit, and reports whether that left any out.
func limited[T any](list []T, limit int) ([]T, bool) {
	if limit <= 0 || len(list) <= limit {
		return list, false
	}
	return list[:limit], true
}
