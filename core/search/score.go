package search

import (
	"slices"

	"holdfast/core/conversation"
	"holdfast/core/text/terms"
)

// A message's score is a weighted sum of these signals. All but the bonuses are shares of the query's whole weight.
// The weights were fitted to model-written queries.
const (
	// The message has the words, often and for its length.
	bm25Weight = 6.4
	// The words stand within togetherTokens of each other.
	togetherWeight = 5.3
	// Two neighbouring words of the query come in the same order, within pairTokens of each other.
	pairWeight = 2.0
	// The message and the two beside it have the words, as a question and its answer do.
	exchangeWeight = 5.6
	// The messages within topicReach, or the session's title, have the words.
	topicWeight = 5.0
	// The messages within echoReach match well too, by the mean of their BM25 scores.
	echoWeight = 5.9
	// The user's message before it matches well, by its BM25 score.
	requestWeight = 2.8
	// People mostly remember what they said themselves, and the message with which Claude ended a turn.
	userBonus    = 2.7
	closingBonus = 2.1

	pairTokens     = 2
	togetherTokens = 40
	echoReach      = 3
	topicReach     = 8
)

// The thresholds that decide what is a good match, and what is a match at all.
const (
	// A message with less than this share of the query is a weak match.
	minCoverage = 0.25
	// All matches are weak unless some message and the two beside it have this share of the query's weight,
	convincingCoverage = 0.38
	// and this share of its words. A query that is longer than longQuery words needs no more of them.
	convincingWords = 0.35
	longQuery       = 5
	// A weak match needs words of this importance in common with the query: a word, or a pair of Chinese characters.
	wordInCommon = 0.5
	// A word that is only near the query's may be another word, as "types" is for "tyres", so it counts this much.
	nearWordShare = 0.5
	// A word that the history never uses shows that the query is about something else, so it counts against a match.
	// It shows less in a short history: with this many messages it counts half.
	shortHistory = 300
	// A pair of characters that occurs nowhere probably lies across two words, so it weighs only this much.
	unknownPairShare = 0.5
	// imaginedMessages are added to the real ones, since a few messages say little about how rare a word is.
	imaginedMessages = 50
)

// shareOf is what a match is worth beside the word itself. If that occurs nowhere, it was probably mistyped.
func shareOf(how closeness, mistyped bool) float64 {
	if mistyped {
		return [...]float64{same: 1, typo: 0.9, related: 0.7}[how]
	}
	return [...]float64{same: 1, typo: 0.2, related: 0.4}[how]
}

// A scorer weighs matches by how rare their words are among all the messages that were scanned.
type scorer struct {
	query       *query
	bm25        terms.BM25
	weights     [][closenesses]float64 // the share of the query that each match is worth
	evidence    []wordEvidence
	enoughWords float64   // the evidence that some exchange must have
	scratch     []float64 // by word
	counts      []int     // by word
}

// A wordEvidence is how much a word of the query counts for or against an exchange, by its closest match there.
type wordEvidence [noMatch + 1]float64

// noMatch stands for the closeness of a word that does not match.
const noMatch = closenesses

func newScorer(q *query, scans []scan) *scorer {
	n := len(q.words)
	s := &scorer{query: q, weights: make([][closenesses]float64, n)}
	s.scratch = make([]float64, n)
	s.counts = make([]int, n)
	tokens := 0
	for _, scan := range scans {
		s.bm25.Documents += scan.messages
		tokens += scan.tokens
	}
	s.bm25.AverageLength = float64(tokens) / float64(max(1, s.bm25.Documents))
	s.bm25.Documents += imaginedMessages
	total, allWords := 0.0, 0.0
	for w, containing := range countContaining(n, scans) {
		word := &q.words[w]
		importance := word.importance
		if containing[related] == 0 && word.maySpanWords {
			importance *= unknownPairShare
		}
		for how := range closenesses {
			share := shareOf(how, containing[same] == 0 || word.unfinished)
			s.weights[w][how] = importance * share * s.bm25.IDF(max(1, containing[how]))
		}
		s.evidence = append(s.evidence, s.evidenceOf(word, importance, containing[same] > 0))
		allWords += importance
		// A word is worth its closest match anywhere, so that a typo weighs as much as the word that was meant.
		closest := same
		for closest < related && containing[closest] == 0 && containing[related] > 0 {
			closest++
		}
		total += s.weights[w][closest]
	}
	for w := range s.weights {
		for how := range closenesses {
			s.weights[w][how] /= total
		}
	}
	s.enoughWords = convincingWords * min(allWords, longQuery)
	for _, scan := range scans {
		for i := range scan.candidates {
			s.scoreAlone(&scan.candidates[i])
		}
	}
	return s
}

