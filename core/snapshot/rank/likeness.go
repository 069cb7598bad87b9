package rank

import "math"

// This file finds the candidates that say nearly the same, by the cosine similarity of their weighted terms.

const (
	// nearestHolders is how many earlier candidates with the same term a candidate is compared with.
	nearestHolders = 12
	// similarEnough is the similarity from which two candidates may be about the same fact.
	similarEnough = 0.25
	// farTurns is how many turns apart two messages are when they are no longer one exchange.
	farTurns = 3
)

// likeness holds a candidate's highest similarity to the candidates of several groups.
type likeness struct {
	earlier, later float64 // These are in other messages.
	own            float64 // These are in the same message.
	user           float64
	report         float64 // These are in replies that close a turn.
	far            float64
	echoes         int // This many candidates of other messages are similar enough.
	similar        []similarity
}

type similarity struct {
	other  *Candidate
	cosine float64
}

// compareCandidates fills in the likeness of every candidate.
func (r *Ranking) compareCandidates() {
	stats := r.vocabulary.terms
	// Each term has a ring of the latest candidates that hold it.
	holders := make([][nearestHolders]int32, len(stats))
	held := make([]int32, len(stats))
	norms := make([]float64, len(r.candidates))
	products := make([]float64, len(r.candidates))
	var touched []int32
	for i, c := range r.candidates {
		touched = touched[:0]
		for _, id := range c.terms {
			square := stats[id].weight * stats[id].weight
			if square == 0 {
				continue
			}
			norms[i] += square
			for _, other := range holders[id][:min(held[id], nearestHolders)] {
				if products[other] == 0 {
					touched = append(touched, other)
				}
				products[other] += square
			}
			holders[id][held[id]%nearestHolders] = int32(i)
			held[id]++
		}
		norms[i] = math.Sqrt(norms[i])
		for _, at := range touched {
			// One shared common word says nothing, and most pairs are like that.
			const negligible = 0.08
			cosine := products[at] / (norms[i] * norms[at])
			if cosine > negligible {
				r.candidates[at].resembles(c, cosine)
				c.resembles(r.candidates[at], cosine)
			}
			products[at] = 0
		}
	}
}

func (c *Candidate) resembles(other *Candidate, cosine float64) {
	l := &c.likeness
	raise := func(highest *float64, applies bool) {
		if applies && cosine > *highest {
			*highest = cosine
		}
	}
	own, theirs := c.Message, other.Message
	if cosine >= similarEnough {
		l.similar = append(l.similar, similarity{other, cosine})
	}
	if own == theirs {
		raise(&l.own, true)
		return
	}
	if cosine >= similarEnough {
		l.echoes++
	}
	turns := theirs.turn.number - own.turn.number
	raise(&l.earlier, theirs.index < own.index)
	raise(&l.later, theirs.index > own.index)
	raise(&l.user, theirs.IsRequest())
	raise(&l.report, theirs.closesTurn)
	raise(&l.far, max(turns, -turns) >= farTurns)
}
