package search

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"holdfast/core/text"
)

// phraseChecks is how many more messages than the limit are read, to see which hold the exact phrase:
// this many that have the query's words in its order, and this many that have them in any.
const phraseChecks = 50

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
	s.each(ctx, len(s.parts), func(i int, ix *indexer) error {
		x, err := s.cache.load(s.parts[i], ix, false)
		if err != nil {
			return err
		}
		ix.scanner.query = q
		scans[i] = ix.scanner.scan(x, i)
		skipped := func(c candidate) bool { return s.options.skips(s.parts[i], &c.entry) }
		scans[i].candidates = slices.DeleteFunc(scans[i].candidates, skipped)
		return nil
	})
	scorer := newScorer(q, scans)
	current, others := s.score(ctx, scorer, scans)
	seen := map[uint64]bool{}
	ix := new(indexer)
	for _, candidates := range [][]*candidate{current, others} {
		shortlist, leftOut := s.shortlist(candidates, seen)
		results, cut := limited(s.read(ctx, q, shortlist), s.options.Limit)
		more = more || leftOut || cut
		for _, r := range results {
			if ctx.Err() != nil {
				return nil, false
			}
			highlights, start := scorer.locate(r.message.Text, ix)
			hit := newHit(r.message, s.parts[r.part].place, highlights, start)
			hit.Score = r.score
			hit.HasAllWords = r.complete
			hits = append(hits, hit)
		}
	}
	return hits, more
}

// score returns the candidates of the current session and of the others, or none if no match is convincing.
func (s *searcher) score(ctx context.Context, scorer *scorer, scans []scan) (current, others []*candidate) {
	convincing := false
	for i, scan := range scans {
		if ctx.Err() != nil {
			return nil, nil
		}
		convincing = convincing || scorer.convinces(scan.candidates, s.options.allows)
		for _, c := range scorer.score(scan.candidates) {
			if !s.options.allows(&c.entry) {
				continue
			}
			if s.parts[i].Path == s.options.Current {
				current = append(current, c)
			} else {
				others = append(others, c)
			}
		}
	}
	if !convincing {
		return nil, nil
	}
	return current, others
}

// better puts the exact phrase first, then the higher score, and then the newer message.
func better(a, b *candidate) int {
	if order := cmp.Or(cmp.Compare(b.exactness, a.exactness), cmp.Compare(b.score, a.score)); order != 0 {
		return order
	}
	return cmp.Or(cmp.Compare(b.time, a.time), a.part-b.part, b.place-a.place)
}

// shortlist returns the candidates that can be among the hits, each record once, and whether it left any out.
func (s *searcher) shortlist(candidates []*candidate, seen map[uint64]bool) (list []*candidate, leftOut bool) {
	slices.SortFunc(candidates, better)
	complete, inOrder := 0, 0
	for _, c := range candidates {
		switch {
		case seen[c.key]:
			continue
		case s.options.Limit <= 0 || len(list) < s.options.Limit:
		case c.inOrder && inOrder < phraseChecks:
			inOrder++
		case c.complete && complete < phraseChecks:
			complete++
		default:
			leftOut = true
			continue
		}
		seen[c.key] = true
		list = append(list, c)
	}
	return list, leftOut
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
	s.each(ctx, len(parts), func(i int, ix *indexer) error {
		var entries []entry
		for _, c := range byPart[parts[i]] {
			entries = append(entries, c.entry)
		}
		messages, err := s.cache.messages(s.parts[parts[i]], ix, entries)
		for j, c := range byPart[parts[i]] {
			if c.complete {
				c.exactness = q.exactnessIn(messages[j].Text)
			}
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

// Exactness is how well a message holds the whole query as a phrase. The highest comes first.
type exactness int

const (
	noPhrase    exactness = iota
	loosePhrase           // Only marks and spaces differ.
	asTyped
)

func (q *query) exactnessIn(message string) exactness {
	switch {
	case text.NewFinder(q.literal).In(message):
		return asTyped
	case strings.Contains(squash(message), q.phrase):
		return loosePhrase
	}
	return noPhrase
}
