package remind

import (
	"math"
	"strings"
	"unicode"
	"unicode/utf8"

	"holdfast/core/search/terms"
)

// shorten keeps the start and the end of a long text, where a log has its first error and its summary.
func shorten(s string) string {
	const kept = 8 << 10
	if len(s) <= 2*kept {
		return s
	}
	return s[:kept] + "\n" + s[len(s)-kept:]
}

type query struct {
	tokens []queryToken
	ids    map[terms.Term]int
	pairs  map[[2]int]int
	weight []float64 // by id
	scale  []float64
	idf    []float64
}

type queryToken struct {
	terms.Token
	id   int
	pair int
	prev int
}

func (ix *index) newQuery(s string) *query {
	q := &query{ids: map[terms.Term]int{}, pairs: map[[2]int]int{}}
	prev := -1
	for _, token := range ix.tokens(s) {
		id, known := q.ids[token.Term]
		if !known {
			id = len(q.ids)
			q.ids[token.Term] = id
			word := s[token.Start:token.End]
			r, _ := utf8.DecodeRuneInString(word)
			f := ix.frequency[token.Term]
			scale := 1.0
			switch {
			case token.Kind == terms.Pair && unicode.Is(unicode.Han, r):
				scale = P["han"]
			case token.Kind == terms.Pair:
				scale = P["kana"]
			case token.Kind == terms.Identifier:
				scale = P["ident"]
			case len(word) == 1, len(word) <= 4 && strings.Trim(word, "0123456789") == "":
				f = everyday
			}
			q.scale = append(q.scale, scale)
			q.weight = append(q.weight, scale*[]float64{1, P["common"], P["everyday"]}[f])
		}
		qt := queryToken{token, id, -1, prev}
		if token.Kind != terms.Identifier {
			if prev >= 0 {
				key := [2]int{prev, id}
				if _, ok := q.pairs[key]; !ok {
					q.pairs[key] = len(q.pairs)
				}
				qt.pair = q.pairs[key]
			}
			prev = id
		}
		q.tokens = append(q.tokens, qt)
	}
	df := make([]int, len(q.ids))
	last := make([]int, len(q.ids))
	for d, doc := range ix.documents {
		for _, part := range [][]terms.Token{doc.text} {
			for _, token := range part {
				if id, ok := q.ids[token.Term]; ok && last[id] != d+1 {
					last[id] = d + 1
					df[id]++
				}
			}
		}
	}
	b := ix.bm25
	b.Documents += int(P["extra"])
	for id := range df {
		q.idf = append(q.idf, math.Pow(b.IDF(max(1, df[id]))/b.IDF(1), P["idfpow"]))
		q.weight[id] *= q.idf[id]
	}
	return q
}
