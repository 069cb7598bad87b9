package search

import (
	"math"

	"holdfast/core/search/terms"
	"holdfast/core/transcript"
)

var P = map[string]float64{"k": 1.2, "b": 0.5, "typo": 0.3, "rel": 0.4, "fix": 0.9, "win": 30, "wwin": 1, "wcov": 0, "near": 0.3, "sess": 0.3, "user": 1, "pair": 0.6, "char": 0.25, "stop": 0.1, "id": 0.5, "min": 0.25, "reach": 2, "adj": 0, "idfp": 1, "wbm": 1, "long": 0, "rfix": 0.7}

// A scorer weighs matches by how rare their words are among all the messages that were scanned.
type scorer struct {
	query   *query
	bm25    terms.BM25
	weights [][closenesses]float64 // These say what a match of each word is worth.
	full    []float64
	total   float64 // This is what a message with every word is worth.

	best   []float64
	counts []float64
	last   []int
}

func newScorer(q *query, scans []scan) *scorer {
	n := len(q.words)
	s := &scorer{query: q, weights: make([][closenesses]float64, n), full: make([]float64, n)}
	s.best, s.counts, s.last = make([]float64, n), make([]float64, n), make([]int, n)
	containing := make([][closenesses]int, n)
	closest := make([]closeness, n)
	tokens := 0
	for _, scan := range scans {
		s.bm25.Documents += scan.messages
		tokens += scan.tokens
		for i := range scan.candidates {
			for w := range closest {
				closest[w] = closenesses
			}
			for _, m := range scan.candidates[i].matches {
				closest[m.word] = min(closest[m.word], m.closeness)
			}
			for w, how := range closest {
				for ; how < closenesses; how++ {
					containing[w][how]++
				}
			}
		}
	}
	s.bm25.AverageLength = float64(tokens) / float64(max(1, s.bm25.Documents))
	kinds := [...]float64{terms.Word: 1, terms.Pair: P["pair"], terms.Identifier: P["id"], terms.Character: P["char"], terms.Stop: P["stop"]}
	for w, word := range q.words {
		factors := [closenesses]float64{1, P["typo"], P["rel"]}
		if containing[w][same] == 0 || word.unfinished {
			factors = [closenesses]float64{1, P["fix"], P["rfix"]}
		}
		for how := range closenesses {
			s.weights[w][how] = kinds[word.kind] * factors[how] * math.Pow(s.bm25.IDF(max(1, containing[w][how])), P["idfp"])
			if s.full[w] == 0 && containing[w][how] > 0 {
				s.full[w] = s.weights[w][how]
			}
		}
		if s.full[w] == 0 {
			s.full[w] = s.weights[w][same]
		}
		s.total += s.full[w]
	}
	return s
}

// bestWindow returns the run of matches, within a sentence or two, whose distinct words weigh most.
func (s *scorer) bestWindow(matches []match, size uint32) (window []match, weight float64) {
	for start := range matches {
		clear(s.best)
		sum, end := 0.0, start
		for i := start; i < len(matches) && matches[i].position-matches[start].position < size; i++ {
			m := matches[i]
			if gain := s.weights[m.word][m.closeness] - s.best[m.word]; gain > 0 {
				s.best[m.word] += gain
				sum += gain
				end = i + 1
			}
		}
		const rounding = 1e-9
		if sum > weight+rounding || sum > weight-rounding && span(matches[start:end]) < span(window) {
			window, weight = matches[start:end], sum
		}
	}
	return window, weight
}

func span(matches []match) uint32 {
	if len(matches) == 0 {
		return 0
	}
	return matches[len(matches)-1].position - matches[0].position
}

func (s *scorer) scoreAll(candidates []candidate) {
	n := len(s.best)
	bests := make([]float64, n*len(candidates))
	session := make([]float64, n)
	K, B, wwin, wcov, wbm, near, sess, reach, win, adj := P["k"], P["b"], P["wwin"], P["wcov"], P["wbm"], P["near"], P["sess"], int(P["reach"]), uint32(P["win"]), P["adj"]
	for i := range candidates {
		c := &candidates[i]
		best := bests[i*n:][:n]
		clear(s.counts)
		for _, m := range c.matches {
			best[m.word] = max(best[m.word], s.weights[m.word][m.closeness])
		}
		adjacent := make([]float64, n)
		for j, m := range c.matches {
			s.counts[m.word] += s.weights[m.word][m.closeness] / best[m.word]
			if j > 0 && c.matches[j-1].word+1 == m.word && m.position-c.matches[j-1].position <= 2 {
				adjacent[m.word] = min(best[m.word], best[m.word-1])
			}
		}
		bm := 0.0
		c.complete = true
		for w, weight := range best {
			f := s.counts[w]
			bm += weight*f*(K+1)/(f+K*(1-B+B*float64(c.length)/s.bm25.AverageLength))*wbm + adj*adjacent[w]
			c.coverage += weight / s.total
			session[w] = max(session[w], weight)
			c.complete = c.complete && (weight >= s.weights[w][same] || s.query.words[w].kind == terms.Identifier)
		}
		_, window := s.bestWindow(c.matches, win)
		c.score = (bm+wwin*window)/s.total + wcov*c.coverage
	}
	whole := 0.0
	for _, weight := range session {
		whole += weight / s.total
	}
	for i := range candidates {
		c := &candidates[i]
		copy(s.best, bests[i*n:][:n])
		for j := max(0, i-reach); j < min(len(candidates), i+reach+1); j++ {
			if d := candidates[j].place - c.place; d <= reach && -d <= reach || speakers[candidates[j].speaker] == Title {
				for w := range s.best {
					s.best[w] = max(s.best[w], bests[j*n+w])
				}
			}
		}
		around := 0.0
		for _, weight := range s.best {
			around += weight / s.total
		}
		c.score += near*around + sess*whole
		if speakers[c.speaker] == transcript.User {
			c.score *= P["user"]
		}
	}
}
