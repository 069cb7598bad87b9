// Package redact masks secrets, and disarms tags in quoted text.
//
// Start with Safe for a terminal or a stored file, Quote or Excerpt for a brief, and Shared for a committed file.
// Mask a whole message before you split or cut it, because a secret is often known only by the text around it.
//
// Masking has three steps, and Find in mask.go runs them:
//
//  1. names.go finds a word for a secret, such as "password" or API_KEY, and decides what kind of name it is.
//  2. context.go decides how closely each value after the name is tied to it. tokens.go reads those values.
//  3. values.go grades the value, from ordinary text up to a random string.
//
// accept.go joins the steps: the weaker the name and the tie, the more the value must look like a secret.
// If no value is tied to the name, near.go looks for a word around it that has the form of a secret.
// phrases.go covers values of several words and other scripts. Other files cover secrets that are known by their
// position (columns.go, commands.go), by what came before (answer.go, calls.go, session.go) or by their own form
// (formats.go, shared.go).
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
