package evidence

// This file ranks the passages of all sessions. What the user says again in other words, in another session, is the
// best sign of a rule, and it needs no knowledge of the language.

import (
	"cmp"
	"math"
	"slices"

	"holdfast/core/text"
	"holdfast/core/text/terms"
)

const (
	// mostCompared bounds the time. Each passage is compared with those that share one of its rarer terms.
	mostCompared = 3000
	mostSharing  = 150
	// Likeness is the cosine of two passages' terms, each weighted by how rare it is.
	related      = 0.2
	fullLikeness = 0.4
)

// A saying is a passage, with the places where the user said the same.
type saying struct {
	*Passage
	places []Place // the newest first
	terms  []terms.Term
	score  float64
	nearby []*saying // those that are related to it
}

func saidRows(passages []*Passage) (rows []row, unranked int) {
	sayings := distinct(passages)
	byScore := func(a, b *saying) int { return cmp.Or(cmp.Compare(b.score, a.score), cmp.Compare(b.Time, a.Time)) }
	slices.SortStableFunc(sayings, byScore)
	unranked = max(0, len(sayings)-mostCompared)
	sayings = sayings[:len(sayings)-unranked]
	addRecurrence(sayings)
	addSharedNames(sayings)
	slices.SortStableFunc(sayings, byScore)
	spread(sayings)
	slices.SortStableFunc(sayings, byScore)

	for _, s := range sayings {
		rows = append(rows, s.row())
	}
	return rows, unranked
}

// distinct joins the passages that have the same words.
func distinct(passages []*Passage) (sayings []*saying) {
	slices.SortStableFunc(passages, func(a, b *Passage) int { return cmp.Compare(b.Time, a.Time) })
	byText := map[string]*saying{}
	for _, p := range passages {
		key := text.DedupKey(p.Text)
		s := byText[key]
		if s == nil {
			s = &saying{Passage: p, score: p.Weight}
			byText[key] = s
			sayings = append(sayings, s)
		}
		s.places = append(s.places, p.Place)
		s.score = max(s.score, p.Weight)
	}
	return sayings
}

// addRecurrence raises the score of each saying by how like it the nearest sayings of other sessions are.
func addRecurrence(sayings []*saying) {
	var tokenizer terms.Tokenizer
	holders := map[terms.Term][]int{}
	for i, s := range sayings {
		s.terms = tokenizer.Set(link().ReplaceAllString(s.Text, ""))
		for _, term := range s.terms {
			holders[term] = append(holders[term], i)
		}
	}
	squaredRarity := func(term terms.Term) float64 {
		rarity := math.Log(1 + float64(len(sayings))/float64(len(holders[term])))
		return rarity * rarity
	}
	lengths := make([]float64, len(sayings))
	for i, s := range sayings {
		for _, term := range s.terms {
			lengths[i] += squaredRarity(term)
		}
		lengths[i] = math.Sqrt(lengths[i])
	}

	shared := make([]float64, len(sayings))
	sharedTerms := make([]int, len(sayings))
	for i, s := range sayings {
		var others []int
		for _, term := range s.terms {
			if len(holders[term]) > mostSharing {
				continue
			}
			weight := squaredRarity(term)
			for _, n := range holders[term] {
				if sharedTerms[n] == 0 {
					others = append(others, n)
				}
				shared[n] += weight
				sharedTerms[n]++
			}
		}
		nearest := map[string]float64{} // by session
		for _, place := range s.places[:min(len(s.places), mostSharing)] {
			nearest[place.Session] = 1
		}
		for _, n := range others {
			other, likeness := sayings[n], shared[n]/(lengths[i]*lengths[n])
			// One shared word is a coincidence.
			if n != i && likeness >= related && sharedTerms[n] > 1 {
				nearest[other.Session] = max(nearest[other.Session], likeness)
				s.nearby = append(s.nearby, other)
			}
			shared[n], sharedTerms[n] = 0, 0
		}
		delete(nearest, s.Session)
		s.score += recurrenceWeight(nearest, len(s.terms))
	}
}

// addSharedNames raises the sayings that give an address or the like which the user also gave in another session.
func addSharedNames(sayings []*saying) {
	firstSession, isShared := map[string]string{}, map[string]bool{}
	for _, s := range sayings {
		firstSession[s.Name] = cmp.Or(firstSession[s.Name], s.Session)
		isShared[s.Name] = isShared[s.Name] || firstSession[s.Name] != s.Session
	}
	for _, s := range sayings {
		if s.Name != "" && isShared[s.Name] {
			s.score += 1.2
		}
	}
}

// spread lowers a saying that has several better ones near it, so that one daily errand cannot fill the room.
func spread(bestFirst []*saying) {
	const enough = 4
	isBetter := map[*saying]bool{}
	for _, s := range bestFirst {
		better := 0
		for _, other := range s.nearby {
			if isBetter[other] {
				better++
			}
		}
		s.score -= min(0.3*float64(max(0, better-enough+1)), 1.5)
		isBetter[s] = true
	}
}

// link is left out, so that two links to the same site do not make their messages alike.
var link = text.Pattern(`https?://\S+`)

// recurrenceWeight counts the first other session most.
// An errand such as "commit and push" recurs too, but has few terms.
func recurrenceWeight(nearest map[string]float64, termCount int) float64 {
	const fullTerms = 8
	sessions := 0.0
	for _, likeness := range nearest {
		sessions += math.Round(min(likeness/fullLikeness, 1)*16) / 16 // exact, so the order of the sum does not matter
	}
	return 1.2 * math.Log2(1+min(sessions, 3)) * min(float64(termCount)/fullTerms, 1)
}

func (s *saying) row() row {
	const mostCited = 4
	line := "- " + s.date() + " " + s.String()
	if s.Context != "" {
		line += ", " + s.Context
	}
	line += ": " + s.Text
	if earlier := oneForEachSession(s.places)[1:]; len(earlier) > 0 {
		line += " [also in " + cite(earlier, mostCited) + "]"
	}
	return row{text: line, time: s.Time}
}
