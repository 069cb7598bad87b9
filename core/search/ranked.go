package search

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"

	"holdfast/core/session"
	"holdfast/core/text"
)

// phraseChecks is how many more messages than the limit are read, to see which hold the exact phrase:
// this many that have the query's words in its order, and this many that have them in any.
const phraseChecks = 50

// Weak matches fill the room that the good ones leave, up to these numbers.
const maxWeak, maxWeakInSession = 10, 2

// scriptedShare is what is left of a score in a session that a program ran. Such runs repeat the same words daily.
const scriptedShare = 0.6

// A result is a candidate whose message has been read.
type result struct {
	*candidate
	message Message
	in      session.Entry
}

// Each group of hits has a limit of its own. They are returned in this order.
const (
	inCurrent = iota
	inOthers
	inCommands
	groups
)

func (s *searcher) ranked(ctx context.Context) (hits []Hit, more bool) {
	q := newQuery(s.options.Text, s.options.Typing)
	if len(q.words) == 0 { // only symbols, such as "=>"
		return s.exact(ctx)
	}
	scans := make([]scan, len(s.sessions))
	s.each(ctx, s.sessions, false, func(i int, x index, ix *indexer) {
		scans[i] = q.scan(x, i, ix.near, s.options.Commands)
		skipped := func(c candidate) bool { return s.options.skips(s.sessions[i].Path, &c.entry) }
		scans[i].candidates = slices.DeleteFunc(scans[i].candidates, skipped)
	})
	scorer := newScorer(q, scans)
	supportSessions(q, scans)
	convinces := func(in scan) bool { return scorer.convinces(in.candidates, s.options.allows) }
	convincing := slices.ContainsFunc(scans, convinces)
	isGood := func(c *candidate) bool { return convincing && c.coverage >= minCoverage }
	seen := map[uint64]bool{}
	for _, candidates := range s.score(ctx, scorer, scans, isGood, math.MaxInt) {
		best, leftOut := s.best(ctx, scorer, candidates, s.options.Limit, seen)
		hits = append(hits, best...)
		more = more || leftOut
	}
	room := maxWeak
	if s.options.Limit > 0 {
		room = min(room, s.options.Limit-len(hits))
	}
	if room <= 0 {
		return hits, more
	}
	isWeak := func(c *candidate) bool { return !isGood(c) && scorer.hasWordInCommon(c) }
	candidates := s.score(ctx, scorer, scans, isWeak, maxWeakInSession)
	weak, _ := s.best(ctx, scorer, slices.Concat(candidates[:]...), room, seen)
	for i := range weak {
		weak[i].Weak = true
	}
	return append(hits, weak...), more
}

// score returns the wanted candidates that pass the filters, and at most perSession of each session.
func (s *searcher) score(
	ctx context.Context, scorer *scorer, scans []scan, wanted func(*candidate) bool, perSession int,
) (found [groups][]*candidate) {
	allowed := func(c *candidate) bool { return s.options.allows(&c.entry) && wanted(c) }
	for i, scan := range scans {
		if ctx.Err() != nil {
			break
		}
		isCurrent := s.sessions[i].Path == s.options.Current
		scored, _ := limited(scorer.score(scan, allowed), perSession)
		for _, c := range scored {
			if c.scripted = s.sessions[i].Scripted && !isCurrent; c.scripted {
				c.score *= scriptedShare
			}
			group := inOthers
			if c.flags&command != 0 {
				group = inCommands
			} else if isCurrent {
				group = inCurrent
			}
			found[group] = append(found[group], c)
		}
	}
	return found
}

// best returns the hits for the best candidates, and whether the limit left any out.
func (s *searcher) best(
	ctx context.Context, scorer *scorer, candidates []*candidate, limit int, seen map[uint64]bool,
) (hits []Hit, more bool) {
	list, leftOut := shortlist(candidates, limit, seen)
	results, cut := limited(s.read(ctx, scorer.query, list), limit)
	ix := newIndexer()
	for _, r := range results {
		if ctx.Err() != nil {
			break
		}
		highlights, start := scorer.locate(r.message.Text, ix)
		hit := newHit(r.message, r.in, highlights, start)
		hit.Score = r.score
		hit.HasAllWords = r.complete
		hits = append(hits, hit)
	}
	return hits, leftOut || cut
}

// better puts the exact phrase first, then the higher score, and then the newer message.
func better(a, b *candidate) int {
	if order := cmp.Or(cmp.Compare(b.exactness, a.exactness), cmp.Compare(b.score, a.score)); order != 0 {
		return order
	}
	return cmp.Or(cmp.Compare(b.time, a.time), a.session-b.session, b.place-a.place)
}

// shortlist returns the candidates that can be among the hits, each record once, and whether it left any out.
func shortlist(candidates []*candidate, limit int, seen map[uint64]bool) (list []*candidate, leftOut bool) {
	slices.SortFunc(candidates, better)
	complete, inOrder := 0, 0
	for _, c := range candidates {
		switch {
		case seen[c.key]:
			continue
		case limit <= 0 || len(list) < limit:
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
	var sessions []session.Entry
	// An index may have been made again since the scan, so a message is found by its session and its key.
	wanted := map[string]map[uint64]*candidate{}
	for _, c := range candidates {
		in := s.sessions[c.session]
		if wanted[in.Path] == nil {
			wanted[in.Path] = map[uint64]*candidate{}
			sessions = append(sessions, in)
		}
		wanted[in.Path][c.key] = c
	}
	results := make([][]result, len(sessions))
	s.each(ctx, sessions, true, func(i int, x index, _ *indexer) {
		in := sessions[i]
		in.Title = x.title()
		for _, e := range x.all() {
			c := wanted[in.Path][e.key]
			if c == nil {
				continue
			}
			delete(wanted[in.Path], e.key)
			m := x.message(e)
			if c.complete && !c.scripted {
				c.exactness = q.exactnessIn(m.Text)
			}
			results[i] = append(results[i], result{c, m, in})
		}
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
