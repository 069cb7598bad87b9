package session

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"holdfast/core/conversation"
	"holdfast/core/conversation/load"
	"holdfast/core/project"
	"holdfast/core/project/state"
	"holdfast/core/search"
	"holdfast/core/sys/hint"
)

// A Search is what to look for, and where. search.Options explains the fields.
type Search struct {
	Text   string
	All    bool // Look in every project.
	Exact  bool
	Typing bool
	Tools  bool
	Since  time.Time
	From   conversation.Speaker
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
	matches, more, err = findMatches(ctx, p, entries, nil, search.Options{
		Text: s.Text, Exact: s.Exact, Typing: s.Typing, Tools: s.Tools, Since: s.Since, From: s.From, Limit: s.Limit,
	})
	return matches, more, errors.Join(listErr, err)
}

// ListUntitled is List without the titles, which cost a pass over each transcript that has changed.
func ListUntitled(p *project.Project) ([]Entry, error) { return list(p, false, ends) }

// Read reads the session's transcript, and takes the title from it.
func (e *Entry) Read() (*conversation.Conversation, error) {
	t, err := load.Read(e.Path)
	if err != nil {
		return nil, err
	}
	e.Title = cmp.Or(t.Title.Excerpt(titleChars), untitled)
	return t, nil
}

// FindMatchesIn searches sessions from ListUntitled. Current is what Read returned for the session options.Current.
// That session has usually just grown, so this saves two more passes over it.
func FindMatchesIn(
	ctx context.Context, p *project.Project, entries []Entry, current *conversation.Conversation, options search.Options,
) ([]Match, error) {
	c := openCatalog(p)
	defer c.cache.save()
	before, after := entries, entries[:0]
	if at := slices.IndexFunc(entries, func(e Entry) bool { return e.Path == options.Current }); at >= 0 {
		before, after = entries[:at], entries[at+1:]
	}
	titleErr := errors.Join(c.describe(before, withStatus), c.describe(after, withStatus))
	matches, _, err := findMatches(ctx, p, entries, current, options)
	return matches, errors.Join(titleErr, err)
}

func findMatches(
	ctx context.Context, p *project.Project, entries []Entry, current *conversation.Conversation, options search.Options,
) (matches []Match, more bool, err error) {
	sources := make([]search.Source, len(entries))
	for i, entry := range entries {
		sources[i] = search.Source{Path: entry.Path, Title: entry.Title, Size: entry.Size, Modified: entry.Modified}
		if entry.Path == options.Current {
			sources[i].Transcript = current
		}
	}
	hits, more, err := SearchCache(p.Store()).Search(ctx, sources, options)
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
