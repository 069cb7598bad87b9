package search

import (
	"context"
	"slices"
	"strings"

	"holdfast/core/claude/transcript"
	"holdfast/core/session"
	"holdfast/core/text"
)

// A keyedHit is a hit with the key that its copy in a fork shares.
type keyedHit struct {
	Hit
	key uint64
}

// exact goes through the sessions from the newest, and stops once it has more hits than the limit.
func (s *searcher) exact(ctx context.Context) ([]Hit, bool) {
	const batchSize = 32
	finder := text.NewFinder(s.options.Text)
	seen := map[uint64]bool{}
	var hits []Hit
	for sessions := range slices.Chunk(s.sessions, batchSize) {
		found := make([][]keyedHit, len(sessions))
		s.each(ctx, len(sessions), func(i int, ix *indexer) error {
			x, err := s.load(sessions[i], ix, true)
			found[i] = s.exactIn(x, sessions[i], finder)
			return err
		})
		for _, hit := range slices.Concat(found...) {
			if !seen[hit.key] {
				seen[hit.key] = true
				hits = append(hits, hit.Hit)
			}
		}
		if s.options.Limit > 0 && len(hits) > s.options.Limit {
			break
		}
	}
	return limited(hits, s.options.Limit)
}

// exactIn returns the hits in one session, the latest first.
func (s *searcher) exactIn(x index, in session.Entry, finder text.Finder) []keyedHit {
	var hits []keyedHit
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
		hit.About = strings.Clone(hit.About) // A part of the message would keep all of it in memory.
		hits = append(hits, keyedHit{hit, e.key})
	}
	slices.SortStableFunc(hits, func(a, b keyedHit) int { return b.Line - a.Line })
	return hits
}
