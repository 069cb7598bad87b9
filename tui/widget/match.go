package widget

import (
	"regexp"
	"strings"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"
)

// Wrapping can put a line break, an indent and a bar at the left edge between any two characters.
const (
	optionalWrap = `(?: *\n[ │▐╎░\x00]*)?`
	spaceOrWrap  = `(?:\s*\n[\s│▐╎░\x00]*|\s+)`
)

// A Matcher finds a phrase in lines as they are drawn, also where it is wrapped. It ignores case.
// A nil Matcher finds nothing.
type Matcher struct{ pattern *regexp.Regexp }

// NewMatcher returns nil for a phrase that is empty, or too long to compile.
func NewMatcher(phrase string) *Matcher {
	var words []string
	for word := range strings.FieldsSeq(phrase) {
		var letters []string
		for _, letter := range word {
			letters = append(letters, regexp.QuoteMeta(string(letter)))
		}
		words = append(words, strings.Join(letters, optionalWrap))
	}
	pattern, err := regexp.Compile("(?i)" + strings.Join(words, spaceOrWrap))
	if words == nil || err != nil {
		return nil
	}
	return &Matcher{pattern}
}

// FirstLine returns the index of the line on which the first match starts, or -1.
func (m *Matcher) FirstLine(lines []string) int {
	if m == nil {
		return -1
	}
	plain := ansi.Strip(strings.Join(lines, "\n"))
	match := m.pattern.FindStringIndex(plain)
	if match == nil {
		return -1
	}
	return strings.Count(plain[:match[0]], "\n")
}

// Highlight marks every match in styled lines. It changes the slice that it is given, and returns it.
func (t *Theme) Highlight(lines []string, m *Matcher) []string {
	if m == nil {
		return lines
	}
	plain := ansi.Strip(strings.Join(lines, "\n"))
	ranges := map[int][]lipgloss.Range{}
	for _, match := range m.pattern.FindAllStringIndex(plain, -1) {
		before := plain[:match[0]]
		line := strings.Count(before, "\n")
		column := ansi.StringWidth(before[strings.LastIndexByte(before, '\n')+1:])
		for part := range strings.SplitSeq(plain[match[0]:match[1]], "\n") {
			part = strings.TrimRight(part, " ")
			end := column + ansi.StringWidth(part)
			start := end - ansi.StringWidth(strings.TrimLeft(part, " │▐╎░"))
			ranges[line] = append(ranges[line], lipgloss.NewRange(start, end, t.Match))
			line++
			column = 0
		}
	}
	for line, marked := range ranges {
		lines[line] = lipgloss.StyleRanges(lines[line], marked...)
	}
	return lines
}
