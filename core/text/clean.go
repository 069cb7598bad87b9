package text

import (
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// BOM is the byte order mark that some editors put before UTF-8.
const BOM = "\uFEFF"

// Pattern compiles a regular expression on first use, which keeps it out of every run's start-up.
func Pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

var escapeSequence = Pattern("\x1b(?:\\[[0-?]*[ -/]*[@-~]|[\\]P_^][^\x07\x1b\n]*(?:\x07|\x1b\\\\))")

// Clean removes what could drive a terminal or hide text: escape sequences, controls other than
// newline and tab, zero-width spaces and direction overrides. Invalid UTF-8 becomes U+FFFD.
func Clean(s string) string {
	if isClean(s) {
		return s
	}
	if strings.IndexByte(s, '\x1b') >= 0 {
		s = escapeSequence().ReplaceAllString(s, "")
	}
	return strings.Map(visible, strings.ReplaceAll(s, "\r\n", "\n"))
}

// isClean spares nearly every text the slow path. All that a session says passes through it.
func isClean(s string) bool {
	for _, r := range s {
		isPlain := r >= ' ' && r <= '~'
		if !isPlain && (r == utf8.RuneError || visible(r) != r) {
			return false
		}
	}
	return true
}

func visible(r rune) rune {
	switch {
	case r >= ' ' && r <= '~', r == '\n', r == '\t':
		return r
	case r == '\r', r == '\u0085', r == '\u2028', r == '\u2029':
		return '\n'
	case unicode.IsControl(r), r == '\uFEFF', r == '\u200B', r == '\u2060':
		return -1
	case r >= '\u202A' && r <= '\u202E', r >= '\u2066' && r <= '\u2069': // direction overrides
		return -1
	case r >= 0xE0000 && r <= 0xE007F: // invisible tag characters
		return -1
	}
	return r
}

// OneLine folds each run of white space into one space.
func OneLine(s string) string {
	var line strings.Builder
	line.Grow(len(s))
	for field := range strings.FieldsSeq(s) {
		if line.Len() > 0 {
			line.WriteByte(' ')
		}
		line.WriteString(field)
	}
	return line.String()
}

// CleanLine is s cleaned and on one line. It masks nothing, so it is for names and titles, not for what was said.
func CleanLine(s string) string { return OneLine(Clean(s)) }

// DedupKey is the same for two texts that differ only in case, spacing and marks. The point in 1.5 is no mark.
func DedupKey(s string) string {
	var key strings.Builder
	key.Grow(len(s))
	for i, r := range s {
		switch r {
		case '`', '*', '.', ',', '!', '。', '、', '！', '…':
			if inNumber := i > 0 && i+1 < len(s) && s[i-1]-'0' <= 9 && s[i+1]-'0' <= 9; inNumber {
				key.WriteRune(r)
			}
		default:
			if !unicode.IsSpace(r) {
				key.WriteRune(unicode.ToLower(r))
			}
		}
	}
	return key.String()
}
