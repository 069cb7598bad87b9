package search

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"holdfast/core/claude/transcript"
	"holdfast/core/text"
)

// A keyedHit is a hit with the key that its copy in a fork shares.
type keyedHit struct {
	Hit
	key uint64
}

// exact goes through the sessions from the newest, and stops once it has more hits than the limit.
func (s *searcher) exact(ctx context.Context) ([]Hit, bool) {
	const batchSize = 32 // It is even, so that the two parts of a session stay together.
	finder := text.NewFinder(s.options.Text)
	seen := map[uint64]bool{}
	var hits []Hit
	for parts := range slices.Chunk(s.parts, batchSize) {
		found := make([][]keyedHit, len(parts))
		s.each(ctx, len(parts), func(i int, ix *indexer) error {
			x, err := s.cache.load(parts[i], ix, true)
			if err == nil {
				found[i] = s.exactIn(x, parts[i], finder)
			}
			return err
		})
		batch := slices.Concat(found...)
		slices.SortStableFunc(batch, func(a, b keyedHit) int { return cmp.Or(a.Source-b.Source, b.Line-a.Line) })
		for _, hit := range batch {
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

func (s *searcher) exactIn(x index, p part, finder text.Finder) []keyedHit {
	var hits []keyedHit
	for _, e := range x.all() {
		if speakers[e.speaker] == Title || !s.options.allows(&e) || s.options.skips(p, &e) {
			continue
		}
		m := e.message(x.texts[e.offset:][:e.size])
		start, end := finder.Index(m.Text)
		if start < 0 {
			continue
		}
		hit := newHit(m, p.place, []transcript.Span{{Start: start, End: end}}, start)
		hit.About = strings.Clone(hit.About) // A part of the message would keep all of it in memory.
		hits = append(hits, keyedHit{hit, e.key})
	}
	return hits
}
