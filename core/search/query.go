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
	patterns []pattern // These are the same in every index. Each index adds its own near words.

	// These three forms of the whole query find the exact phrase.
	literal  string
	phrase   string // It is as squash returns it.
	sequence []byte // It is every token, as an index stores them.
}

// A queryWord is a distinct token of the query.
type queryWord struct {
	term       term
	kind       terms.Kind
	importance float64 // It is 1 for an ordinary word.
	folded     string  // It is "" for a word that is only matched as it is.
	stem       string
	letters    uint32 // This is the stem's letterSet.
	allLetters uint32 // This is the folded word's.
	maxEdits   int
	unfinished bool
	isFiller   bool

	// The token may span two words, or be only grammar, so it says little if the history never uses it.
	maySpanWords bool
}

// Closeness is how a token of a message matches a word of the query.
type closeness uint8

const (
	same    closeness = iota // It has the same stem, perhaps written as one word where the other has two.
	typo                     // It is one or two edits away.
	related                  // One starts with the other, as "config" and "configuration".
	synonym                  // They are in one group of synonyms.
	closenesses
)

// A pattern is a term, or two terms in a row, that stands for a word of the query.
type pattern struct {
	first, second term // The second is 0 for a single term.
	word          uint8
	closeness     closeness
}

// maxQueryWords keeps a pasted page from slowing the search. The words after it count only for the exact phrase.
const maxQueryWords = 128

// fillerShare is what a filler weighs beside another word.
const fillerShare = 0.35

func newQuery(text string, typing bool) *query {
	var tokenizer terms.Tokenizer
	tokens := slices.Clone(tokenizer.Tokens(text))
	q := &query{literal: strings.TrimSpace(text), phrase: squash(text)}
	onlyGrammar := !slices.ContainsFunc(tokens, func(t terms.Token) bool { return t.Kind != terms.Stop })
	for i, token := range tokens {
		q.sequence = le.AppendUint32(q.sequence, term(token.Term))
		isEnglishGrammar := token.Kind == terms.Stop && text[token.Start] < utf8.RuneSelf
		if isEnglishGrammar && !onlyGrammar || len(q.words) == maxQueryWords || q.placeOf(term(token.Term)) >= 0 {
			continue
		}
		word := newQueryWord(token, text)
		if isFiller(token, text) {
			word.importance *= fillerShare
			word.isFiller = true
		}
		word.unfinished = typing && token.End == len(text)
		if isWord(token) || word.unfinished && token.Kind == terms.Word {
			word.setSpelling(terms.Fold(text[token.Start:token.End]), &tokenizer)
		}
		q.patterns = append(q.patterns, pattern{first: word.term, word: uint8(len(q.words))})
		q.words = append(q.words, word)
		q.addSplits(len(q.words)-1, &tokenizer)
		q.addVersion(len(q.words)-1, text[token.Start:token.End], &tokenizer)
		if i > 0 {
			q.addJoined(text, tokens[i-1], token, &tokenizer)
		}
	}
	q.addSynonyms(&tokenizer)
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
	case token.Kind == terms.Pair && isKatakana: // These words are long, so they have many pairs.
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

// isFiller reports whether a token of the query is a filler word, or overlaps a filler phrase.
func isFiller(token terms.Token, query string) bool {
	written := query[token.Start:token.End]
	if slices.Contains(strings.Fields(fillerWords), strings.ToLower(written)) {
		return true
	}
	return slices.ContainsFunc(strings.Fields(fillerPhrases), func(phrase string) bool {
		reach := len(phrase) - 1
		return strings.Contains(query[max(0, token.Start-reach):min(len(query), token.End+reach)], phrase)
	})
}

// placeOf returns the place in words of the word with that term, or -1.
func (q *query) placeOf(t term) int {
	return slices.IndexFunc(q.words, func(w queryWord) bool { return w.term == t })
}

func (q *query) addSynonyms(tokenizer *terms.Tokenizer) {
	for line := range strings.Lines(synonyms) {
		group := tokenizer.Tokens(line)
		for _, word := range group {
			place := q.placeOf(term(word.Term))
			if place < 0 {
				continue
			}
			for _, other := range group {
				p := pattern{first: term(other.Term), word: uint8(place), closeness: synonym}
				q.patterns = addPattern(q.patterns, p)
			}
		}
	}
}

func (w *queryWord) setSpelling(folded string, tokenizer *terms.Tokenizer) {
	const oneEditFrom, twoEditsFrom = 4, 8 // letters
	w.folded = folded
	w.stem = tokenizer.Stem(folded)
	w.letters = letterSet(w.stem)
	w.allLetters = letterSet(folded)
	length := utf8.RuneCountInString(folded)
	switch {
	case strings.ContainsFunc(folded, unicode.IsDigit): // Another number is another thing.
	case length >= twoEditsFrom:
		w.maxEdits = 2
	case length >= oneEditFrom:
		w.maxEdits = 1
	}
}

// addSplits lets "mousewheel" find "mouse wheel".
func (q *query) addSplits(place int, tokenizer *terms.Tokenizer) {
	const shortestHalf = 2
	word := q.words[place]
	for at := range word.folded {
		if word.kind == terms.Word && at >= shortestHalf && at <= len(word.folded)-shortestHalf {
			first, second := termOf(word.folded[:at], tokenizer), termOf(word.folded[at:], tokenizer)
			q.patterns = append(q.patterns, pattern{first: first, second: second, word: uint8(place)})
		}
	}
}

// addVersion lets "1.2" find "v1.2". The other way round, "v1" would find every 1.
func (q *query) addVersion(place int, written string, tokenizer *terms.Tokenizer) {
	if strings.Trim(written, "0123456789") == "" {
		q.patterns = append(q.patterns, pattern{first: termOf("v"+written, tokenizer), word: uint8(place)})
	}
}

// addJoined lets "work tree" find "worktree".
func (q *query) addJoined(text string, first, second terms.Token, tokenizer *terms.Tokenizer) {
	if first.Kind != terms.Word || second.Kind != terms.Word {
		return
	}
	joined := termOf(terms.Fold(text[first.Start:first.End]+text[second.Start:second.End]), tokenizer)
	for _, token := range [...]terms.Token{first, second} {
		q.patterns = addPattern(q.patterns, pattern{first: joined, word: uint8(q.placeOf(term(token.Term)))})
	}
}

func termOf(folded string, tokenizer *terms.Tokenizer) term {
	tokens := tokenizer.Tokens(folded)
	if len(tokens) == 0 {
		return 0
	}
	return term(tokens[0].Term)
}

// mayBeNear is a quick test that every word passes for which near is true.
func (w *queryWord) mayBeNear(letters uint32) bool {
	missing := bits.OnesCount32(w.letters &^ letters)
	extra := bits.OnesCount32(letters &^ w.allLetters)
	return missing == 0 || extra == 0 || max(missing, extra) <= w.maxEdits
}

// near reports how another word or stem matches w, if it does.
func (w *queryWord) near(other string) (closeness, bool) {
	const shortestRoot = 4 // A shorter start is shared by chance, as "car" is by "card".
	switch {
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
	if edits == 0 {
		return false
	}
	longer := utf8.RuneCountInString(a) - utf8.RuneCountInString(b)
	differing := bits.OnesCount32(letterSet(a) ^ letterSet(b))
	if longer > edits || -longer > edits || differing > 2*edits {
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
