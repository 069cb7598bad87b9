package redact

import (
	"strings"
	"unicode/utf8"

	"holdfast/core/text"
)

// The text after a name is read as gaps and values in turn. A value is a word or a quoted string. A gap is the
// space, punctuation and Japanese or Chinese text between two values.

const (
	maxGapBytes   = 90
	maxValueBytes = 1000
	cdataStart    = "<![CDATA["
)

// A gap is described by the set of things that are in it.
type gap uint

const (
	hasSpace gap = 1 << iota
	hasNewline
	hasColon
	hasEquals
	hasComma
	hasPipe
	hasAngle    // The gap has a >, as at the end of an XML tag.
	hasParen    // The gap opens a parenthesis or a bracket.
	hasParticle // The gap starts with a Japanese or Chinese "is" or "to".
	hasText     // The gap has other Japanese or Chinese text.
	hasQuote    // The gap has a quote that opens no value.
	endsQuote   // That quote comes after a colon or an equals sign, so these are inside a string with the name.
)

func (g gap) has(any gap) bool { return g&any != 0 }

// A value is something that may be a secret.
type value struct {
	Span
	quote rune // the closing quote, or 0
	next  int  // after the quote or punctuation
}

// particles are the characters of は, を, 是, 改成, 设置为 and the like.
const particles = "はをがも是为為改成设設置定换換修重就了都还는은"

// closingQuote returns the quote that ends a string which r opens, or 0.
func closingQuote(r rune) rune {
	switch r {
	case '"', '\'', '`':
		return r
	case '“':
		return '”'
	case '‘':
		return '’'
	case '「':
		return '」'
	case '『':
		return '』'
	}
	return 0
}

// nextValue reads a gap and the value after it. The value is empty if there is none within reach.
func nextValue(s string, at int) (gap, value) {
	var g gap
	for limit := min(len(s), at+maxGapBytes); at < limit; {
		if g.has(hasColon|hasEquals) && strings.IndexByte("NLEbru@", s[at]) >= 0 && isQuote(byteAt(s, at+1)) {
			at++ // a prefix, as in N'text'
		}
		if text.IsWordByte(s[at]) {
			return g, bareValue(s, at)
		}
		r, size := utf8.DecodeRuneInString(s[at:])
		switch r {
		case ' ', '\t', '　', '\u00a0':
			g |= hasSpace
		case '\n':
			g |= hasNewline
			// A sign that touches the value is a part of it, unless the line before has the same sign.
			start := skipLineMarks(s, at+1)
			if start > at+2 || isBlank(byteAt(s, start)) || s[skipBack(s, at, maxRowBytes, isInLine)] == s[start-1] {
				size = start - at
				limit = min(len(s), limit+size-1)
			}
		case ':', '：', '→', '】':
			g |= hasColon
			if strings.HasPrefix(s[at:], ":-") && !strings.HasPrefix(s[at:], ":--") {
				size++ // the shell's ${PASSWORD:-default}.
			}
		case '=', '＝':
			g |= hasEquals
		case ',', '、', '，':
			g |= hasComma
		case '|', '│':
			g |= hasPipe
		case '>':
			g |= hasAngle
		case '(', '（':
			g |= hasParen
		case '\\':
			if byteAt(s, at+1) == 'n' {
				g |= hasNewline
				size++
			}
		case '\r', '*', ')', '）', ']', '」', '”':
		case '"', '\'', '`', '“', '‘', '「', '『':
			if strings.HasPrefix(s[at:], "```") {
				size = skip(s, at, maxNameBytes, func(c byte) bool { return c == '`' || isLower(c) }) - at
				break
			}
			// A quote right after the name closes the name.
			if g != 0 && g != hasQuote {
				if v, ok := quotedValue(s, at+size, closingQuote(r)); ok {
					return g, v
				}
			}
			if g.has(hasColon | hasEquals) {
				g |= endsQuote
			}
			g |= hasQuote
		default:
			switch {
			case strings.HasPrefix(s[at:], "->"), r == '-' && byteAt(s, at+1) == ' ' && !g.has(hasNewline):
				g |= hasColon
			case r == '-' && g.has(hasAngle|hasPipe) && byteAt(s, at+1) < ' ':
				// The dash ends the mark of a YAML block, >- or |-.
			case r == '-' && byteAt(s, at+1) == ' ':
				// The dash is a bullet.
			case strings.HasPrefix(s[at:], cdataStart):
				size = len(cdataStart)
			case r == '{' && byteAt(s, at+1) <= ' ':
				g |= hasParen
			case isValueByte(s[at]):
				return g, bareValue(s, at)
			case !g.has(hasText) && strings.ContainsRune(particles, r):
				g |= hasParticle
			default:
				g |= hasText
			}
		}
		at += size
	}
	return g, value{}
}

