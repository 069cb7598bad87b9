package redact

import (
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"holdfast/core/text"
)

func isDigit(c byte) bool     { return c >= '0' && c <= '9' }
func isUpper(c byte) bool     { return c >= 'A' && c <= 'Z' }
func isLower(c byte) bool     { return c >= 'a' && c <= 'z' }
func isLetter(c byte) bool    { return isLower(c) || isUpper(c) }
func isBlank(c byte) bool     { return c == ' ' || c == '\t' }
func isQuote(c byte) bool     { return c == '"' || c == '\'' || c == '`' }
func isInLine(c byte) bool    { return c != '\n' }
func isNameByte(c byte) bool  { return text.IsWordByte(c) || c == '_' || c == '-' }
func isSeparator(c byte) bool { return strings.IndexByte("-_./:,'", c) >= 0 }
func isSymbol(c byte) bool {
	return c < utf8.RuneSelf && c != ' ' && !text.IsWordByte(c) && !isSeparator(c)
}

func hasDigit(s string) bool {
	return skip(s, 0, len(s), func(c byte) bool { return !isDigit(c) }) < len(s)
}

func isNumber(s string) bool     { return count(s, isDigit) == len(s) }
func hasBothCases(s string) bool { return count(s, isLower) > 0 && count(s, isUpper) > 0 }
func isPhrase(s string) bool     { return strings.Contains(s, " ") || isWide(s) }

func count(s string, matches func(byte) bool) (n int) {
	for i := range len(s) {
		if matches(s[i]) {
			n++
		}
	}
	return n
}

// isWide reports whether s has a character of three bytes or more, as those of most Asian scripts are.
func isWide(s string) bool { return count(s, func(c byte) bool { return c >= 0xE0 }) > 0 }

// byteAt returns s[at], or a newline outside s, since both ends of a text are also ends of lines.
func byteAt(s string, at int) byte {
	if at < 0 || at >= len(s) {
		return '\n'
	}
	return s[at]
}

// skip returns the place after at most limit bytes that match.
func skip(s string, at, limit int, matches func(byte) bool) int {
	end := min(len(s), at+limit)
	for at < end && matches(s[at]) {
		at++
	}
	return at
}

// skipBack is skip in the other direction.
func skipBack(s string, at, limit int, matches func(byte) bool) int {
	start := max(0, at-limit)
	for at > start && matches(s[at-1]) {
		at--
	}
	return at
}

// ahead returns at most limit bytes of s from that place.
func ahead(s string, at, limit int) string { return s[min(at, len(s)):min(at+limit, len(s))] }

// behind returns at most limit bytes of s before that place.
func behind(s string, at, limit int) string { return s[max(0, at-limit):at] }

func hasAnyPrefix(s string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(s, prefix) })
}

// lineMarks matches what a tool puts before a line: Read's line number, grep's file and line, or the sign of a diff.
const lineMarks = `(?: *\d+(?:[\t→:]|-\B| ?[|│]| [ +-]|\. )|\S*[./]\S*?(?::\d+:|-\d+-)|\S*\.[a-z]+[:-]\B)?` +
	`(?:[+-]|[<>] )?`

var leadingMarks = text.Pattern(`^` + lineMarks)

func skipLineMarks(s string, lineStart int) int {
	return lineStart + len(leadingMarks().FindString(ahead(s, lineStart, maxLeadBytes)))
}

// isWordBoundary reports whether a word starts or ends at that place, also inside camelCase and APIKey.
func isWordBoundary(s string, at int) bool {
	before, next := byteAt(s, at-1), byteAt(s, at)
	if !isLetter(before) || !isLetter(next) || followsEscape(s, at) {
		return true
	}
	return isUpper(next) && (isLower(before) || isLower(byteAt(s, at+1)))
}

// followsEscape reports a \n or a %3D, whose last letter does not belong to the word after it.
func followsEscape(s string, at int) bool {
	return byteAt(s, at-2) == '\\' && strings.IndexByte("nrt", s[at-1]) >= 0 || byteAt(s, at-3) == '%'
}

// containsWord tests each word of an identifier or a sentence.
func containsWord(s string, isWanted func(string) bool) bool {
	for start, end := 0, 1; end <= len(s); end++ {
		if isWordBoundary(s, end) {
			if isLetter(s[start]) && isWanted(s[start:end]) {
				return true
			}
			start = end
		}
	}
	return false
}

// wordSet returns a test for being one of the words in list, ignoring case.
func wordSet(list string) func(string) bool {
	words := sync.OnceValue(func() []string { return strings.Fields(list) })
	return func(word string) bool { return slices.Contains(words(), strings.ToLower(word)) }
}
