// Package redact masks secrets, and disarms tags in quoted text.
//
// Start with Safe for a terminal or a stored file, Quote or Excerpt for a brief, and Shared for a committed file.
// Mask a whole message before you split or cut it, because a secret is often known only by the text around it.
//
// Find makes one pass for triggers: words for a secret, programs' names and keys' prefixes. Only the text close to a
// trigger is read further, by patterns that point to a value (rule.go). Most secrets have a name, a tie and a value:
//
//  1. names.go decides what kind of name a word such as "password" or API_KEY is.
//  2. ties.go lists the ways to give a name its value, and columns.go adds tables.
//  3. values.go grades the value, from ordinary text up to a random string.
//
// accept.go joins the three: the weaker the name and the tie, the more the value must look like a secret. If no value
// is tied to the name, near.go looks around it. Other secrets are known by their place (places.go), by their form
// (formats.go), or by what came before (answer.go, calls.go, session.go).
package redact

import (
	"slices"
	"strings"
	"unicode/utf8"

	"holdfast/core/text"
)

// Lookahead is how many bytes past its limit Head needs to see.
const Lookahead = 256

// Safe returns s as it may be shown or stored: without control sequences, and with its secrets masked.
func Safe(s string) string { return Mask(text.Clean(s)) }

// Quote returns s as it may stand in a brief. It is one line, so it cannot forge a heading or another item.
func Quote(s string) string { return Defang(text.OneLine(Safe(s))) }

// Excerpt quotes the start of s in at most limit characters. It masks before it cuts.
func Excerpt(s string, limit int) string {
	return text.Clip(Quote(Head(s, limit*utf8.UTFMax+maxValueBytes)), limit)
}

// Head returns at most limit bytes of s, and marks the cut. It does not mask, but it never cuts in a place that
// would hide a secret from Mask.
func Head(s string, limit int) string {
	if len(s) <= limit {
		return s
	}
	cut := limit
	for at := limit; at > max(0, limit-maxValueBytes); at-- {
		if s[at] <= ' ' || s[at] >= utf8.RuneSelf && utf8.RuneStart(s[at]) {
			cut = at
			break
		}
	}

	// The cut may split a secret, or remove the text that shows it to be one. Then it moves in front of that secret.
	from := max(0, cut-2*Lookahead)
	for _, secret := range slices.Backward(Find(s[from:min(len(s), limit+Lookahead)])) {
		if from+secret.Start >= cut {
			continue
		}
		if slices.Contains(Find(s[from:cut]+text.Ellipsis), secret) {
			break
		}
		cut = from + secret.Start
	}
	return strings.ToValidUTF8(s[:cut], "") + text.Ellipsis
}
