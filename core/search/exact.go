package search

import (
	"context"
	"slices"

	"holdfast/core/claude/transcript"
	"holdfast/core/session"
	"holdfast/core/text"
)

// exact goes through the sessions from the newest, and stops once it has more hits than the limit.
func (s *searcher) exact(ctx context.Context) ([]Hit, bool) {
	const batchSize = 32
	finder := text.NewFinder(s.options.Text)
	seen := map[uint64]bool{}
	var hits []Hit
	for sessions := range slices.Chunk(s.sessions, batchSize) {
		found := make([][]Hit, len(sessions))
		s.each(ctx, sessions, true, func(i int, x index, _ *indexer) { found[i] = s.exactIn(x, sessions[i], finder) })
		for _, hit := range slices.Concat(found...) {
			if !seen[hit.key] {
				seen[hit.key] = true
				hits = append(hits, hit)
			}
		}
		if s.options.Limit > 0 && len(hits) > s.options.Limit {
			break
		}
	}
	return limited(hits, s.options.Limit)
}

// exactIn returns the hits in one session, the latest first.
func (s *searcher) exactIn(x index, in session.Entry, finder text.Finder) (hits []Hit) {
	in.Title = x.title()
	for _, e := range x.all() {
		isSaid := speakers[e.speaker] != Title && e.flags&command == 0
		if !isSaid || !s.options.allows(&e) || s.options.skips(in.Path, &e) {
			continue
		}
		m := x.message(e)
		start, end := finder.Index(m.Text)
		if start < 0 {
			continue
		}
		hit := newHit(m, in, []transcript.Span{{Start: start, End: end}}, start)
		hit.key = e.key
		hits = append(hits, hit)
	}
	slices.SortStableFunc(hits, func(a, b Hit) int { return b.Line - a.Line })
	return hits
}