// quotedValue reads a string up to its closing quote, or up to the place where Head cut it.
func quotedValue(s string, start int, quote rune) (value, bool) {
	// In `"Password: " + x`, the quote ends a string.
	first, second := byteAt(s, start), byteAt(s, start+1)
	if first <= ' ' || strings.IndexByte(",);", first) >= 0 && (second <= ' ' || isQuote(second) || second == ')') {
		return value{}, false
	}
	escaped := byteAt(s, start-2) == '\\' // The string is inside another, as JSON is in a shell command.
	for i, r := range ahead(s, start, maxValueBytes) {
		end := start + i
		afterBackslash := s[end-1] == '\\'
		switch {
		case r == '\n':
			return value{}, false
		case r == quote && escaped && afterBackslash:
			return value{Span{start, end - 1}, quote, end + 1}, true
		case r == quote && !afterBackslash, s[end:] == text.Ellipsis:
			return value{Span{start, end}, quote, end + utf8.RuneLen(r)}, true
		}
	}
	return value{}, false
}

// isValueByte accepts printable ASCII and two-byte letters such as ä, but no Japanese or Chinese text.
func isValueByte(c byte) bool { return c > ' ' && c < 0xE0 }

// bareValue reads a value that has no quotes. It leaves out the punctuation after the value.
func bareValue(s string, start int) value {
	end := start
	for end < min(len(s), start+maxValueBytes) && isValueByte(s[end]) && (end == start || !endsBareValue(s, end)) {
		end++
	}
	for end < len(s) && !utf8.RuneStart(s[end]) && end-start < maxValueBytes+utf8.UTFMax {
		end++
	}
	next := max(end, start+1)
	if byteAt(s, end) == ';' || byteAt(s, end) == '&' {
		next++
	}
	if end-start > 2 && s[end-2:end] == "**" {
		end -= 2
	}
	for end > start+1 && isTrailingPunctuation(s[start:end], byteAt(s, start-1)) {
		end--
	}
	if s[end-1] == ':' || byteAt(s, end) == ':' || byteAt(s, end) == ',' {
		next = max(end, start+1) // part of the next gap
	}
	return value{Span: Span{start, end}, next: next}
}

func endsBareValue(s string, at int) bool {
	next := byteAt(s, at+1)
	switch s[at] {
	case '"', '`':
		return true
	case '\'':
		return !text.IsWordByte(next) || !text.IsWordByte(s[at-1])
	case '\\':
		return next == 'n' || next == 'r' || isQuote(next)
	case ']':
		return strings.HasPrefix(s[at:], "]]>")
	case '<':
		return next == '/'
	case '&', ';', ',':
		// Another field follows, as in a URL's query or a connection string.
		end := skip(s, at+1, maxNameBytes, func(c byte) bool { return isNameByte(c) || c == ' ' })
		return end > at+1 && byteAt(s, end) == '=' || next == '&'
	}
	return false
}

func isTrailingPunctuation(word string, before byte) bool {
	const nearby = 40
	last := word[len(word)-1]
	if i := strings.IndexByte(")]}", last); i >= 0 {
		return strings.IndexByte(behind(word, len(word), nearby), "([{"[i]) < 0
	}
	return strings.IndexByte(".,;:", last) >= 0 || last == before && (last == '|' || last == '*')
}
