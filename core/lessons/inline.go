package lessons

import (
	"strings"
	"unicode"

	"holdfast/core/text"
)

// A span is a run of bytes; its end is not included.
type span struct{ start, end int }

// literals returns the code spans and comments in prose, delimiters included.
func literals(prose string) (found []span) {
	// Knowing where the last comment ends keeps unmatched openers from costing a search each.
	lastComment := strings.LastIndex(prose, "-->")
	ticksAt := func(at int) int { return len(prose[at:]) - len(strings.TrimLeft(prose[at:], "`")) }
	for at := 0; at < len(prose); {
		end := at + 1
		switch {
		case prose[at] == '\\':
			end++
		case prose[at] == '`':
			// Only a run of as many backticks closes the span.
			width := ticksAt(at)
			end = at + width
			for next := end; next < len(prose); next += max(1, ticksAt(next)) {
				if ticksAt(next) == width {
					end = next + width
					found = append(found, span{at, end})
					break
				}
			}
		case at < lastComment && strings.HasPrefix(prose[at:], "<!--"):
			end = at + strings.Index(prose[at:], "-->") + len("-->")
			found = append(found, span{at, end})
		}
		at = end
	}
	return found
}

// CodeSpans returns the texts that stand between backticks in prose.
func CodeSpans(prose string) []string {
	var spans []string
	for _, literal := range literals(prose) {
		if prose[literal.start] == '`' {
			spans = append(spans, strings.Trim(prose[literal.start:literal.end], "` "))
		}
	}
	return spans
}

// hideLiterals overwrites code spans with forCode and comments with spaces, byte for byte.
func hideLiterals(prose string, forCode byte) string {
	hidden := []byte(prose)
	for _, literal := range literals(prose) {
		filler := byte(' ')
		if prose[literal.start] == '`' {
			filler = forCode
		}
		for i := literal.start; i < literal.end; i++ {
			hidden[i] = filler
		}
	}
	return string(hidden)
}

var (
	redMark      = text.Pattern(RedMark)
	struckWords  = text.Pattern(`(?s)~~.*?~~`)
	startsStruck = text.Pattern(`^[^\pL~]*~~[^\pL~]*\pL(?s:.*)~~`)
	// A remark in brackets, such as "(fixed in v2)", is not a correction.
	bracketedRemark = text.Pattern(`[(（][^()（）]*[)）]`)
)

// readMarks returns the start and end of the marks that count in prose, and whether it is struck through.
// Struck words with a correction after them are not: "~~use npm~~ use pnpm" still holds.
func readMarks(prose string) (marks [][]int, struck bool) {
	if !strings.Contains(prose, RedMark) && !strings.Contains(prose, "~~") {
		return nil, false
	}
	prose = hideLiterals(prose, 'x')
	standing := struckWords().ReplaceAllStringFunc(prose, func(s string) string { return strings.Repeat(" ", len(s)) })
	onlyStruckMarks := strings.Contains(prose, RedMark) && !strings.Contains(standing, RedMark)
	hasCorrection := strings.ContainsFunc(bracketedRemark().ReplaceAllString(standing, ""), unicode.IsLetter)
	if startsStruck().MatchString(prose) && (onlyStruckMarks || !hasCorrection) {
		return redMark().FindAllStringIndex(prose, -1), true
	}
	return redMark().FindAllStringIndex(standing, -1), false
}
