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
	for at := 0; at < len(prose); at++ {
		opener, closer := "<!--", "-->"
		switch {
		case prose[at] == '\\':
			at++
			continue
		case prose[at] == '`':
			opener = prose[at : len(prose)-len(strings.TrimLeft(prose[at:], "`"))]
			closer = opener
		case at > lastComment || !strings.HasPrefix(prose[at:], opener):
			continue
		}
		end := at + len(opener)
		if length := strings.Index(prose[end:], closer); length >= 0 {
			end += length + len(closer)
			found = append(found, span{at, end})
		}
		at = end - 1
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

// hideLiterals overwrites code spans with letters and comments with spaces, byte for byte.
func hideLiterals(prose string) string {
	hidden := []byte(prose)
	for _, literal := range literals(prose) {
		filler := byte(' ')
		if prose[literal.start] == '`' {
			filler = 'x'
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
	prose = hideLiterals(prose)
	standing := struckWords().ReplaceAllStringFunc(prose, func(s string) string { return strings.Repeat(" ", len(s)) })
	onlyStruckMarks := strings.Contains(prose, RedMark) && !strings.Contains(standing, RedMark)
	hasCorrection := strings.ContainsFunc(bracketedRemark().ReplaceAllString(standing, ""), unicode.IsLetter)
	if startsStruck().MatchString(prose) && (onlyStruckMarks || !hasCorrection) {
		return redMark().FindAllStringIndex(prose, -1), true
	}
	return redMark().FindAllStringIndex(standing, -1), false
}