func (s *scorer) evidenceOf(word *queryWord, importance float64, isUsed bool) wordEvidence {
	near := importance * nearWordShare
	evidence := wordEvidence{same: importance, typo: near, related: near}
	switch {
	case word.unfinished:
		evidence[typo] = importance
	case isUsed: // spelt right, so a look-alike is another word
		evidence[typo] = 0
	case !word.maySpanWords:
		messages := float64(s.bm25.Documents)
		evidence[noMatch] = -importance * messages / (messages + shortHistory)
	}
	return evidence
}

// countContaining counts, for each word and closeness, the messages that match it at least that closely.
func countContaining(words int, scans []scan) [][closenesses]int {
	containing := make([][closenesses]int, words)
	counted := make([][closenesses]*candidate, words)
	for _, scan := range scans {
		for i := range scan.candidates {
			c := &scan.candidates[i]
			for _, m := range c.matches {
				for how := m.closeness; how < closenesses && counted[m.word][how] != c; how++ {
					counted[m.word][how] = c
					containing[m.word][how]++
				}
			}
		}
	}
	return containing
}

func (s *scorer) weight(m match) float64 { return s.weights[m.word][m.closeness] }

// hasWordInCommon reports whether a message has a word of the query itself, and not only look-alikes or grammar.
func (s *scorer) hasWordInCommon(c *candidate) bool {
	clear(s.scratch)
	sum := 0.0
	for _, m := range c.matches {
		word := &s.query.words[m.word]
		if m.closeness == same && word.kind != terms.Stop && word.kind != terms.Character {
			sum += word.importance - s.scratch[m.word]
			s.scratch[m.word] = word.importance
		}
	}
	return sum >= wordInCommon
}

// score scores the wanted candidates of one session, and returns them, best first.
func (s *scorer) score(in scan, wanted func(*candidate) bool) []*candidate {
	candidates := in.candidates
	var scored []*candidate
	var lastFromUser *candidate
	for i := range candidates {
		c := &candidates[i]
		if wanted(c) {
			c.score = s.scoreInContext(candidates, i)
			if lastFromUser != nil && lastFromUser.place == c.request {
				c.score += requestWeight * lastFromUser.bm25
			}
			scored = append(scored, c)
		}
		if speakers[c.speaker] == conversation.User {
			lastFromUser = c
		}
	}
	// A title is a hit of its own only where it matches better than every message of its session.
	if len(scored) > 0 && speakers[scored[0].speaker] == Title {
		asGood := func(c candidate) bool { return c.coverage >= scored[0].coverage }
		if slices.ContainsFunc(candidates[1:], asGood) {
			scored = scored[1:]
		}
	}
	slices.SortFunc(scored, better)
	for i, c := range scored {
		// The best message gets all of the session's support, and the others down to half, so other sessions show too.
		c.score += in.support * (1 + 1/float64(i+1)) / 2
	}
	return scored
}

func (s *scorer) scoreInContext(candidates []candidate, i int) float64 {
	c := &candidates[i]
	_, together := s.bestWindow(c.matches, togetherTokens)
	echo := -c.bm25
	for _, other := range around(candidates, i, echoReach) {
		echo += other.bm25
	}
	score := bm25Weight*c.bm25 +
		togetherWeight*together +
		pairWeight*s.pairCoverage(c.matches) +
		exchangeWeight*s.coverage(around(candidates, i, 1)) +
		topicWeight*s.coverage(around(candidates, i, topicReach), titleOf(candidates)) +
		echoWeight*echo/(2*echoReach)
	switch {
	case speakers[c.speaker] == conversation.User, speakers[c.speaker] == Title:
		return score + userBonus
	case c.flags&closing != 0:
		return score + closingBonus
	}
	return score
}

