package remind

import (
	"cmp"
	"math"
	"slices"

	"holdfast/core/search/terms"
)

var P = map[string]float64{"han": .7, "kana": .35, "ident": 1, "common": .5, "everyday": .15, "extra": 0, "idfpow": 1,
	"title": .7, "above": .5, "pair": .5, "pairbase": .2, "titlepair": .5, "span": .5, "norm": .5, "normbase": 2, "window": 30, "long": .1,
	"threshold": 1.3, "relative": .7, "tf": 1, "size": 0, "code": 0}

type hit struct {
	document int
	score    float64
	tokens   []queryToken
}

func (ix *index) search(s string) []hit {
	hits := ix.all(s)
	hits = slices.DeleteFunc(hits, func(h hit) bool { return h.score < P["threshold"] })
	return hits[:min(len(hits), maxMatches)]
}

func (ix *index) all(s string) []hit {
	q := ix.newQuery(s)
	n := len(q.ids)
	W := int(P["window"])
	pT, pA, pP, pPB, pTP, pS, pTF, pC := P["title"], P["above"], P["pair"], P["pairbase"], P["titlepair"], P["span"], P["tf"], P["code"]
	type window struct {
		tokens []queryToken
		first  []bool
		firstP []bool
		norm   float64
	}
	var windows []window
	for at := 0; at == 0 || at+W/2 < len(q.tokens); at += W / 2 {
		st := max(0, min(at, len(q.tokens)-W))
		w := window{tokens: q.tokens[st:min(st+W, len(q.tokens))]}
		seen, seenP := map[int]bool{}, map[int]bool{}
		mass := 0.0
		for _, t := range w.tokens {
			w.first = append(w.first, !seen[t.id])
			w.firstP = append(w.firstP, t.pair >= 0 && !seenP[t.pair])
			if !seen[t.id] {
				mass += q.weight[t.id]
			}
			seen[t.id], seenP[t.pair] = true, true
		}
		w.norm = math.Pow(mass+P["normbase"], P["norm"]) * (1 + P["long"]*math.Log(max(1, float64(len(q.tokens))/float64(W)))) * math.Pow(float64(len(ix.documents))/30, P["size"])
		windows = append(windows, w)
	}
	var hits []hit
	count := make([]int, n)
	gain := make([]float64, n)
	extra := make([]float64, n)
	pairs := make([]float64, len(q.pairs))
	for d, doc := range ix.documents {
		clear(count)
		clear(gain)
		clear(extra)
		clear(pairs)
		walk := func(tokens []terms.Token, pairWeight float64, f func(id int)) {
			prev := -1
			for _, t := range tokens {
				id, ok := q.ids[t.Term]
				if ok {
					f(id)
				} else {
					id = -1
				}
				if t.Kind != terms.Identifier {
					if prev >= 0 && id >= 0 {
						if p, ok := q.pairs[[2]int{prev, id}]; ok {
							pairs[p] = max(pairs[p], pairWeight)
						}
					}
					prev = id
				}
			}
		}
		walk(doc.text, 1, func(id int) { count[id]++ })
		for id, c := range count {
			if c > 0 {
				gain[id] = 1 + pTF*(ix.bm25.Weight(c, len(doc.text))-1)
			}
		}
		walk(doc.above, pA, func(id int) { extra[id] = pA })
		for _, span := range doc.code {
			whole := true
			for _, t := range span {
				id, ok := q.ids[t.Term]
				whole = whole && ok
				if ok {
					extra[id] = max(extra[id], pC)
				}
			}
			if whole {
				for _, t := range span {
					extra[q.ids[t.Term]] = max(extra[q.ids[t.Term]], pS)
				}
			}
		}
		for id := range gain {
			gain[id] += extra[id]
		}
		clear(extra)
		walk(doc.title, 1+pTP, func(id int) { extra[id] = pT })
		best := hit{document: d}
		for _, w := range windows {
			s := 0.0
			for i, t := range w.tokens {
				if w.first[i] {
					s += q.weight[t.id] * (gain[t.id] + extra[t.id])
				}
				if w.firstP[i] && pairs[t.pair] > 0 {
					s += pairs[t.pair] * (pP*(q.weight[t.id]+q.weight[t.prev])/2 + pPB*min(q.scale[t.id], q.scale[t.prev])*max(q.idf[t.id], q.idf[t.prev]))
				}
			}
			if s/w.norm > best.score {
				best.score = s / w.norm
				best.tokens = w.tokens
			}
		}
		if best.score > 0 {
			hits = append(hits, best)
		}
	}
	slices.SortStableFunc(hits, func(a, b hit) int { return cmp.Compare(b.score, a.score) })
	if len(hits) > 0 {
		floor := hits[0].score * P["relative"]
		hits = slices.DeleteFunc(hits, func(h hit) bool { return h.score < floor })
	}
	return hits
}

func (h hit) phrases(s string) []string { return []string{s[h.tokens[0].Start:h.tokens[0].End]} }
