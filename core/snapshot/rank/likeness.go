package rank

import "math"

// This file finds the candidates that say nearly the same, by the cosine similarity of their weighted words.

const (
	// nearestHolders is how many earlier candidates with the same word a candidate is compared with.
	// It keeps the work linear in the length of the session.
	nearestHolders = 12
	// similarEnough is the similarity from which two candidates may be about the same fact.
	similarEnough = 0.25
	// negligible is the similarity that one shared common word gives, which says nothing.
	negligible = 0.08
)

// likeness says how a candidate resembles others.
type likeness struct {
	user    float64 // the highest similarity to another request
	report  float64 // the highest similarity to another reply that closes a turn
	echoes  int     // how many candidates of other messages are similar enough
	similar []similarity
}

type similarity struct {
	other  *Candidate
	cosine float64
}

// compareCandidates fills in the likeness of every candidate.
func compareCandidates(candidates []*Candidate) {
	norms := make([]float64, len(candidates))
	products := make([]float64, len(candidates))
	var related []int
	for i, c := range candidates {
		related = related[:0]
		for _, w := range c.words {
			if w.isStop {
				continue
			}
			square := w.weight * w.weight
			norms[i] += square
			for _, other := range w.holders[max(0, len(w.holders)-nearestHolders):] {
				if products[other] == 0 {
					related = append(related, other)
				}
				products[other] += square
			}
			w.holders = append(w.holders, i)
		}
		norms[i] = math.Sqrt(norms[i])
		for _, other := range related {
			if cosine := products[other] / (norms[i] * norms[other]); cosine > negligible {
				candidates[other].resembles(c, cosine)
				c.resembles(candidates[other], cosine)
			}
			products[other] = 0
		}
	}
}

func (c *Candidate) resembles(other *Candidate, cosine float64) {
	l := &c.likeness
	if cosine >= similarEnough {
		l.similar = append(l.similar, similarity{other, cosine})
	}
	if other.Message == c.Message {
		return
	}
	if cosine >= similarEnough {
		l.echoes++
	}
	if other.Message.IsRequest() {
		l.user = max(l.user, cosine)
	}
	if other.Message.closesTurn {
		l.report = max(l.report, cosine)
	}
}
