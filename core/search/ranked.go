package search

import (
	"cmp"
	"context"
	"slices"
	"strings"
)

// phraseChecks is how many of the best messages with every word are read, to see which hold the exact phrase.
const phraseChecks = 100

// A result is a candidate whose message has been read.
type result struct {
	*candidate
	message Message
}

func (s *searcher) ranked(ctx context.Context) (hits []Hit, more bool) {
	q := newQuery(s.options.Text, s.options.Typing)
	if len(q.words) == 0 { // It is only symbols, such as "=>" or an emoji.
		return s.exact(ctx)
	}
	scans := make([]scan, len(s.parts))
	s.each(ctx, len(s.parts), func(i int, b *indexer) error {
		x, err := s.cache.load(s.parts[i], b, false)
		if err == nil {
			b.scanner.query = q
			scans[i] = b.scanner.scan(x, i)
		}
		return err
	})
	scorer := newScorer(q, scans)
	var current, others []*candidate
	for i, scan := range scans {
		if ctx.Err() != nil {
			return nil, false
		}
		scorer.scoreAll(scan.candidates)
		for j := range scan.candidates {
			switch c := &scan.candidates[j]; {
			case c.coverage < P["min"] || !s.options.allows(&c.entry):
			case s.parts[i].Path == s.options.Current:
				current = append(current, c)
			default:
				others = append(others, c)
			}
		}
	}
	seen := map[uint64]bool{}
	for _, candidates := range [][]*candidate{current, others} {
		shortlist, cut := s.shortlist(candidates, seen)
		results, cutAgain := limited(s.read(ctx, q, shortlist), s.options.Limit)
		more = more || cut || cutAgain
		b := new(indexer)
		for _, r := range results {
			highlights, start := scorer.locate(r.message.Text, b)
			hit := newHit(r.message, s.parts[r.part].place, highlights, start)
			hit.Score = r.score
			hit.HasAllWords = r.complete
			hits = append(hits, hit)
		}
	}
	return hits, more
}

// better puts the exact phrase first, then the higher score, and then the newer message.
func better(a, b *candidate) int {
	switch {
	case a.phrase && !b.phrase:
		return -1
	case b.phrase && !a.phrase:
		return 1
	case a.score != b.score:
		return cmp.Compare(b.score, a.score)
	}
	return cmp.Or(cmp.Compare(b.time, a.time), a.part-b.part, b.place-a.place)
}

// shortlist returns the candidates that can be among the hits, each record once, and whether it left any out.
func (s *searcher) shortlist(candidates []*candidate, seen map[uint64]bool) (list []*candidate, cut bool) {
	slices.SortFunc(candidates, better)
	complete := 0
	for _, c := range candidates {
		if seen[c.key] {
			continue
		}
		full := s.options.Limit > 0 && len(list) >= s.options.Limit
		if full && (!c.complete || complete >= phraseChecks) {
			cut = true
			continue
		}
		if c.complete {
			complete++
		}
		seen[c.key] = true
		list = append(list, c)
	}
	return list, cut
}

// read returns the candidates' messages, best first. Those that hold the exact phrase now come before all others.
func (s *searcher) read(ctx context.Context, q *query, candidates []*candidate) []result {
	byPart := map[int][]*candidate{}
	var parts []int
	for _, c := range candidates {
		if byPart[c.part] == nil {
			parts = append(parts, c.part)
		}
		byPart[c.part] = append(byPart[c.part], c)
	}
	results := make([][]result, len(parts))
	s.each(ctx, len(parts), func(i int, b *indexer) error {
		var entries []entry
		for _, c := range byPart[parts[i]] {
			entries = append(entries, c.entry)
		}
		messages, err := s.cache.messages(s.parts[parts[i]], b, entries)
		for j, c := range byPart[parts[i]] {
			c.phrase = c.complete && strings.Contains(squash(messages[j].Text), q.phrase)
			if messages[j].Text != "" {
				results[i] = append(results[i], result{c, messages[j]})
			}
		}
		return err
	})
	all := slices.Concat(results...)
	slices.SortFunc(all, func(a, b result) int { return better(a.candidate, b.candidate) })
	return all
}
