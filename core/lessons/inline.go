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
	// Knowing where the last closer lies keeps unmatched openers from costing a search each.
	lastComment := strings.LastIndex(prose, "-->")
	lastTicks := map[int]int{}
	for run := nextTicks(prose, 0); run.start != none; run = nextTicks(prose, run.end) {
		lastTicks[run.end-run.start] = run.start
	}
	for at := 0; at < len(prose); {
		end := at + 1
		closed := false
		switch {
		case prose[at] == '\\':
			end++
		case prose[at] == '`':
			end = nextTicks(prose, at).end
			width := end - at
			for lastTicks[width] > at && !closed {
				run := nextTicks(prose, end)
				end = run.end
				closed = run.end-run.start == width
			}
		case at < lastComment && strings.HasPrefix(prose[at:], "<!--"):
			end = at + strings.Index(prose[at:], "-->") + len("-->")
			closed = true
		}
		if closed {
			found = append(found, span{at, end})
		}
		at = end
	}
	return found
}

func nextTicks(prose string, from int) span {
	start := strings.IndexByte(prose[from:], '`')
	if start < 0 {
		return span{none, none}
	}
	return span{from + start, len(prose) - len(strings.TrimLeft(prose[from+start:], "`"))}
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

// readMarks returns the offsets of the marks that count in prose, and whether it is struck through.
// Struck words with a correction after them are not: "~~use npm~~ use pnpm" still holds.
func readMarks(prose string) (marks []int, struck bool) {
	const strike = "~~"
	if !strings.Contains(prose, RedMark) && !strings.Contains(prose, strike) {
		return nil, false
	}
	var struckMarks []int
	var standing strings.Builder
	segments := strings.Split(hideLiterals(prose), strike)
	at := 0
	seenWords := false
	startsStruck := false
	for i, segment := range segments {
		inside := i%2 == 1 && i < len(segments)-1
		if !seenWords && hasWords(segment) {
			seenWords = true
			startsStruck = inside
		}
		if inside {
			struckMarks = appendMarks(struckMarks, segment, at)
		} else {
			marks = appendMarks(marks, segment, at)
			standing.WriteString(segment)
		}
		at += len(segment) + len(strike)
	}
	onlyStruckMarks := len(marks) == 0 && len(struckMarks) > 0
	hasCorrection := hasWords(bracketedRemark().ReplaceAllString(standing.String(), ""))
	struck = startsStruck && (onlyStruckMarks || !hasCorrection)
	if struck && len(marks) == 0 {
		return struckMarks, true
	}
	return marks, struck
}

// bracketedRemark matches a remark in brackets, such as "(fixed in v2)", which is not a correction.
var bracketedRemark = text.Pattern(`[(（][^()（）]*[)）]`)

func appendMarks(marks []int, segment string, at int) []int {
	for {
		before, rest, found := strings.Cut(segment, RedMark)
		if !found {
			return marks
		}
		marks = append(marks, at+len(before))
		segment = rest
		at += len(before) + len(RedMark)
	}
}

func hasWords(s string) bool { return strings.ContainsFunc(s, unicode.IsLetter) }

// isLabel reports whether prose only announces what follows: it ends in a colon, or is all bold.
func isLabel(prose string) bool {
	prose = strings.TrimSpace(withoutMarks(prose))
	bare := strings.TrimRight(prose, "*_ ")
	return strings.HasSuffix(bare, ":") || strings.HasSuffix(bare, "：") ||
		strings.HasPrefix(prose, "**") && strings.HasSuffix(prose, "**") && strings.Count(prose, "**") == 2
}
