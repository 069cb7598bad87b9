package search

import (
	"bytes"
	"slices"
	"time"

	"holdfast/core/conversation"
)

// A match is a token of a message that stands for a word of the query.
type match struct {
	position  uint32 // the token's place in its message
	word      uint8
	closeness closeness
}

// A candidate is a message with at least one match.
type candidate struct {
	entry
	session int // a place in the searcher's sessions
	place   int // the message's place in its index
	request int // the place of the user's last message before it, or -1
	matches []match

	inOrder bool // has all the query's tokens in a row

	// The scorer sets these.
	score    float64
	bm25     float64
	coverage float64 // the share of the query's weight that it matches
	scripted bool    // a program ran its session
	complete bool    // has every word, so it may hold the exact phrase

	exactness exactness // set once the text is read
}

// A scan is what a query found in one index.
type scan struct {
	candidates []candidate
	messages   int
	tokens     int
	began      time.Time
	support    float64 // what the session as a whole adds to its messages' scores
}

// nearWords remembers, for one query, which of its words each word of an index is near.
type nearWords map[string][]pattern

// scan finds the query's words in one index.
func (q *query) scan(x index, session int, known nearWords, withCommands bool) scan {
	patterns := q.patternsFor(x, known)
	const filterSize = 1 << 12
	var filter [filterSize]bool // rules out most tokens
	for _, p := range patterns {
		filter[p.term%filterSize] = true
	}
	var result scan
	var matches []match
	rest := x.terms
	request := -1
	for place, e := range x.all() {
		if e.flags&command != 0 {
			if !withCommands {
				break
			}
			// Commands follow all messages in the index, but are the neighbours of none.
			place += topicReach
			request = -1
		}
		if place == 0 {
			result.began = time.Unix(e.time, 0)
		}
		result.messages++
		result.tokens += int(e.length)
		tokens := rest[:e.length*termSize]
		rest = rest[len(tokens):]
		before := len(matches)
		for at := 0; at+termSize <= len(tokens); at += termSize {
			if token := le.Uint32(tokens[at:]); filter[token%filterSize] {
				matches = appendMatches(matches, patterns, token, at/termSize)
			}
		}
		if len(matches) > before {
			found := candidate{entry: e, session: session, place: place, request: request, matches: matches[before:]}
			found.inOrder = len(found.matches) >= len(q.words) && bytes.Contains(tokens, q.sequence)
			result.candidates = append(result.candidates, found)
		}
		if speakers[e.speaker] == conversation.User {
			request = place
		}
	}
	return result
}

func appendMatches(matches []match, patterns []pattern, token term, position int) []match {
	for _, p := range patterns {
		if p.term == token {
			matches = append(matches, match{uint32(position), p.word, p.closeness})
		}
	}
	return matches
}

// patternsFor adds to the query's own patterns one for each word of the index that is near a word of the query.
func (q *query) patternsFor(x index, known nearWords) []pattern {
	patterns := slices.Clone(q.patterns)
	for rest := x.words; len(rest) > 0; {
		t, word := le.Uint32(rest), rest[wordHeaderSize:][:rest[termSize]]
		rest = rest[wordHeaderSize+len(word):]
		near, ok := known[string(word)]
		if !ok {
			near = q.near(string(word))
			known[string(word)] = near
		}
		for _, p := range near {
			p.term = t
			patterns = addPattern(patterns, p)
		}
	}
	return patterns
}

// addPattern keeps only the closest way in which a term matches a word.
func addPattern(patterns []pattern, p pattern) []pattern {
	for i, other := range patterns {
		if other.term == p.term && other.word == p.word {
			patterns[i].closeness = min(other.closeness, p.closeness)
			return patterns
		}
	}
	return append(patterns, p)
}
