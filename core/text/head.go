package text

import (
	"strings"
	"unicode/utf8"
)

// Head returns at most limit bytes of s, and marks the cut. It leaves no part of a word, which could be the start
// of a secret that is no longer known as one.
func Head(s string, limit int) string {
	const longestWord = 256
	if len(s) <= limit {
		return s
	}
	cut := limit
	for at := limit; at > max(0, limit-longestWord); at-- {
		if s[at] <= ' ' || s[at] >= utf8.RuneSelf && utf8.RuneStart(s[at]) {
			cut = at
			break
		}
	}
	return strings.ToValidUTF8(s[:cut], "") + Ellipsis
}

// Excerpt is the start of a name or of masked text, cleaned and on one line, in at most limit characters.
func Excerpt(s string, limit int) string {
	const spareBytes = 256 // White space shrinks when it is folded.
	return Clip(CleanLine(Head(s, limit*utf8.UTFMax+spareBytes)), limit)
}
