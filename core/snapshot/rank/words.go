package rank

import (
	"slices"

	"holdfast/core/text/terms"
)

// This file indexes the words of a session, and measures where else the words of a candidate are used.

// endLength is how much of Claude's latest text counts as the end of the session.
const endLength = 4000

// A word is a term, and how the session uses it.
type word struct {
	isStop     bool
	weight     float64 // inverse document frequency; 0 for a stop word
	messages   int
	holders    []int // the candidates that compareCandidates has found it in
	last       *Candidate
	lastPrompt *Message
	countedIn  *Message
	uses       int // by the candidates of countedIn
}

// An overlap says, for several places, what share of a text's word weight is found there.
type overlap struct {
	final          float64 // in no later message
	atEnd          float64
	inLaterPrompts float64
	inOwnMessage   float64 // in other candidates of the same message
}

// indexWords gives each candidate its distinct words, and each word its weight.
func indexWords(messages []*Message) {
	const wordsPerMessage = 16
	vocabulary := make(map[terms.Term]*word, wordsPerMessage*len(messages))
	for _, m := range messages {
		for _, c := range m.Candidates {
			c.words = slices.Grow(c.words, len(c.tokens))
			for _, token := range c.tokens {
				if token.Kind == terms.Character {
					continue
				}
				w := vocabulary[token.Term]
				if w == nil {
					w = &word{isStop: token.Kind == terms.Stop}
					vocabulary[token.Term] = w
				}
				w.addTo(c)
			}
		}
	}
	bm25 := terms.BM25{Documents: len(messages)}
	for _, w := range vocabulary {
		if !w.isStop {
			w.weight = bm25.IDF(w.messages)
		}
	}
}

func (w *word) addTo(c *Candidate) {
	if w.last == c {
		return
	}
	m := c.Message
	if w.last == nil || w.last.Message != m {
		w.messages++
	}
	w.last = c
	if m.IsRequest() && !c.Pasted {
		w.lastPrompt = m
	}
	c.words = append(c.words, w)
	if !w.isStop {
		c.contentTerms++
	}
}

// measureOverlap fills in the overlap of m and of its candidates.
func (m *Message) measureOverlap() {
	total := 0.0
	for _, c := range m.Candidates {
		for _, w := range c.words {
			if w.countedIn != m {
				w.countedIn, w.uses = m, 0
			}
			w.uses++
			c.wordWeight += w.weight
		}
		total += c.wordWeight
	}
	for _, c := range m.Candidates {
		for _, w := range c.words {
			if !w.isStop {
				c.overlap.add(w, m, w.weight/c.wordWeight)
				m.overlap.add(w, m, w.weight/total)
			}
		}
	}
}

// add counts a word of m that has this share of the text's weight.
func (o *overlap) add(w *word, m *Message, share float64) {
	last := w.last.Message
	o.final += share * flag(last == m)
	o.atEnd += share * flag(last != m && last.laterLength < endLength)
	o.inLaterPrompts += share * flag(w.lastPrompt != nil && w.lastPrompt.index > m.index)
	o.inOwnMessage += share * flag(w.uses > 1)
}
