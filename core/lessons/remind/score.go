package remind

import (
	"cmp"
	"math"
	"slices"

	"holdfast/core/text/terms"
)

// A hit is a document with its score, and the words of the query that gave it.
type hit struct {
	document int
	score    float64
	evidence []evidence
}

// search returns the documents that s calls for, the best first.
func (ix *index) search(s string) []hit {
	sc := ix.newScorer(s)
	var hits []hit
	for document := range ix.documents {
		sc.load(document)
		score, words := sc.bestPassage()
		if score > 0 && (sc.namesTheFile(document) || sc.quotesTheCommand()) {
			score += minScore
		}
		if score >= minScore {
			hits = append(hits, hit{document, score, sc.evidenceIn(words)})
		}
	}
	slices.SortStableFunc(hits, func(a, b hit) int { return cmp.Compare(b.score, a.score) })
	count := 0
	for count < min(len(hits), maxMatches) && hits[count].score >= minShareOfBest*hits[0].score {
		count++
	}
	return hits[:count]
}

// A scorer compares a query with one document at a time.
type scorer struct {
	*query
	index *index
	// filePenalty grows with the number of lessons.
	filePenalty float64
	// strength says, for each id, how much the document makes of it. It is 0 if the document lacks it.
	strength []float64
	// isQuoted marks the ids of the document's code spans that the query repeats.
	isQuoted []bool
	// A term counts once in a passage. countedIn holds, for each id, the last passage that counted it.
	countedIn []int
	passage   int
}

func (ix *index) newScorer(s string) *scorer {
	q := ix.newQuery(s)
	return &scorer{
		query:       q,
		index:       ix,
		filePenalty: math.Pow(float64(min(ix.bm25.Documents, manyLessons)), manyLessonsPower),
		strength:    make([]float64, len(q.ids)+1),
		isQuoted:    make([]bool, len(q.ids)+1),
		countedIn:   make([]int, len(q.ids)+1),
		passage:     1,
	}
}

// load makes a document the one to compare with.
func (sc *scorer) load(document int) {
	doc := sc.index.documents[document]
	clear(sc.strength)
	ids := sc.postings[document]
	for _, id := range ids {
		sc.strength[id]++
	}
	for _, id := range distinct(ids) {
		sc.strength[id] = math.Pow(sc.index.bm25.Weight(int(sc.strength[id]), doc.length), bm25Power)
	}
	var quoted []int
	for _, span := range doc.code {
		if ids := sc.idsOf(span); len(ids) == len(span) {
			quoted = append(quoted, ids...)
		}
	}
	clear(sc.isQuoted)
	for _, id := range quoted {
		sc.isQuoted[id] = true
	}
	sc.addBonus(quoted, codeBonus)
	sc.addBonus(sc.idsOf(doc.title), titleBonus)
	sc.addBonus(sc.idsOf(doc.opening), openingBonus)
	sc.addBonus(sc.idsOf(doc.above), aboveBonus)
}

func (sc *scorer) addBonus(ids []int, bonus float64) {
	for _, id := range distinct(ids) {
		sc.strength[id] += bonus
	}
}

// distinct reorders ids.
func distinct(ids []int) []int {
	slices.Sort(ids)
	return slices.Compact(ids)
}

// namesTheFile reports whether the query is a file's path, and the loaded document names that file. Such a lesson
// always matches.
func (sc *scorer) namesTheFile(document int) bool {
	return slices.ContainsFunc(sc.file, func(key fileKey) bool {
		if key.isUsual {
			return slices.Contains(sc.index.documents[document].title, key.term)
		}
		return sc.strength[sc.ids[key.term]] > 0
	})
}

// quotesTheCommand reports whether the whole query, such as "make generate", is a code span that only the loaded
// document has. A command of everyday words, such as "npm test", is mentioned in passing too often to count.
func (sc *scorer) quotesTheCommand() bool {
	for i, w := range sc.words {
		if !sc.isQuoted[w.id] || i > 0 && w.Kind != terms.Identifier && !sc.isQuoted[w.pairID] {
			return false
		}
	}
	isDistinctive := func(w word) bool { return w.isUncommon && w.predictability == 0 }
	return len(sc.words) > 1 && slices.ContainsFunc(sc.words[1:], isDistinctive)
}

// bestPassage returns the part of the query that matches the document best, and its score.
func (sc *scorer) bestPassage() (best float64, bestWords []word) {
	try := func(words []word, penalty float64) {
		if score := sc.score(words) / penalty; score > best {
			best = score
			bestWords = words
		}
	}

	// Windows overlap by half, so that no phrase is always split.
	total := len(sc.words)
	size := min(total, windowWords)
	penalty := 1 + longTextPenalty*math.Log(max(1, float64(total)/windowWords))
	for start := 0; start < total-size; start += windowWords / 2 {
		try(sc.words[start:start+size], penalty)
	}
	try(sc.words[total-size:], penalty)

	// A quotation is no accident, so it counts in full however long the text around it is.
	for start := 0; start < total; {
		end := start + 1
		length := 1
		for ; end < total && sc.continuesRun(sc.words[end]); end++ {
			if !sc.words[end].isInner {
				length++
			}
		}
		if length >= minRun {
			try(sc.words[start:end], 1)
		}
		start = end
	}
	return best, bestWords
}

// continuesRun reports whether w follows the same word in the document. An identifier follows its own parts.
func (sc *scorer) continuesRun(w word) bool {
	if w.Kind == terms.Identifier {
		return sc.strength[w.id] > 0
	}
	return sc.strength[w.pairID] > 0
}

// score is the evidence in a passage.
func (sc *scorer) score(words []word) float64 {
	sc.passage++
	var found groupedSum
	named := 0.0
	for i := range words {
		w := &words[i]
		if sc.countOnce(w.id) {
			weight := w.weight
			// Several lessons may quote one command or error. But the words that paths share are the project's name.
			if !sc.isQuoted[w.id] || w.isInPath {
				weight *= 1 - w.predictability
			}
			found.add(w.group, weight*sc.strength[w.id])
		}
		if i > 0 && sc.strength[w.pairID] > 0 && sc.countOnce(w.pairID) {
			found.add(w.group, w.pairWeight)
		}
		if name := sc.bestName(w); name.id != noID && sc.countOnce(name.id) {
			named += name.weight * sc.strength[name.id]
		}
	}
	// Words can match by accident in a large file, but an exact name cannot.
	return (found.total()-loneGroupDiscount*found.largestGroup())/sc.filePenalty + named
}

func (sc *scorer) countOnce(id int) bool {
	isFirst := sc.countedIn[id] != sc.passage
	sc.countedIn[id] = sc.passage
	return isFirst
}

func (sc *scorer) bestName(w *word) weightedName {
	var best weightedName
	for _, name := range w.names {
		if sc.strength[name.id] > 0 && name.weight > best.weight {
			best = name
		}
	}
	return best
}

// A groupedSum adds values that come group by group. In each group, only the largest value counts in full.
type groupedSum struct {
	earlierTotal, earlierLargest float64 // of the groups before the current one

	group        int
	sum, largest float64
}

func (g *groupedSum) add(group int, value float64) {
	if group != g.group {
		*g = groupedSum{earlierTotal: g.total(), earlierLargest: g.largestGroup(), group: group}
	}
	g.sum += value
	g.largest = max(g.largest, value)
}

func (g *groupedSum) current() float64      { return g.largest + extraPartWeight*(g.sum-g.largest) }
func (g *groupedSum) total() float64        { return g.earlierTotal + g.current() }
func (g *groupedSum) largestGroup() float64 { return max(g.earlierLargest, g.current()) }
