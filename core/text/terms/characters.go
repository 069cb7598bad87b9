package terms

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// A class is what a character does in a text. Words are made of lower to digit. From han on, characters are paired.
type class uint8

const (
	separator class = iota
	underscore
	mark  // belongs to the character before it
	lower // Letters without case count as small ones.
	upper
	digit
	han
	hiragana
	katakana
	hangul
	thai // Lao, Khmer and Burmese are also written without spaces.
)

// classAt returns the class and size of the character at that place. The end of s is a separator.
func classAt(s string, at int) (class, int) {
	if at >= len(s) {
		return separator, 0
	}
	switch c := s[at]; {
	case c-'a' < 26:
		return lower, 1
	case c-'A' < 26:
		return upper, 1
	case c-'0' < 10:
		return digit, 1
	case c == '_':
		return underscore, 1
	case c < utf8.RuneSelf:
		return separator, 1
	}
	r, size := utf8.DecodeRuneInString(s[at:])
	return classOf(r), size
}

// classOf tests the common ranges first, since the Unicode tables are slow to search.
func classOf(r rune) class {
	switch {
	case r >= '一' && r <= '鿿':
		return han
	case r >= 'ぁ' && r <= 'ゖ':
		return hiragana
	case r >= 'ァ' && r <= 'ヺ', r == 'ー', r >= 'ｦ' && r <= 'ﾝ':
		return katakana
	case r >= '가' && r <= '힣':
		return hangul
	case unicode.IsMark(r), r == 'ﾞ', r == 'ﾟ':
		return mark
	case unicode.IsDigit(r):
		return digit
	case !unicode.IsLetter(r):
		return separator
	case unicode.IsUpper(r):
		return upper
	case unicode.Is(unicode.Han, r):
		return han
	case unicode.Is(unicode.Hangul, r):
		return hangul
	case unicode.In(r, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar):
		return thai
	}
	return lower
}

// A character is one letter of a script that is read in pairs, with the marks that follow it.
type character struct {
	r          rune
	class      class
	start, end int
}

// characterAt gives the same rune for a half-width or decomposed character as for the usual one.
func characterAt(s string, at int) character {
	r, size := utf8.DecodeRuneInString(s[at:])
	c := character{r, classOf(r), at, at + size}
	if c.class < han {
		return c
	}
	for {
		next, nextSize := utf8.DecodeRuneInString(s[c.end:])
		vowelOrFinal := next >= 0x1160 && next <= 0x11ff // the rest of a decomposed Korean syllable
		if !vowelOrFinal && classOf(next) != mark {
			break
		}
		c.end += nextSize
	}
	const firstCompatibilityForm = 0xf900
	if c.end > at+size || r >= firstCompatibilityForm {
		c.r, _ = utf8.DecodeRuneInString(norm.NFKC.String(s[at:c.end]))
	}
	return c
}

// Fold returns a word without underscores and apostrophes, and without the differences of case, accent and width.
func Fold(word string) string {
	word = strings.ReplaceAll(strings.ReplaceAll(word, "_", ""), "'", "")
	if !strings.ContainsFunc(word, func(r rune) bool { return r >= utf8.RuneSelf }) {
		return strings.ToLower(word)
	}
	withoutAccent := func(r rune) rune {
		if r >= 0x300 && r <= 0x36f || r == '’' || unicode.Is(unicode.Variation_Selector, r) {
			return -1
		}
		return r
	}
	return norm.NFC.String(strings.Map(withoutAccent, norm.NFKD.String(cases.Fold().String(word))))
}
