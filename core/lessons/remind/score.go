package remind

import (
	"cmp"
	"math"
	"path"
	"slices"
	"strings"
	"unicode"

	"holdfast/core/lessons"
	"holdfast/core/text"
	"holdfast/core/text/terms"
)

// A comparison is what one lesson has in common with a query.
type comparison struct {
	*query
	*document
	// strength says how much the lesson makes of each term that both have.
	strength map[terms.Term]float64
	quoted   []terms.Term // of the lesson's code spans that the query repeats
	// filePenalty grows with the number of lessons.
	filePenalty float64

	best    float64 // the score of the passage
	passage []word  // the part of the query that matches best
}

// search returns the lessons that s calls for, the best first.
func (ix *index) search(s string) []*comparison {
	q := ix.newQuery(shorten(s))
	var hits []*comparison
	for i := range ix.documents {
		c := ix.compare(q, &ix.documents[i])
		if c.best > 0 && (c.namesTheFile() || c.quotesTheCommand()) {
			c.best += minScore
		}
		if c.best >= minScore && !c.missesTheSubject() && !c.mentionsInPassing() && !c.isFollowed() {
			hits = append(hits, c)
		}
	}
	slices.SortStableFunc(hits, func(a, b *comparison) int { return cmp.Compare(b.best, a.best) })
	count := 0
	for count < min(len(hits), maxMatches) && hits[count].best >= minShareOfBest*hits[0].best {
		count++
	}
	return hits[:count]
}

func (ix *index) compare(q *query, doc *document) *comparison {
	c := &comparison{query: q, document: doc, strength: map[terms.Term]float64{}}
	c.filePenalty = math.Pow(float64(min(ix.bm25.Documents, manyLessons)), manyLessonsPower)
	for term, count := range q.count(doc.Terms) {
		c.strength[term] = math.Pow(ix.bm25.Weight(count, doc.Length), bm25Power)
	}
	if len(c.strength) == 0 {
		return c
	}
	ix.addEmphasis(doc)
	for _, span := range doc.Code {
		if !slices.ContainsFunc(span, func(term terms.Term) bool { return !q.has(term) }) {
			c.quoted = append(c.quoted, span...)
		}
	}
	addBonus := func(list []terms.Term, bonus float64) {
		for term := range q.count(list) {
			c.strength[term] += bonus
		}
	}
	addBonus(c.quoted, codeBonus)
	addBonus(doc.Title, titleBonus)
	addBonus(doc.Opening, openingBonus)
	addBonus(doc.Above, aboveBonus)
	c.findPassage()
	return c
}

// namesTheFile reports whether the query is a file's path, and the lesson names that file. Lessons mention a name that
// many files have in passing, so such a name counts only if the lesson is about it.
func (c *comparison) namesTheFile() bool {
	names := func(ending string, usualWeight float64) bool {
		isDistinctive := func(w word) bool { return w.Start >= len(c.text)-len(ending) && w.general > usualWeight }
		return c.strength[nameTerm(ending)] > 0 && (slices.ContainsFunc(c.words, isDistinctive) || c.isAbout(ending))
	}
	if strings.ContainsFunc(c.text, unicode.IsSpace) {
		return false
	}
	file := newName(c.text)
	base, withFolder := path.Base(string(file)), lastTwo(string(file))
	// Its folder tells one "page.tsx" from the others, but most projects have a "src/main.ts".
	return file.isFile() && (names(base, commonWeight) || names(withFolder, everydayWeight))
}

// mentionsInPassing reports whether the query is a file's path, and the lesson only shares a usual name with it,
// or has the name only far down.
func (c *comparison) mentionsInPassing() bool {
	base := path.Base(c.text)
	if strings.ContainsFunc(c.text, unicode.IsSpace) || !newName(base).isFile() || c.strength[nameTerm(base)] == 0 {
		return false
	}
	if strings.Index(c.wording.Text, base) > subjectBytes && c.strength[nameTerm(lastTwo(c.text))] == 0 {
		return true
	}
	isDistinctive := func(w word) bool { return c.strength[w.Term] > 0 && w.general > commonWeight }
	return !c.namesTheFile() && !slices.ContainsFunc(c.words, isDistinctive)
}

// isAbout reports whether the lesson's title has the end of the query's path, after little else.
// "Never edit package.json" is about that file, but "Docker Compose reads .env" is not about every ".env".
// Nor is any lesson, if many of them name it.
func (c *comparison) isAbout(ending string) bool {
	title := c.titleText
	opensWithIt := strings.HasPrefix(strings.TrimLeft(title, "-*` "), ending)
	if file := c.source.File; file.Title != "" && len(file.Sections) > 1 && !opensWithIt {
		title = file.Title // One point of a long lesson does not give its subject.
	}
	before, _, found := strings.Cut(strings.ToLower(title), strings.ToLower(ending))
	if !found || c.lessonsWith[nameTerm(ending)] > MaxLessons {
		return false
	}
	// The query's tokenizer does not stem these words.
	plain := newIndex(nil, new(terms.Tokenizer), Context{})
	subjects := 0
	for _, token := range plain.tokens(before) {
		if plain.generalWeight(before, token) > everydayWeight {
			subjects++
		}
	}
	return subjects <= 1
}

