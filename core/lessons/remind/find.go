package remind

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"

	"holdfast/core/brief"
	"holdfast/core/lessons"
	"holdfast/core/text"
	"holdfast/core/text/terms"
)

// maxMatches bounds the lessons that one text can bring, however often it is repeated.
const maxMatches = 4

// A Match is a lesson that a text calls for.
type Match struct {
	lessons.Range
	Path    string         `json:"path"`
	Origin  lessons.Origin `json:"origin"`
	Matched []string       `json:"matched"` // the parts of the text that counted most
	InBrief bool           `json:"-"`       // given in full by the brief

	key   string // unchanged when the lesson moves in the file
	quote string
}

// MatchesAny reports whether trigger matches any lesson. It is quicker than Find, because it masks nothing.
func MatchesAny(sources []lessons.Source, trigger string) bool {
	return len(newIndex(sources, terms.Focused(shorten(trigger)), nil).search(trigger)) > 0
}

// Find returns the lessons that trigger calls for, the best first. given holds the lines that the brief has given.
// Those are left out of the larger lessons that hold them. All that a Match holds is masked.
func Find(sources []lessons.Source, trigger string, given brief.Given) []Match {
	// Only the masked lessons are compared, so the words that are reported as matched cannot be a secret.
	ix := newIndex(masked(sources), terms.Focused(shorten(trigger)), given)
	var matches []Match
	for _, hit := range ix.search(trigger) {
		entry, source := hit.entry, hit.source
		omitted := given[source.Path]
		// Many files put a horizontal rule at the end of a lesson.
		quote := strings.TrimSuffix(source.File.Quote(entry, omitted...).String(), "\n\n"+lessons.QuoteIndent+"---")
		matches = append(matches, Match{
			Range:   entry.Range,
			Path:    source.Path,
			Origin:  source.Origin,
			Matched: hit.matched(),
			InBrief: isGiven(entry, omitted),
			key:     fmt.Sprintf("%016x", xxhash.Sum64String(text.DedupKey(entry.Text))),
			quote:   quote,
		})
	}
	return matches
}

func masked(sources []lessons.Source) []lessons.Source {
	sources = slices.Clone(sources)
	for i, source := range sources {
		if source.File != nil {
			sources[i].File = source.File.Masked()
		}
	}
	return sources
}

func isGiven(entry lessons.Lesson, given []lessons.Range) bool {
	return slices.ContainsFunc(given, func(r lessons.Range) bool { return r.Holds(entry.Start) })
}
