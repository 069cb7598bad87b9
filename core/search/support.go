package search

import (
	"slices"

	"holdfast/core/text/terms"
)

// The session that matches best as a whole adds up to sessionWeight to its messages' scores. The longer sessions are,
// the less that says about one message: where they average longSession messages, it adds half.
const sessionWeight, longSession = 10.0, 30

// supportSessions scores each session as one document, by BM25.
// The day on which a session began counts as part of its text, so that "the outage in March" prefers March.
func supportSessions(q *query, scans []scan) {
	bm25 := terms.BM25{Documents: len(scans)}
	counts := make([][]int, len(scans))
	containing := make([]int, len(q.words))
	var tokenizer terms.Tokenizer
	averageMessages := 0.0
	for i, in := range scans {
		bm25.AverageLength += float64(in.tokens) / float64(len(scans))
		averageMessages += float64(in.messages) / float64(len(scans))
		counts[i] = in.countWords(q, tokenizer.Tokens(in.began.Format("2 January 2006")))
		for w, count := range counts[i] {
			containing[w] += min(count, 1)
		}
	}
	best := 0.0
	for i := range scans {
		in := &scans[i]
		for w, count := range counts[i] {
			in.support += q.words[w].importance * bm25.IDF(containing[w]) * bm25.Weight(count, in.tokens)
		}
		best = max(best, in.support)
	}
	if best == 0 {
		return
	}
	for i := range scans {
		scans[i].support *= sessionWeight * longSession / (longSession + averageMessages) / best
	}
}

// countWords counts each word of the query in a session and its date.
func (in *scan) countWords(q *query, date []terms.Token) []int {
	const dateCount = 3 // as much as a word that the session keeps using
	counts := make([]int, len(q.words))
	for i := range in.candidates {
		for _, m := range in.candidates[i].matches {
			if m.closeness == same {
				counts[m.word]++
			}
		}
	}
	for w, word := range q.words {
		if slices.ContainsFunc(date, func(t terms.Token) bool { return term(t.Term) == word.term }) {
			counts[w] += dateCount
		}
	}
	return counts
}
