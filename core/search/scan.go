package search

import (
	"bytes"
	"slices"

	"holdfast/core/conversation"
)

// A match is a token of a message that stands for a word of the query.
type match struct {
	position  uint32 // This is the token's place in its message.
	word      uint8
	closeness closeness
	twoTokens bool
}

// A candidate is a message with at least one match.
type candidate struct {
	entry
	part    int // This is a place in the searcher's parts.
	place   int // This is the message's place in its index.
	request int // This is the place of the user's last message before it, or -1.
	matches []match

	inOrder bool // The message has all the query's tokens in a row, perhaps in other forms.

	// The scorer sets these.
	score    float64
	bm25     float64
	coverage float64 // This is the share of the query's weight that the message matches.
	complete bool    // The message has every word of the query, so it may hold the exact phrase.

	exactness exactness // It is set once the text is read.
}

// A scan is what a query found in one index.
type scan struct {
	candidates []candidate
	messages   int
	tokens     int
}

// A scanner runs one query over one index after another.
type scanner struct {
	*query
	known map[string][]pattern // It remembers which words of the query a word of an index is near.
}

func (s *scanner) scan(x index, part int) scan {
	patterns := s.patternsFor(x)
	const filterSize = 1 << 12
	var filter [filterSize]bool // It rules out most tokens without a look at the patterns.
	for _, p := range patterns {
		filter[p.first%filterSize] = true
	}
	result := scan{messages: len(x.entries) / entrySize, tokens: len(x.terms) / termSize}
	var matches []match
	rest := x.terms
	request := -1
	for place, e := range x.all() {
		tokens := rest[:e.length*termSize]
		rest = rest[len(tokens):]
		before := len(matches)
		for at := 0; at+termSize <= len(tokens); at += termSize {
			if filter[le.Uint32(tokens[at:])%filterSize] {
				matches = appendMatches(matches, patterns, tokens, at)
			}
		}
		if len(matches) > before {
			found := candidate{entry: e, part: part, place: place, request: request, matches: matches[before:]}
			found.inOrder = len(found.matches) >= len(s.words) && bytes.Contains(tokens, s.sequence)
			result.candidates = append(result.candidates, found)
		}
		if speakers[e.speaker] == conversation.User {
			request = place
		}
	}
	return result
}

func appendMatches(matches []match, patterns []pattern, tokens []byte, at int) []match {
	token := le.Uint32(tokens[at:])
	next := tokens[at+termSize:]
	for _, p := range patterns {
		if p.first == token && (p.second == 0 || len(next) > 0 && le.Uint32(next) == p.second) {
			matches = append(matches, match{uint32(at / termSize), p.word, p.closeness, p.second != 0})
		}
	}
	return matches
}

// patternsFor adds to the query's own patterns one for each word of the index that is near a word of the query.
func (s *scanner) patternsFor(x index) []pattern {
	patterns := slices.Clone(s.patterns)
	var loose []*queryWord
	for i := range s.words {
		if s.words[i].folded != "" {
			loose = append(loose, &s.words[i])
		}
	}
	for rest := x.words; len(rest) > 0 && len(loose) > 0; {
		t, letters := le.Uint32(rest), le.Uint32(rest[4:])
		word := rest[wordHeaderSize:][:rest[wordHeaderSize-1]]
		rest = rest[wordHeaderSize+len(word):]
		if !slices.ContainsFunc(loose, func(w *queryWord) bool { return w.mayBeNear(letters) }) {
			continue
		}
		near, ok := s.known[string(word)]
		if !ok {
			near = s.nearPatterns(string(word), letters)
		}
		for _, p := range near {
			p.first = t
			patterns = addPattern(patterns, p)
		}
	}
	return patterns
}

func (s *scanner) nearPatterns(word string, letters uint32) []pattern {
	var near []pattern
	for i := range s.words {
		w := &s.words[i]
		if w.folded == "" || !w.mayBeNear(letters) {
			continue
		}
		if how, ok := w.near(word); ok {
			near = append(near, pattern{word: uint8(i), closeness: how})
		}
	}
	if s.known == nil {
		s.known = map[string][]pattern{}
	}
	s.known[word] = near
	return near
}

// addPattern keeps only the closest way in which a term matches a word.
func addPattern(patterns []pattern, p pattern) []pattern {
	for i, other := range patterns {
		if other.first == p.first && other.second == 0 && other.word == p.word {
			patterns[i].closeness = min(other.closeness, p.closeness)
			return patterns
		}
	}
	return append(patterns, p)
}
