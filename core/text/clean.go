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

var (
	escapeSequence = Pattern("\x1b(?:\\[[0-?]*[ -/]*[@-~]|[\\]P_^][^\x07\x1b\n]*(?:\x07|\x1b\\\\))")
	wrapperTag     = Pattern(`<(\s*/\s*` + compoundName + `\s*>|\s*/?\s*(?:` + hostFamily + `|` + roleName + `))`)
)

// The names of tags that Defang disarms.
const (
	// compoundName is for closing tags only. It covers wrappers that hosts have yet to add.
	compoundName = `[A-Za-z]+[-_:][\w:-]*`
	hostFamily   = `(?i:(?:system|persisted|task|teammate|local|command|bash|user)-|(?:function|tool)_(?:call|result|use|error)|antml:)`
	// roleName leaves the capitalised forms alone, which are types: Promise<User>.
	roleName = `(?:system|user|human|assistant|invoke|SYSTEM|USER|HUMAN|ASSISTANT)(?:[>\s]|$)`
)

// Clean removes what could drive a terminal or hide text: escape sequences, controls other than
// newline and tab, zero-width spaces and direction overrides. Invalid UTF-8 becomes U+FFFD.
func Clean(s string) string {
	if strings.IndexByte(s, '\x1b') >= 0 {
		s = escapeSequence().ReplaceAllString(s, "")
	}
	return strings.Map(visible, strings.ReplaceAll(s, "\r\n", "\n"))
}

func visible(r rune) rune {
	switch {
	case r >= ' ' && r <= '~', r == '\n', r == '\t':
		return r
	case r == '\r', r == '\u0085', r == '\u2028', r == '\u2029':
		return '\n'
	case unicode.IsControl(r), r == '\uFEFF', r == '\u200B', r == '\u2060', r >= '\u202A' && r <= '\u202E', r >= '\u2066' && r <= '\u2069', r >= 0xE0000 && r <= 0xE007F:
		return -1
	}
	return r
}

// Safe is s as it may be shown or stored: cleaned, and with its secrets masked.
func Safe(s string) string { return Mask(Clean(s)) }

// Defang disarms the tags with which the host wraps text. Others, such as Vec<String>, stay.
func Defang(s string) string {
	if !strings.Contains(s, "<") {
		return s
	}
	return wrapperTag().ReplaceAllString(s, "‹$1")
}

// OneLine folds each run of white space into one space.
func OneLine(s string) string { return strings.Join(strings.Fields(s), " ") }

// CleanLine is s cleaned and on one line. It masks nothing, so it is for names and titles, not for what was said.
func CleanLine(s string) string { return OneLine(Clean(s)) }

// Quote is s as it may stand in a brief. On one line it cannot forge a heading or another item.
func Quote(s string) string { return Defang(OneLine(Safe(s))) }

// Excerpt quotes the start of s in at most limit units. It masks before it cuts.
func Excerpt(s string, limit int) string {
	return Clip(Quote(Head(s, limit*utf8.UTFMax+longestSecret)), limit)
}

// Gist is the same for two texts that differ only in case, spacing and marks. The point in 1.5 is no mark.
func Gist(s string) string {
	var gist strings.Builder
	gist.Grow(len(s))
	for i, r := range s {
		inNumber := i > 0 && i+1 < len(s) && s[i-1]-'0' <= 9 && s[i+1]-'0' <= 9
		if !unicode.IsSpace(r) && (inNumber || !strings.ContainsRune("`*.,!。、！…", r)) {
			gist.WriteRune(unicode.ToLower(r))
		}
	}
	return gist.String()
}
