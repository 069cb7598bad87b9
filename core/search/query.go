package search

import (
	"math/bits"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hbollon/go-edlib"

	"holdfast/core/text/terms"
)

// A query is the words to look for.
type query struct {
	words    []queryWord
	patterns []pattern // each index adds its own near words

	// Three forms of the whole query find the exact phrase.
	literal  string
	phrase   string // as squash returns it
	sequence []byte // every token, as an index stores them
}

// A queryWord is a distinct token of the query.
type queryWord struct {
	term       term
	kind       terms.Kind
	importance float64 // 1 for an ordinary word
	folded     string  // "" for a word that is only matched as it is
	stem       string
	maxEdits   int
	unfinished bool

	// The token may span two words, or be only grammar, so it says little if the history never uses it.
	maySpanWords bool
}

// Closeness is how a token of a message matches a word of the query.
type closeness uint8

const (
	same    closeness = iota // the same stem
	typo                     // one or two edits away
	related                  // one starts with the other: "config", "configuration"
	closenesses
)

// A pattern is a term that stands for a word of the query.
type pattern struct {
	term      term
	word      uint8
	closeness closeness
}

// maxQueryWords keeps a pasted page from slowing the search. The words after it count only for the exact phrase.
const maxQueryWords = 128

func newQuery(text string, typing bool) *query {
	var tokenizer terms.Tokenizer
	tokens := slices.Clone(tokenizer.Tokens(text))
	q := &query{literal: strings.TrimSpace(text), phrase: squash(text)}
	onlyGrammar := !slices.ContainsFunc(tokens, func(t terms.Token) bool { return t.Kind != terms.Stop })
	for _, token := range tokens {
		q.sequence = le.AppendUint32(q.sequence, term(token.Term))
		written := text[token.Start:token.End]
		// A negation changes what a sentence means, but not what it is about.
		isNegation := len(tokens) > 1 && (strings.EqualFold(written, "not") || strings.EqualFold(written, "no"))
		isEnglishGrammar := isNegation || token.Kind == terms.Stop && written[0] < utf8.RuneSelf
		isRepeat := slices.ContainsFunc(q.words, func(w queryWord) bool { return w.term == term(token.Term) })
		if isEnglishGrammar && !onlyGrammar || isRepeat || len(q.words) == maxQueryWords {
			continue
		}
		word := newQueryWord(token, text)
		word.unfinished = typing && token.End == len(text)
		if isWord(token) || word.unfinished && token.Kind == terms.Word {
			word.setSpelling(terms.Fold(written), &tokenizer)
		}
		place := uint8(len(q.words))
		q.words = append(q.words, word)
		q.patterns = append(q.patterns, pattern{term: word.term, word: place})
		// "1.2" finds "v1.2". The other way round, "v1" would find every 1.
		if strings.Trim(written, "0123456789") == "" {
			version := tokenizer.Tokens("v" + written)[0]
			q.patterns = append(q.patterns, pattern{term: term(version.Term), word: place})
		}
	}
	return q
}

// newQueryWord makes a word of Chinese or Japanese, which gives several tokens, weigh about as much as an English one.
func newQueryWord(token terms.Token, text string) queryWord {
	word := queryWord{term: term(token.Term), kind: token.Kind}
	first, _ := utf8.DecodeRuneInString(text[token.Start:])
	isKatakana := unicode.Is(unicode.Katakana, first) || first == 'ー'
	switch {
	case token.Kind == terms.Word:
		word.importance = 1
	case token.Kind == terms.Character:
		word.importance = 0.35
	case token.Kind == terms.Pair && isKatakana: // long words, with many pairs
		word.importance = 0.3
	case token.Kind == terms.Stop:
		word.importance = 0.1
		word.maySpanWords = true
	default:
		word.importance = 0.5
		word.maySpanWords = true
	}
	return word
}

func (w *queryWord) setSpelling(folded string, tokenizer *terms.Tokenizer) {
	const oneEditFrom, twoEditsFrom = 4, 8 // letters
	w.folded = folded
	w.stem = tokenizer.Stem(folded)
	length := utf8.RuneCountInString(folded)
	switch {
	case strings.ContainsFunc(folded, unicode.IsDigit): // Another number is another thing.
	case length >= twoEditsFrom:
		w.maxEdits = 2
	case length >= oneEditFrom:
		w.maxEdits = 1
	}
}

// near returns a pattern, without its term, for each word of the query that another word or stem is near.
func (q *query) near(other string) (patterns []pattern) {
	for i := range q.words {
		if how, ok := q.words[i].near(other); ok {
			patterns = append(patterns, pattern{word: uint8(i), closeness: how})
		}
	}
	return patterns
}

// near reports how another word or stem matches w, if it does.
func (w *queryWord) near(other string) (closeness, bool) {
	const shortestRoot = 4 // A shorter start is shared by chance, as "car" is by "card".
	switch {
	case w.folded == "":
	case w.unfinished && strings.HasPrefix(other, w.folded):
		return typo, true
	case withinEdits(w.folded, other, w.maxEdits), withinEdits(w.stem, other, min(w.maxEdits, len(w.stem)/5, 1)):
		return typo, true
	case len(w.stem) >= shortestRoot && strings.HasPrefix(other, w.stem):
		return related, true
	case len(other) > shortestRoot && w.maxEdits > 0 && strings.HasPrefix(w.folded, other):
		return related, true
	}
	return 0, false
}

func withinEdits(a, b string, edits int) bool {
	longer := utf8.RuneCountInString(a) - utf8.RuneCountInString(b)
	if edits == 0 || longer > edits || -longer > edits || bits.OnesCount32(letterSet(a)^letterSet(b)) > 2*edits {
		return false
	}
	distance := edlib.OSADamerauLevenshteinDistance(a, b)
	if a[0] == b[0] {
		return distance <= edits
	}
	// People rarely get the first letter wrong: "winter" is another word than "linter".
	isReplaced := a[1:] == b[1:]
	return distance <= 1 && (!isReplaced || edits > 1)
}

// letterSet has a bit for each letter of the word. Words whose sets differ much are not worth comparing.
func letterSet(word string) (set uint32) {
	for _, r := range word {
		set |= 1 << (r % 32)
	}
	return set
}
