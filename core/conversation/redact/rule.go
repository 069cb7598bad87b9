package redact

import (
	"regexp"
	"strings"

	"holdfast/core/text"
)

// A pattern is a regular expression that is compiled on first use.
type pattern = func() *regexp.Regexp

// anyOf matches a whole string that is one of the expressions.
func anyOf(expressions ...string) pattern {
	return text.Pattern(`^(?:` + strings.Join(expressions, "|") + `)$`)
}

// Limits on what is read around a trigger. They keep the time linear.
const (
	maxNameBytes  = 64
	maxLeadBytes  = 240 // from a trigger to its value
	maxRowBytes   = 400
	maxValueBytes = 1000
)

// A value is something that may be a secret.
type value struct {
	Span
	quoted bool // Quotes, tags or a cell show where it ends.
}

// locate returns the value that a pattern points to in a window of s. The pattern's group is the value. An empty
// group marks where the value starts, and leaves its end to readValue.
func locate(p pattern, s string, window Span) (v value, ok bool) {
	match := p().FindStringSubmatchIndex(s[max(0, window.Start):min(len(s), window.End)])
	for i := 2; i < len(match); i += 2 {
		if match[i] < 0 {
			continue
		}
		group := Span{max(0, window.Start) + match[i], max(0, window.Start) + match[i+1]}
		if group.End > group.Start {
			return value{group, true}, true
		}
		v = readValue(s, group.Start)
		return v, v.End > v.Start
	}
	return value{}, false
}

var (
	// quotedValue matches a string up to its closing quote, or up to where Head cut it. The string may be inside
	// another, as JSON is in a shell command, or have a prefix, as N'text' has.
	quotedValue = text.Pattern(`^[NLEbru@]?(?:\\"(.+?)\\"|"((?:\\.|[^"\n])+?)(?:"|…$)|'((?:\\.|[^'\n])+?)(?:'|…$)|` +
		`[\x60“‘「『]([^\x60\n]+?)(?:[\x60”」』]|’\B|…$))`)
	// betweenStrings matches the code after a quote that opens nothing, as in `"Password: " + x + "!"`.
	betweenStrings = text.Pattern(`^(?:\s|[,);](?:[\s"')]|$))`)
	// bareEnd matches what ends a value without a space: a quote, an escape, a tag, or the next field of a URL or a
	// connection string.
	bareEnd = text.Pattern(`["\x60]|'\B|\B'|\\[nr"']|\]\]>|</|&&|[&;,][\w -]+=`)
)

// readValue reads the quoted string or the word that starts at that place. A word has no Japanese or Chinese text.
func readValue(s string, at int) value {
	if strings.ContainsAny(ahead(s, at, len("「")), "\"'`“‘「『") {
		v, ok := locate(quotedValue, s, Span{at, at + maxValueBytes})
		if ok && !betweenStrings().MatchString(s[v.Start:v.End]) {
			return v
		}
	}
	at = skip(s, at, 1, isQuote) // a quote that is never closed
	word := s[at:skip(s, at, maxValueBytes, func(c byte) bool { return c > ' ' && c < 0xE0 })]
	if strings.ContainsAny(word, "\"'`\\]<&;,") {
		if end := bareEnd().FindStringIndex(ahead(s, at, len(word)+maxNameBytes/2)); end != nil {
			word = word[:min(len(word), end[0])]
		}
	}
	punctuation := ".,;:"
	if !strings.ContainsAny(word, "([{") {
		punctuation += ")]}"
	}
	word = strings.TrimSuffix(strings.TrimRight(word, punctuation), "**")
	return value{Span: Span{at, at + len(word)}}
}

// addIf adds a value that has the grade, and reports whether it did.
func (f *finder) addIf(v Span, need grade) bool {
	if !reaches(f.s[v.Start:v.End], need) {
		return false
	}
	if v.End-v.Start >= maxValueBytes {
		v.End = skip(f.s, v.End, len(f.s), func(c byte) bool { return isBase64Byte(c) || isNameByte(c) })
	}
	f.add(v)
	return true
}
