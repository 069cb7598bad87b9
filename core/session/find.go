package session

import (
	"context"
	"errors"
	"path/filepath"
	"strings"
	"time"

	"holdfast/core/hint"
	"holdfast/core/project"
	"holdfast/core/search"
	"holdfast/core/state"
	"holdfast/core/transcript"
)

// A Search is what to look for, and where. search.Options explains the fields.
type Search struct {
	Text   string
	All    bool // Look in every project.
	Exact  bool
	Typing bool
	Tools  bool
	Since  time.Time
	From   transcript.Speaker
	Limit  int
}

// A Match is a hit in a session.
type Match struct {
	Session Entry `json:"session"`
	search.Hit
}

// FindMatches searches a project's sessions, or all. It reports whether the limit left matches out.
// Files that could not be read are named in the error, which comes with the matches of the others.
func FindMatches(ctx context.Context, p *project.Project, s Search) (matches []Match, more bool, err error) {
	if s.Text == "" || !s.Exact && strings.TrimSpace(s.Text) == "" {
		return nil, false, hint.Errorf("give some words to find", "the search is empty")
	}
	entries, listErr := List(p, s.All)
	matches, more, err = FindMatchesIn(ctx, p.Store(), entries, search.Options{
		Text: s.Text, Exact: s.Exact, Typing: s.Typing, Tools: s.Tools, Since: s.Since, From: s.From, Limit: s.Limit,
	})
	return matches, more, errors.Join(listErr, err)
}

// FindMatchesIn searches some of the sessions that List returned.
func FindMatchesIn(
	ctx context.Context, store state.Store, entries []Entry, options search.Options,
) (matches []Match, more bool, err error) {
	sources := make([]search.Source, len(entries))
	for i, entry := range entries {
		sources[i] = search.Source{Path: entry.Path, Title: entry.Title, Size: entry.Size, Modified: entry.Modified}
	}
	hits, more, err := SearchCache(store).Search(ctx, sources, options)
	matches = make([]Match, len(hits))
	for i, hit := range hits {
		matches[i] = Match{entries[hit.Source], hit}
	}
	return matches, more, err
}

// SearchCache is where searches keep their indexes.
func SearchCache(store state.Store) search.Cache {
	if store.Dir == "" {
		return search.Cache{}
	}
	return search.Cache{Dir: filepath.Join(store.CacheDir(), "search")}
}
