// Package terms turns text into the terms that holdfast compares, and scores a match with BM25.
// Search, recall, ranking, reminders and the check for duplicate lessons all use it. It does no I/O.
//
// Start with Tokenizer. Two spellings give the same Term when they differ only in case, accents, character width or
// English word ending. An identifier gives its parts and itself: "maxRetries" and "max_retries" both give
// "max", "retri" and "maxretri". Chinese, Japanese and Korean give each pair of neighbouring characters.
package terms

import (
	"slices"
	"strings"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"
	"github.com/cespare/xxhash/v2"
)

// A Term is the hash of a word's stem or of a pair of characters. It is the same in every run, so it can be stored.
type Term uint64

// Kind says how a token was made.
type Kind uint8

// The kinds of token.
const (
	Word       Kind = iota // a word, or a part of an identifier or path
	Pair                   // two neighbouring characters of a script such as Chinese
	Identifier             // a whole identifier; it follows its parts and overlaps them
	Character              // one Han character, or a Korean word's first syllable; it overlaps pairs
	Stop                   // a word or pair that is only grammar, such as "the" or "です"
)

// A Token is a term and the bytes of the text that it came from.
type Token struct {
	Term       Term
	Start, End int
	Kind       Kind
}

const (
	// MaxWordBytes is the longest word that is stemmed and remembered. Longer ones are hashes or encoded data.
	MaxWordBytes = 48
	// maxWords bounds a Tokenizer's memory. After that many distinct words it starts again.
	maxWords = 100_000
)

// A Tokenizer stems each distinct word once, so reuse it for many texts.
// Its zero value is ready to use. It must not be shared between goroutines.
type Tokenizer struct {
	words   map[string]wordTerm // by the word as it was written
	stemmer *snowballstem.Env
	focus   map[[2]byte]bool // how the words that are worth stemming start; nil means all
	tokens  []Token
}

type wordTerm struct {
	stem string
	term Term
	kind Kind
}

// Focused returns a Tokenizer for comparing texts with one query only. It is faster, because it does not stem
// the words that cannot match a word of the query.
func Focused(query string) *Tokenizer {
	t := new(Tokenizer)
	focus := map[[2]byte]bool{}
	for _, token := range t.Tokens(query) {
		word := regularForm(Fold(query[token.Start:token.End]))
		if len(word) >= 2 {
			focus[[2]byte{word[0], word[1]}] = true
		}
	}
	t.focus = focus
	return t
}

// Tokens returns every token of s in order. The result is valid until the next call on t.
func (t *Tokenizer) Tokens(s string) []Token {
	t.tokens = t.tokens[:0]
	for at := 0; at < len(s); {
		class, size := classAt(s, at)
		switch {
		case class == separator || class == underscore || class == mark:
			at += size
		case class >= han:
			at = t.addCharacters(s, at)
		default:
			at = t.addIdentifier(s, at)
		}
	}
	return t.tokens
}

// Append adds the terms of s to dst, in order and with repeats. It leaves out Stop and Character tokens.
func (t *Tokenizer) Append(dst []Term, s string) []Term {
	for _, token := range t.Tokens(s) {
		if token.Kind < Character {
			dst = append(dst, token.Term)
		}
	}
	return dst
}

// Set returns the terms that Append gives, sorted and without repeats.
func (t *Tokenizer) Set(s string) []Term {
	set := t.Append(nil, s)
	slices.Sort(set)
	return slices.Compact(set)
}

// Shared counts the terms that two results of Set have in common.
func Shared(a, b []Term) (count int) {
	for _, term := range a {
		if _, found := slices.BinarySearch(b, term); found {
			count++
		}
	}
	return count
}

// Stem returns the stem of a word that Fold has returned.
func (t *Tokenizer) Stem(folded string) string { return t.lookUp(folded).stem }

// addIdentifier adds the run of letters, digits and underscores at start, and returns where it ends.
func (t *Tokenizer) addIdentifier(s string, start int) int {
	parts, end := 0, start
	for at := start; ; {
		end = partEnd(s, at)
		t.addWord(s, at, end, Word)
		parts++
		for at = end; at < len(s) && s[at] == '_'; {
			at++
		}
		if class, _ := classAt(s, at); class < lower || class > digit {
			break
		}
	}
	if parts > 1 {
		t.addWord(s, start, end, Identifier)
	}
	return end
}

