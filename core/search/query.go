package search

import (
	"math/bits"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hbollon/go-edlib"

	"holdfast/core/search/terms"
)

// A query is the words to look for.
type query struct {
	words    []queryWord
	patterns []pattern // These are the same in every index. Each index adds its own near words.
	phrase   string    // This is the whole query, as squash returns it.
}

// A queryWord is a distinct token of the query.
type queryWord struct {
	term       term
	kind       terms.Kind
	folded     string // It is "" for a word that is only matched as it is.
	stem       string
	letters    uint32 // This is the stem's letterSet.
	allLetters uint32 // This is the folded word's.
	maxEdits   int
	unfinished bool
}

// Closeness is how a token of a message matches a word of the query.
type closeness uint8

const (
	same    closeness = iota // It has the same stem, perhaps written as one word where the other has two.
	typo                     // It is one or two edits away.
	related                  // One starts with the other, as "config" and "configuration".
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

func newQuery(text string, typing bool) *query {
	var tokenizer terms.Tokenizer
	tokens := slices.Clone(tokenizer.Tokens(text))
	onlyGrammar := !slices.ContainsFunc(tokens, func(t terms.Token) bool { return t.Kind != terms.Stop })
	q := &query{phrase: squash(text)}
	places := make([]int, len(tokens)) // Each token's place in q.words, or -1.
	for i, token := range tokens {
		written := text[token.Start:token.End]
		unfinished := typing && token.End == len(text)
		places[i] = slices.IndexFunc(q.words, func(w queryWord) bool { return w.term == term(token.Term) })
		isEnglishGrammar := token.Kind == terms.Stop && written[0] < utf8.RuneSelf
		if places[i] >= 0 || isEnglishGrammar && !onlyGrammar || len(q.words) == maxQueryWords {
			continue
		}
		places[i] = len(q.words)
		word := queryWord{term: term(token.Term), kind: token.Kind, unfinished: unfinished}
		if onlyGrammar {
			word.kind = terms.Word
		}
		if isWord(token, text) || unfinished && token.Kind == terms.Word {
			word.setSpelling(terms.Fold(written), &tokenizer)
		}
		q.words = append(q.words, word)
		q.patterns = append(q.patterns, pattern{first: word.term, word: uint8(places[i])})
		q.addSplits(places[i], &tokenizer)
	}
	for i := 1; i < len(tokens); i++ {
		q.addJoined(text, tokens[i-1:i+1], places[i-1:i+1], &tokenizer)
	}
	return q
}

func (w *queryWord) setSpelling(folded string, tokenizer *terms.Tokenizer) {
	const oneEditFrom, twoEditsFrom = 4, 8 // letters
	w.folded = folded
	w.stem = tokenizer.Stem(folded)
	w.letters = letterSet(w.stem)
	w.allLetters = letterSet(folded)
	switch length := utf8.RuneCountInString(folded); {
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

// addJoined lets "work tree" find "worktree".
func (q *query) addJoined(text string, pair []terms.Token, places []int, tokenizer *terms.Tokenizer) {
	if pair[0].Kind != terms.Word || pair[1].Kind != terms.Word || slices.Min(places) < 0 {
		return
	}
	joined := termOf(terms.Fold(text[pair[0].Start:pair[0].End]+text[pair[1].Start:pair[1].End]), tokenizer)
	for _, place := range places {
		q.patterns = append(q.patterns, pattern{first: joined, word: uint8(place)})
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
	// People rarely get the first letter wrong, so two edits that include it make another word.
	return distance <= 1 || distance <= edits && a[0] == b[0]
}
