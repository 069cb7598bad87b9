// Package text measures, cuts, cleans and searches text. It masks no secrets: that is the job of package redact.
// Start with Units for a length, Clip and Budget to fit text, and Clean to remove control characters.
package text

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/dustin/go-humanize"
)

// Ellipsis stands where text was cut.
const Ellipsis = "…"

// Units is the length of s as Claude Code counts it: in UTF-16 code units.
func Units(s string) int {
	n := 0
	for _, r := range s {
		n += utf16.RuneLen(r)
	}
	return n
}

// Tokens estimates what s costs a model: four ASCII characters, or one other, to a token.
func Tokens(s string) int {
	quarters := 0
	for _, r := range s {
		if r < utf8.RuneSelf {
			quarters++
		} else {
			quarters += 4
		}
	}
	return (quarters + 3) / 4
}

// Clip cuts s to at most limit units, at a space if one is near, and marks the cut.
func Clip(s string, limit int) string {
	const wordBytes = 20
	used, cut := 0, 0
	for i, r := range s {
		if used < limit {
			cut = i
		}
		used += utf16.RuneLen(r)
		if used <= limit {
			continue
		}
		if limit < 1 {
			return ""
		}
		if space := strings.LastIndexByte(s[:cut], ' '); space > cut/2 && cut-space < wordBytes {
			cut = space
		}
		return s[:cut] + Ellipsis
	}
	return s
}

// Budget is the room left for lines of text, in units.
type Budget int

// Cost is what the lines take, each with its newline.
func Cost(lines ...string) Budget {
	var cost Budget
	for _, line := range lines {
		cost += Budget(Units(line) + 1)
	}
	return cost
}

// Take spends the cost of the lines if they all fit, and reports whether they did.
func (b *Budget) Take(lines ...string) bool {
	cost := Cost(lines...)
	if cost > *b {
		return false
	}
	*b -= cost
	return true
}

// Number writes n with thousands separators.
func Number(n int) string { return humanize.Comma(int64(n)) }

// Round writes n as 950, 1.9k or 164k.
func Round(n int) string {
	switch {
	case n < 1000:
		return fmt.Sprint(n)
	case n < 9950:
		return fmt.Sprintf("%.1fk", float64(n)/1000)
	}
	return Number((n+500)/1000) + "k"
}

// Count writes n with its noun, in the plural where needed.
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Number(n) + " " + noun
}

// FairLimit is the greatest length to which texts of these lengths can be cut and all fit in room.
func FairLimit(lengths []int, room Budget) int {
	left := int(room)
	for i, length := range slices.Sorted(slices.Values(lengths)) {
		if each := left / (len(lengths) - i); length > each {
			return each
		}
		left -= length
	}
	return int(room)
}
