package remind

import (
	"math"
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

// A query is the text that is being matched.
type query struct {
	text  string
	words []word
	// lessonsWith counts, for each of the query's words, pairs and names, the lessons that have it.
	lessonsWith map[terms.Term]int
}

// A word is one token of the query, with what it counts for if a lesson has it.
type word struct {
	terms.Token
	group  int // shared by the words of one path or dotted name
	weight float64
	// predictability is 1 if the word before it, in the lessons, mostly goes on with this one.
	predictability float64
	isInPath       bool
	general        float64 // its weight in any lessons file
	// isInner marks the later pairs of characters in a word that is spelled by sound, as in katakana or Korean.
	isInner bool

	pair       terms.Term // the word together with the one before it
	pairWeight float64

	names      []terms.Term // set on the last word of a name
	nameWeight float64
}

func (ix *index) newQuery(s string) *query {
	q := &query{text: s, lessonsWith: map[terms.Term]int{}}
	q.addWords(ix)
	q.addNames()
	for _, doc := range ix.documents {
		for term := range q.count(doc.Terms) {
			q.lessonsWith[term]++
		}
	}
	q.weigh(ix.bm25)
	return q
}

// count says how often a list has each of the query's terms.
func (q *query) count(list []terms.Term) map[terms.Term]int {
	counts := map[terms.Term]int{}
	for _, term := range list {
		if q.has(term) {
			counts[term]++
		}
	}
	return counts
}

func (q *query) has(term terms.Term) bool {
	_, found := q.lessonsWith[term]
	return found
}

func (q *query) addWords(ix *index) {
	var last word
	var previous terms.Term
	for _, token := range ix.tokens(q.text) {
		w := word{Token: token, group: last.group, general: ix.generalWeight(q.text, token)}
		gap := q.text[min(last.End, token.Start):token.Start]
		first, _ := utf8.DecodeRuneInString(q.text[token.Start:])
		w.isInner = token.Kind == terms.Pair && token.Start < last.End && !unicode.Is(unicode.Han, first)
		isApart := token.Kind == terms.Pair || last.Kind == terms.Pair || strings.ContainsAny(gap, groupBreaks)
		if isApart && !w.isInner {
			w.group++
		}
		if token.Kind != terms.Identifier {
			w.pair = pairTerm(previous, token.Term)
			previous = token.Term
		}
		q.lessonsWith[w.Term] = 0
		q.lessonsWith[w.pair] = 0
		q.words = append(q.words, w)
		last = w
	}
}

// addNames weighs a name by its rarest word, so that "schema.sql" counts for more than "README.md".
func (q *query) addNames() {
	next := 0
	for start, end := range nameSpans(q.text) {
		rarest := 0.0
		for ; next < len(q.words) && q.words[next].Start < end; next++ {
			if q.words[next].Start >= start {
				rarest = max(rarest, q.words[next].general)
			}
		}
		if rarest == 0 {
			continue // The name has no word that could be reported as matched.
		}
		last := &q.words[next-1]
		last.nameWeight = nameBonus * math.Sqrt(rarest)
		for _, key := range newName(q.text[start:end]).textKeys() {
			last.names = append(last.names, nameTerm(key))
			q.lessonsWith[nameTerm(key)] = 0
		}
	}
}

// weigh lowers the weight of all that several lessons have, since it does not tell them apart.
func (q *query) weigh(bm25 terms.BM25) {
	rarity := func(term terms.Term) float64 { return bm25.IDF(max(1, q.lessonsWith[term])) / bm25.IDF(1) }
	var previous word
	for i := range q.words {
		w := &q.words[i]
		share := 1.0
		w.isInPath = i > 0 && q.words[i-1].isInPath && q.words[i-1].group == w.group
		if w.Kind != terms.Pair && isInLocation(q.text, w.Token) {
			share = locationWeight
			w.isInPath = true
		}
		w.weight = share * w.general * rarity(w.Term)
		if together := q.lessonsWith[w.pair]; together > 0 && !w.isInner {
			mean := (previous.general*rarity(previous.Term) + w.general*rarity(w.Term)) / 2
			w.pairWeight = share * orderBonus * rarity(w.pair) * mean
			// If half of the lessons with "Azure" go on with "DevOps", that second word adds nothing.
			w.predictability = min(1, 2*float64(together-1)/float64(max(1, q.lessonsWith[previous.Term])))
		}
		if w.Kind != terms.Identifier {
			previous = *w
		}
	}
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