// partEnd finds the end of the word at start. A capital letter starts a new word, as in "parse|HTTP|Header".
func partEnd(s string, start int) int {
	previous, size := classAt(s, start)
	at := start + size
	for {
		class, size := classAt(s, at)
		switch {
		case class == mark:
			class = previous
		case class == upper && previous == lower:
			return at
		case class == upper && at > start+1 && startsWord(s, at+size):
			return at
		case class < lower || class > digit:
			return at + contraction(s, at)
		}
		previous = class
		at += size
	}
}

// startsWord reports whether small letters follow at that place. The plural "s" of "IDs" does not count.
func startsWord(s string, at int) bool {
	class, size := classAt(s, at)
	if class != lower {
		return false
	}
	next, _ := classAt(s, at+size)
	return s[at] != 's' || next == lower
}

// contraction returns the length of the "'t" of "don't" at that place, or 0.
func contraction(s string, at int) int {
	if at == len(s) || s[at-1]|0x20 != 'n' {
		return 0
	}
	for _, ending := range [...]string{"'t", "’t", "'T", "’T"} {
		if !strings.HasPrefix(s[at:], ending) {
			continue
		}
		if class, _ := classAt(s, at+len(ending)); class == separator {
			return len(ending)
		}
	}
	return 0
}

func (t *Tokenizer) addWord(s string, start, end int, kind Kind) {
	known := t.lookUp(s[start:end])
	t.tokens = append(t.tokens, Token{known.term, start, end, max(kind, known.kind)})
}

func (t *Tokenizer) lookUp(word string) wordTerm {
	if known, ok := t.words[word]; ok {
		return known
	}
	word = strings.Clone(word) // A part of the text would keep all of it in memory.
	folded := regularForm(Fold(word))
	if len(folded) > MaxWordBytes {
		return wordTerm{term: Term(xxhash.Sum64String(folded))}
	}
	if t.words == nil || len(t.words) >= maxWords {
		t.words = map[string]wordTerm{}
		t.stemmer = snowballstem.NewEnv("")
	}
	var known wordTerm
	if isStopWord(folded) {
		known.kind = Stop
	} else if len(folded) > 2 && (t.focus == nil || t.focus[[2]byte{folded[0], folded[1]}]) {
		t.stemmer.SetCurrent(folded)
		english.Stem(t.stemmer)
		folded = t.stemmer.Current()
	}
	known.stem = folded
	known.term = Term(xxhash.Sum64String(folded))
	t.words[word] = known
	return known
}

// addCharacters adds the run of Chinese, Japanese, Korean or Thai characters at start, and returns where it ends.
func (t *Tokenizer) addCharacters(s string, start int) int {
	var previous character
	for at := start; ; {
		c := characterAt(s, at)
		if c.class < han {
			return at
		}
		if at > start && (c.class == previous.class || c.class == hiragana && previous.class == han) {
			t.tokens = append(t.tokens, Token{pairTerm(previous.r, c.r), previous.start, c.end, pairKind(previous, c)})
		}
		if c.class == han || c.class == hangul && previous.class != hangul {
			t.tokens = append(t.tokens, Token{pairTerm(0, c.r), c.start, c.end, Character})
		}
		previous = c
		at = c.end
	}
}

// pairKind treats hiragana as grammar, except where it ends a verb or an adjective, as in "消え".
// A pair that ends in a Japanese or Korean particle is grammar too.
func pairKind(first, second character) Kind {
	const particles = "のはがをにでともへやかだな" + "을를은는에"
	mayBeParticle := second.class == hiragana || second.class == hangul
	if first.class == hiragana || mayBeParticle && strings.ContainsRune(particles, second.r) {
		return Stop
	}
	return Pair
}

func pairTerm(first, second rune) Term {
	const spread = 0x9E3779B97F4A7C15 // An odd factor keeps different pairs different.
	mixed := (uint64(first)<<32 | uint64(second)) * spread
	return Term((mixed ^ mixed>>32) * spread)
}
