package search

import (
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"holdfast/core/claude/transcript"
	"holdfast/core/session"
	"holdfast/core/text"
	"holdfast/core/text/terms"
)

// An excerpt has this many characters, of which this many come before the first match.
const (
	excerptLength = 180
	contextBefore = 30
	excerptTokens = 24 // About this many tokens fit after the first match.
)

var linkTarget = text.Pattern(`\]\([^)\s]*\)`)

// squash leaves only the folded letters and digits of s, so that a phrase is found across Markdown marks.
func squash(s string) string {
	if strings.Contains(s, "](") {
		s = linkTarget().ReplaceAllString(s, "")
	}
	return terms.Fold(strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || r >= utf8.RuneSelf && unicode.IsMark(r) {
			return r
		}
		return -1
	}, s))
}

// Highlights returns the bytes of s that a ranked search for the query would highlight, in order.
func Highlights(query, s string) []transcript.Span {
	highlights, _ := newScorer(newQuery(query, true), nil).locate(s, newIndexer())
	return highlights
}

// locate returns the bytes of a message that match, and where the passage starts that matches best.
// Of a huge message it looks only at the chunk with the best passage.
func (s *scorer) locate(message string, ix *indexer) (highlights []transcript.Span, start int) {
	var matches []match
	var bestChunk string
	var firstToken uint32
	offset := 0
	bestScore := -1.0
	for at, chunk := range chunks(message) {
		x := ix.build("", []Message{{Text: chunk}}, time.Time{})
		for _, found := range s.query.scan(x, 0, ix.near, false).candidates {
			window, score := s.bestWindow(found.matches, excerptTokens)
			if score > bestScore {
				firstToken = window[0].position
				bestScore = score
				matches = slices.Clone(found.matches)
				bestChunk = chunk
				offset = at
			}
		}
	}
	if matches == nil {
		return nil, 0
	}
	tokens := ix.tokenizer.Tokens(bestChunk)
	closest := map[uint8]closeness{}
	for _, m := range matches {
		if how, ok := closest[m.word]; !ok || m.closeness < how {
			closest[m.word] = m.closeness
		}
	}
	for _, m := range matches {
		if m.closeness > closest[m.word] || s.query.words[m.word].kind == terms.Stop {
			continue
		}
		span := transcript.Span{Start: offset + tokens[m.position].Start, End: offset + tokens[m.position].End}
		highlights = appendMerged(highlights, span)
	}
	return highlights, offset + tokens[firstToken].Start
}

// appendMerged adds a span that ends no earlier than the others start, and joins it with those that it touches.
func appendMerged(spans []transcript.Span, span transcript.Span) []transcript.Span {
	for len(spans) > 0 && spans[len(spans)-1].End >= span.Start {
		last := spans[len(spans)-1]
		span = transcript.Span{Start: min(last.Start, span.Start), End: max(last.End, span.End)}
		spans = spans[:len(spans)-1]
	}
	return append(spans, span)
}

// newHit cuts the passage around start out of a message, and puts it on one line.
func newHit(m Message, in session.Entry, highlights []transcript.Span, start int) Hit {
	hit := Hit{Session: in, Line: m.Line, From: m.From, About: m.About, Time: m.Time, Offset: start}
	hit.Rewound, hit.IsCommand = m.flags&rewound != 0, m.flags&command != 0
	from := passageStart(m.Text, start)
	var excerpt strings.Builder
	if from > 0 {
		excerpt.WriteString(text.Ellipsis)
	}
	length, afterSpace := 0, true
	for at, r := range m.Text[from:] {
		if length >= excerptLength {
			excerpt.WriteString(text.Ellipsis)
			break
		}
		if unicode.IsSpace(r) && afterSpace {
			continue
		}
		afterSpace = unicode.IsSpace(r)
		if afterSpace {
			r = ' '
		}
		before := excerpt.Len()
		excerpt.WriteRune(r)
		length++
		for len(highlights) > 0 && highlights[0].End <= from+at {
			highlights = highlights[1:]
		}
		if len(highlights) > 0 && highlights[0].Start <= from+at {
			hit.Highlights = appendMerged(hit.Highlights, transcript.Span{Start: before, End: excerpt.Len()})
		}
	}
	hit.Excerpt = excerpt.String()
	return hit
}

// passageStart goes back contextBefore characters from a match, and then forward to the start of a word.
// A message that fits is shown whole.
func passageStart(s string, match int) int {
	if utf8.RuneCountInString(s) <= excerptLength {
		return 0
	}
	from := match
	for range contextBefore {
		_, size := utf8.DecodeLastRuneInString(s[:from])
		from -= size
	}
	if space := strings.IndexAny(s[from:match], " \n"); from > 0 && space >= 0 {
		return from + space + 1
	}
	return from
}
