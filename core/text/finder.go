package text

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Finder finds one literal text, ignoring case.
type Finder struct {
	literal string
	lower   func(string) string
}

// NewFinder prepares to find literal.
func NewFinder(literal string) Finder {
	lower := LowerASCII
	if strings.ContainsFunc(literal, func(r rune) bool { return r >= utf8.RuneSelf && unicode.SimpleFold(r) != r }) {
		lower = lowerInPlace
	}
	return Finder{lower(literal), lower}
}

// lowerInPlace leaves the few letters alone whose other case has another length, so that places stay the same.
func lowerInPlace(s string) string {
	lower := []byte(s)
	for at, r := range s {
		if folded := unicode.ToLower(unicode.ToUpper(r)); folded != r && utf8.RuneLen(folded) == utf8.RuneLen(r) {
			utf8.EncodeRune(lower[at:], folded)
		}
	}
	return string(lower)
}

// Index gives the bytes of the first match in s, or -1.
func (f Finder) Index(s string) (start, end int) {
	start = strings.Index(f.lower(s), f.literal)
	return start, start + len(f.literal)
}

// In reports whether s has a match.
func (f Finder) In(s string) bool { return strings.Contains(f.lower(s), f.literal) }
