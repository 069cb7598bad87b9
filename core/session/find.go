package session

import (
	"context"
	"errors"
	"io/fs"
	"sync"

	"holdfast/core/claude"
	"holdfast/core/hint"
	"holdfast/core/parallel"
	"holdfast/core/project"
	"holdfast/core/search"
)

// A Search is what to look for, and where.
type Search struct {
	Text  string
	All   bool // projects
	Tools bool
	Limit int
}

// A Match is a hit in a session.
type Match struct {
	Session Entry `json:"session"`
	search.Hit
}

// RunSearch calls found with each session's matches, the newest first, as soon as all newer ones are known.
// It reports whether it stopped at the limit. Files that could not be read are named in the error, after the rest.
func RunSearch(ctx context.Context, p *project.Project, s Search, found func([]Match)) (more bool, err error) {
	if s.Text == "" {
		return false, hint.Errorf("give some text to find", "the search is empty")
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	c, query := newCatalog(p, s.All), search.New(s.Text, s.Tools)
	paths := claude.NewestFirst(c.paths)
	var (
		turn     sync.Mutex
		done     = map[int][]Match{}
		next     int
		left     = s.Limit
		problems []error
	)
	err = parallel.Each(len(paths), func(i int) {
		if ctx.Err() != nil {
			return
		}
		matches, err := c.matches(ctx, query, paths[i], s.Limit+1)
		turn.Lock()
		defer turn.Unlock()
		if err != nil && ctx.Err() == nil && !errors.Is(err, fs.ErrNotExist) {
			problems = append(problems, err)
		}
		done[i] = matches
		for ready, ok := done[next]; ok && ctx.Err() == nil; ready, ok = done[next] {
			if more = len(ready) > left; more {
				ready = ready[:left]
				stop()
			}
			if left -= len(ready); len(ready) > 0 {
				found(ready)
			}
			delete(done, next)
			next++
		}
	})
	return more, errors.Join(append(problems, err)...)
}

func (c catalog) matches(ctx context.Context, query *search.Query, path string, limit int) (matches []Match, err error) {
	hits, err := query.File(ctx, path, limit)
	if len(hits) == 0 {
		return nil, err
	}
	if entry, ours := c.entry(path); ours {
		for _, hit := range hits {
			matches = append(matches, Match{entry, hit})
		}
	}
	return matches, err
}
