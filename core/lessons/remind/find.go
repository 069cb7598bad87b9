package remind

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"

	"holdfast/core/lessons"
	"holdfast/core/text"
	"holdfast/core/text/terms"
)

// maxMatches bounds the lessons that one text can bring, however often it is repeated.
const maxMatches = 4

// A Match is a lesson that a text calls for.
type Match struct {
	lessons.Range
	Matched []string `json:"matched"` // the parts of the text that counted most
	InBrief bool     `json:"-"`       // given in full by the brief

	key   string // unchanged when the lesson moves in the file
	quote string
}

// MatchesAny reports whether trigger matches any lesson. It is quicker than Find, because it masks nothing.
func MatchesAny(file *lessons.File, trigger string) bool {
	trigger = shorten(trigger)
	return len(newIndex(file, terms.Focused(trigger), nil).search(trigger)) > 0
}

// Find returns the lessons that trigger calls for, the best first. given holds the lines that the brief has given.
// Those are left out of the larger lessons that hold them. All that a Match holds is masked.
func Find(file *lessons.File, trigger string, given []lessons.Range) []Match {
	if file == nil {
		return nil
	}
	trigger = shorten(trigger)
	// Only the masked lessons are compared, so the words that are reported as matched cannot be a secret.
	ix := newIndex(file.Masked(), terms.Focused(trigger), given)
	var matches []Match
	for _, hit := range ix.search(trigger) {
		entry := ix.documents[hit.document].entry
		matches = append(matches, Match{
			Range:   entry.Range,
			Matched: hit.phrases(trigger),
			InBrief: isGiven(entry, given),
			key:     fmt.Sprintf("%016x", xxhash.Sum64String(text.DedupKey(entry.Text))),
			quote:   withoutRule(file.Quote(entry, given...).String()),
		})
	}
	return matches
}

func isGiven(entry lessons.Lesson, given []lessons.Range) bool {
	return slices.ContainsFunc(given, func(r lessons.Range) bool { return r.Holds(entry.Start) })
}

// withoutRule removes the horizontal rule that many files put at the end of a lesson.
func withoutRule(quote string) string {
	return strings.TrimSuffix(quote, "\n\n"+lessons.QuoteIndent+"---")
}