// missesTheSubject reports whether the lesson's title names an identifier, and the query has only common words of it,
// or runs another command. A lesson on "reviewThreads" in "gh pr view" is not for every "gh pr view", nor for "gh api".
func (c *comparison) missesTheSubject() bool {
	spans := lessons.CodeSpans(c.titleText)
	at := slices.IndexFunc(spans, identifier().MatchString)
	if at < 0 {
		return false
	}
	if strings.Contains(c.text, spans[at]) {
		return slices.ContainsFunc(spans[:at], func(span string) bool {
			words := strings.Fields(span)
			return len(words) > 1 && strings.HasPrefix(c.text, words[0]+" ") &&
				!slices.Contains(strings.Fields(c.text), words[1])
		})
	}
	for _, w := range c.passage {
		if name, _ := c.bestName(&w); name != 0 && !strings.HasPrefix(c.text[withPrefix(c.text, w.Start):], "--") ||
			c.strength[w.Term] > 0 && w.general > commonWeight {
			return false
		}
	}
	return true
}

var identifier = text.Pattern(`^[a-z]+([A-Z][a-z]+|_[a-z]+)+$`)

// quotesTheCommand reports whether the whole query, such as "make generate", is a code span that only this lesson has.
// A command of everyday words, such as "npm test", is mentioned in passing too often to count.
func (c *comparison) quotesTheCommand() bool {
	for i, w := range c.words {
		isPaired := i == 0 || w.Kind == terms.Identifier || slices.Contains(c.quoted, w.pair)
		if !isPaired || !slices.Contains(c.quoted, w.Term) {
			return false
		}
	}
	isDistinctive := func(w word) bool { return w.general > everydayWeight && w.predictability == 0 }
	return slices.ContainsFunc(c.words[1:], isDistinctive)
}

// findPassage finds the part of the query that matches the lesson best.
func (c *comparison) findPassage() {
	try := func(words []word, penalty float64) {
		if score := c.score(words) / penalty; score > c.best {
			c.best = score
			c.passage = words
		}
	}

	// Windows overlap by half, so that no phrase is always split.
	total := len(c.words)
	size := min(total, windowWords)
	penalty := 1 + longTextPenalty*math.Log(max(1, float64(total)/windowWords))
	for start := 0; start < total-size; start += windowWords / 2 {
		try(c.words[start:start+size], penalty)
	}
	try(c.words[total-size:], penalty)

	// A quotation is no accident, so it counts in full however long the text around it is.
	for start := 0; start < total; {
		end := start + 1
		length := 1
		for ; end < total && c.continuesRun(c.words[end]); end++ {
			if !c.words[end].isInner {
				length++
			}
		}
		// The parts of one identifier are no quotation, unless the lesson opens with it.
		isPhrase := c.words[start].group != c.words[end-1].group || slices.Contains(c.Title, c.words[end-1].Term) ||
			c.words[start].Kind == terms.Pair
		if length >= minRun && isPhrase {
			try(c.words[start:end], 1)
		}
		start = end
	}
}

// continuesRun reports whether w follows the same word in the lesson. An identifier follows its own parts.
func (c *comparison) continuesRun(w word) bool { return c.strength[cmp.Or(w.pair, w.Term)] > 0 }

// score is the evidence in a passage. Each term counts once.
func (c *comparison) score(words []word) float64 {
	var counted []terms.Term
	once := func(term terms.Term, weight float64) float64 {
		if weight == 0 || c.strength[term] == 0 || slices.Contains(counted, term) {
			return 0
		}
		counted = append(counted, term)
		return weight
	}
	var total, strongestGroup, named, sum, largest float64
	for i := range words {
		w := &words[i]
		weight := once(w.Term, w.weight*c.strength[w.Term])
		// Several lessons may quote one command or error. But the words that paths share are the project's name.
		if weight > 0 && (w.isInPath || !slices.Contains(c.quoted, w.Term)) {
			weight *= 1 - w.predictability
		}
		pairWeight := 0.0
		if i > 0 {
			pairWeight = once(w.pair, w.pairWeight)
		}
		if name, nameWeight := c.bestName(w); nameWeight > 0 {
			named += once(name, nameWeight*c.strength[name])
		}

		// In each group, only the largest value counts in full.
		sum += weight + pairWeight
		largest = max(largest, weight, pairWeight)
		if i+1 == len(words) || words[i+1].group != w.group {
			group := largest + extraPartWeight*(sum-largest)
			total += group
			strongestGroup = max(strongestGroup, group)
			sum, largest = 0, 0
		}
	}
	// Words can match by accident in a large file, but an exact name cannot.
	return (total-loneGroupDiscount*strongestGroup)/c.filePenalty + named
}

// bestName returns, of the names that end in w and that the lesson has, the one that the fewest lessons have.
func (c *comparison) bestName(w *word) (best terms.Term, bestWeight float64) {
	for _, name := range w.names {
		if c.strength[name] == 0 {
			continue
		}
		if weight := w.nameWeight / math.Sqrt(float64(max(1, c.lessonsWith[name]))); weight > bestWeight {
			best, bestWeight = name, weight
		}
	}
	return best, bestWeight
}
