package remind

import (
	"math"
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"holdfast/core/text/terms"
)

// groupBreaks are the characters that end a path or a dotted name.
const groupBreaks = " \t\r\n(),;\"'`="

// shorten keeps the start and the end of a long text, where a log has its first error and its summary.
func shorten(s string) string {
	const kept = 16 << 10
	if len(s) <= 2*kept {
		return s
	}
	return s[:kept] + "\n" + s[len(s)-kept:]
}

// A query is the text that is being matched. Each of its distinct terms has an id, which is an index into slices.
type query struct {
	words []word
	ids   map[terms.Term]int
	// postings holds, for each document, the ids that it has, with repeats.
	postings [][]int
	// file holds the names of a file, if the whole text is its path.
	file []fileKey
}

// A fileKey is one way for a lesson to name a file.
type fileKey struct {
	term terms.Term
	// isUsual marks a name that many files have. Lessons mention those in passing, so it counts only in a title.
	isUsual bool
}

// noID stands for no term. It is a valid index, at which no document has anything.
const noID = 0

// A word is one token of the query, with what it counts for if a lesson has it.
type word struct {
	terms.Token
	group  int // shared by the words of one path or dotted name
	id     int
	weight float64
	// predictability is 1 if the word before it, in the lessons, mostly goes on with this one.
	predictability float64
	isInPath       bool
	isUncommon     bool // not an everyday word
	// isInner marks the later pairs of characters in a word that is spelled by sound, as in katakana or Korean.
	isInner bool

	pairID     int // of the word together with the one before it
	pairWeight float64

	names []weightedName // set on the last word of a name
}

type weightedName struct {
	id     int
	weight float64
}

func (ix *index) newQuery(s string) *query {
	q := &query{ids: map[terms.Term]int{}}
	q.addWords(ix, s)
	q.addNames(s)
	q.addFile(s)
	for _, doc := range ix.documents {
		q.postings = append(q.postings, q.idsOf(doc.terms))
	}
	q.weigh(s, ix.bm25)
	return q
}

func (q *query) idFor(term terms.Term) int {
	if q.ids[term] == noID {
		q.ids[term] = len(q.ids) + 1
	}
	return q.ids[term]
}

// idsOf returns the ids of those terms that the query has.
func (q *query) idsOf(list []terms.Term) []int {
	var ids []int
	for _, term := range list {
		if id := q.ids[term]; id != noID {
			ids = append(ids, id)
		}
	}
	return ids
}

// addWords gives each word its general weight, which weigh adjusts later.
func (q *query) addWords(ix *index, s string) {
	var last word
	var previous terms.Term
	for _, token := range ix.tokens(s) {
		w := word{Token: token, group: last.group, id: q.idFor(token.Term), weight: ix.generalWeight(s, token)}
		w.isUncommon = w.weight > everydayWeight
		gap := s[min(last.End, token.Start):token.Start]
		first, _ := utf8.DecodeRuneInString(s[token.Start:])
		w.isInner = token.Kind == terms.Pair && token.Start < last.End && !unicode.Is(unicode.Han, first)
		isApart := token.Kind == terms.Pair || last.Kind == terms.Pair || strings.ContainsAny(gap, groupBreaks)
		if isApart && !w.isInner {
			w.group++
		}
		if token.Kind != terms.Identifier {
			w.pairID = q.idFor(pairTerm(previous, token.Term))
			previous = token.Term
		}
		q.words = append(q.words, w)
		last = w
	}
}

// addNames weighs a name by its rarest word, so that "schema.sql" counts for more than "README.md".
func (q *query) addNames(s string) {
	next := 0
	for start, end := range nameSpans(s) {
		rarest := 0.0
		for ; next < len(q.words) && q.words[next].Start < end; next++ {
			if q.words[next].Start >= start {
				rarest = max(rarest, q.words[next].weight)
			}
		}
		if rarest == 0 {
			continue // The name has no word that could be reported as matched.
		}
		last := &q.words[next-1]
		for _, key := range newName(s[start:end]).textKeys() {
			last.names = append(last.names, weightedName{q.idFor(nameTerm(key)), nameBonus * math.Sqrt(rarest)})
		}
	}
}

func (q *query) addFile(s string) {
	file := newName(s)
	if len(q.words) == 0 || !file.isFile() || strings.ContainsFunc(s, unicode.IsSpace) {
		return
	}
	key := func(ending string, usualWeight float64) fileKey {
		isDistinctive := func(w word) bool { return w.Start >= len(s)-len(ending) && w.weight > usualWeight }
		return fileKey{nameTerm(ending), !slices.ContainsFunc(q.words, isDistinctive)}
	}
	// Its folder tells one "page.tsx" from the others, but most projects have a "src/main.ts".
	q.file = []fileKey{key(path.Base(string(file)), commonWeight), key(lastTwo(string(file)), everydayWeight)}
}

// weigh lowers the weight of all that several lessons have, since it does not tell them apart.
func (q *query) weigh(s string, bm25 terms.BM25) {
	lessonsWith := q.documentFrequencies()
	rarity := func(id int) float64 { return bm25.IDF(max(1, lessonsWith[id])) / bm25.IDF(1) }
	previousID := noID
	previousWeight := 0.0
	for i := range q.words {
		w := &q.words[i]
		weight := w.weight * rarity(w.id)
		share := 1.0
		w.isInPath = i > 0 && q.words[i-1].isInPath && q.words[i-1].group == w.group
		if w.Kind != terms.Pair && isInLocation(s, w.Token) {
			share = locationWeight
			w.isInPath = true
		}
		w.weight = share * weight
		if together := lessonsWith[w.pairID]; together > 0 && !w.isInner {
			w.pairWeight = share * orderBonus * rarity(w.pairID) * (previousWeight + weight) / 2
			// If half of the lessons with "Azure" go on with "DevOps", that second word adds nothing.
			w.predictability = min(1, 2*float64(together-1)/float64(max(1, lessonsWith[previousID])))
		}
		for n, name := range w.names {
			w.names[n].weight /= math.Sqrt(float64(max(1, lessonsWith[name.id])))
		}
		if w.Kind != terms.Identifier {
			previousID = w.id
			previousWeight = weight
		}
	}
}

// documentFrequencies counts, for each id, the documents that have it.
func (q *query) documentFrequencies() []int {
	counts := make([]int, len(q.ids)+1)
	for _, ids := range q.postings {
		for _, id := range distinct(slices.Clone(ids)) {
			counts[id]++
		}
	}
	return counts
}

// isInLocation reports whether a token of s is in the name of a folder, or of a file with a line, as in "cart.go:41".
func isInLocation(s string, token terms.Token) bool {
	const longestPart, partBreaks = 255, groupBreaks + `/\:`
	isSlash := func(at int) bool { return at >= 0 && at < len(s) && (s[at] == '/' || s[at] == '\\') }
	first := max(0, token.Start-longestPart)
	start := first + strings.LastIndexAny(s[first:token.Start], partBreaks) + 1
	end := min(len(s), token.End+longestPart)
	if length := strings.IndexAny(s[token.End:end], partBreaks); length >= 0 {
		end = token.End + length
	}
	switch {
	case isSlash(end):
		return true
	case newName(s[start:end]).isFile():
		return end+1 < len(s) && (s[end] == ':' || s[end] == '(') && unicode.IsDigit(rune(s[end+1]))
	}
	return isSlash(start - 1)
}
