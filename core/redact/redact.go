// Package redact masks secrets and disarms quoted text.
// Start with Safe for a terminal, and with Quote or Excerpt for a brief.
package redact

import (
	"strings"
	"unicode/utf8"

	"holdfast/core/text"
)

var wrapperTag = text.Pattern(`<(\s*/\s*` + compoundName + `\s*>|\s*/?\s*(?:` + hostFamily + `|` + roleName + `))`)

// The names of tags that Defang disarms.
const (
	// compoundName is for closing tags only. It covers wrappers that hosts have yet to add.
	compoundName = `[A-Za-z]+[-_:][\w:-]*`
	hostFamily   = `(?i:(?:system|persisted|task|teammate|local|command|bash|user)-|(?:function|tool)_(?:call|result|use|error)|antml:)`
	// roleName leaves the capitalised forms alone, which are types: Promise<User>.
	roleName = `(?:system|user|human|assistant|invoke|SYSTEM|USER|HUMAN|ASSISTANT)(?:[>\s]|$)`
)

// Safe is s as it may be shown or stored: cleaned, and with its secrets masked.
func Safe(s string) string { return Mask(text.Clean(s)) }

// Defang disarms the tags with which the host wraps text. Others, such as Vec<String>, stay.
func Defang(s string) string {
	if !strings.Contains(s, "<") {
		return s
	}
	return wrapperTag().ReplaceAllString(s, "‹$1")
}

// Quote is s as it may stand in a brief. On one line it cannot forge a heading or another item.
func Quote(s string) string { return Defang(text.OneLine(Safe(s))) }

// Excerpt quotes the start of s in at most limit units. It masks before it cuts.
func Excerpt(s string, limit int) string {
	return text.Clip(Quote(Head(s, limit*utf8.UTFMax+longestSecret)), limit)
}

// Lookahead is how many bytes past its limit Head needs to see.
const Lookahead = 256

// Head returns at most limit bytes of s, and marks the cut. It never cuts a secret so that Mask would miss the half that stays.
func Head(s string, limit int) string {
	if len(s) <= limit {
		return s
	}
	from := max(0, limit-longestSecret)
	for cut := limit; cut > from; cut-- {
		if s[cut] <= ' ' || s[cut] >= utf8.RuneSelf && utf8.RuneStart(s[cut]) {
			return s[:cut] + text.Ellipsis
		}
	}
	cut := limit // inside one long word, such as a URL or minified JSON
	for _, secret := range secrets(s[from:min(len(s), limit+Lookahead)]) {
		if from+secret.End >= limit {
			cut = min(cut, from+secret.Start)
		}
	}
	return strings.ToValidUTF8(s[:cut], "") + text.Ellipsis
}
