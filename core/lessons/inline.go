package lessons

import (
	"iter"
	"strings"
	"unicode"

	"holdfast/core/text"
)

// A span is a run of bytes; its end is not included.
type span struct{ start, end int }

// literals yields the code spans and comments in prose, delimiters included.
func literals(prose string) iter.Seq[span] {
	return func(yield func(span) bool) {
		// Knowing where the last closer lies keeps unmatched openers from costing a search each.
		lastTicks, lastComment := map[int]int{}, strings.LastIndex(prose, "-->")
		for run := nextTicks(prose, 0); run.start != none; run = nextTicks(prose, run.end) {
			lastTicks[run.end-run.start] = run.start
		}
		for at := 0; at < len(prose); {
			end, closed := at+1, false
			switch {
			case prose[at] == '\\':
				end++
			case prose[at] == '`':
				end = nextTicks(prose, at).end
				width := end - at
				for open := lastTicks[width] > at; open; open = !closed {
					run := nextTicks(prose, end)
					end, closed = run.end, run.end-run.start == width
				}
			case at < lastComment && strings.HasPrefix(prose[at:], "<!--"):
				end, closed = at+strings.Index(prose[at:], "-->")+len("-->"), true
			}
			if closed && !yield(span{at, end}) {
				return
			}
			at = end
		}
	}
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
	if !strings.ContainsAny(prose, "`<") {
		return prose
	}
	hidden := []byte(prose)
	for literal := range literals(prose) {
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
	pieces := strings.Split(hideLiterals(prose), strike)
	at, begun := 0, false
	for i, piece := range pieces {
		inside := i%2 == 1 && i < len(pieces)-1
		if !begun && hasWords(piece) {
			begun, struck = true, inside
		}
		if inside {
			struckMarks = appendMarks(struckMarks, piece, at)
		} else {
			marks = appendMarks(marks, piece, at)
			standing.WriteString(piece)
		}
		at += len(piece) + len(strike)
	}
	struck = struck && (len(marks) == 0 && len(struckMarks) > 0 || !hasWords(aside().ReplaceAllString(standing.String(), "")))
	if struck && len(marks) == 0 {
		return struckMarks, true
	}
	return marks, struck
}

var aside = text.Pattern(`[(（][^()（）]*[)）]`)

func appendMarks(marks []int, piece string, at int) []int {
	for {
		before, rest, found := strings.Cut(piece, RedMark)
		if !found {
			return marks
		}
		marks = append(marks, at+len(before))
		piece, at = rest, at+len(before)+len(RedMark)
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