// convinces reports whether some exchange has enough of the query to show that the search has found something.
func (s *scorer) convinces(candidates []candidate, allowed func(*entry) bool) bool {
	for i := range candidates {
		exchange := around(candidates, i, 1)
		if allowed(&candidates[i].entry) && s.coverage(exchange) >= convincingCoverage && s.hasEnoughWords(exchange) {
			return true
		}
	}
	return false
}

// hasEnoughWords keeps one rare word or look-alike words from passing for a match of a longer query.
func (s *scorer) hasEnoughWords(candidates []candidate) bool {
	closest := slices.Repeat([]closeness{noMatch}, len(s.evidence))
	for i := range candidates {
		for _, m := range candidates[i].matches {
			closest[m.word] = min(closest[m.word], m.closeness)
		}
	}
	sum := 0.0
	for w, how := range closest {
		sum += s.evidence[w][how]
	}
	return sum >= s.enoughWords
}

// scoreAlone sets what does not depend on other messages.
func (s *scorer) scoreAlone(c *candidate) {
	best, counts := s.scratch, s.counts
	clear(best)
	for _, m := range c.matches {
		weight := s.weight(m)
		switch {
		case weight > best[m.word]:
			best[m.word] = weight
			counts[m.word] = 1
		case weight == best[m.word]:
			counts[m.word]++
		}
	}
	c.complete = true
	for w, weight := range best {
		if weight > 0 {
			c.bm25 += weight * s.bm25.Weight(counts[w], int(c.length))
			c.coverage += weight
		}
		if weight < s.weights[w][same] && s.query.words[w].kind != terms.Identifier {
			c.complete = false
		}
	}
}

// around returns the candidates that are at most reach messages from the one at i, with that one.
func around(candidates []candidate, i, reach int) []candidate {
	first, last := i, i
	for first > 0 && candidates[first-1].place >= candidates[i].place-reach {
		first--
	}
	for last+1 < len(candidates) && candidates[last+1].place <= candidates[i].place+reach {
		last++
	}
	return candidates[first : last+1]
}

// titleOf returns the session's title if it is a candidate. It counts as part of the topic of every message.
func titleOf(candidates []candidate) []candidate {
	if speakers[candidates[0].speaker] == Title {
		return candidates[:1]
	}
	return nil
}

// coverage is the share of the query that some messages match between them.
func (s *scorer) coverage(groups ...[]candidate) float64 {
	clear(s.scratch)
	sum := 0.0
	for _, candidates := range groups {
		for i := range candidates {
			for _, m := range candidates[i].matches {
				sum += s.gain(m)
			}
		}
	}
	return sum
}

// pairCoverage is like coverage, but counts only neighbouring words of the query that match close together, in order.
func (s *scorer) pairCoverage(matches []match) float64 {
	clear(s.scratch)
	sum := 0.0
	for i, second := range matches[1:] {
		first := matches[i]
		if second.word == first.word+1 && second.position-first.position <= pairTokens {
			sum += s.gain(first) + s.gain(second)
		}
	}
	return sum
}

// gain returns how much a match adds to those since scratch was cleared.
func (s *scorer) gain(m match) float64 {
	gain := max(0, s.weight(m)-s.scratch[m.word])
	s.scratch[m.word] += gain
	return gain
}

// bestWindow returns the shortest run of matches, within size tokens, that covers the most of the query.
func (s *scorer) bestWindow(matches []match, size uint32) (window []match, coverage float64) {
	const rounding = 1e-9
	var shortest uint32
	for start, first := range matches {
		clear(s.scratch)
		sum, last := 0.0, start
		for i := start; i < len(matches) && matches[i].position-first.position < size; i++ {
			if gain := s.gain(matches[i]); gain > rounding {
				sum += gain
				last = i
			}
		}
		length := matches[last].position - first.position
		if window == nil || sum > coverage+rounding || sum > coverage-rounding && length < shortest {
			window, coverage, shortest = matches[start:last+1], sum, length
		}
	}
	return window, coverage
}
