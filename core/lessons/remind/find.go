package remind

import (
	"slices"

	"holdfast/core/lessons"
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

	topic string // the path, if the file holds one lesson
	text  string // as in the file, but masked
	gist  string // for the user
	quote string // for the model
}

// IsIn reports whether the context holds the lesson.
func (m Match) IsIn(context Context) bool { return context.has(m.text) }

// MatchesAny reports whether trigger matches any lesson. It is quicker than Find, because it masks nothing.
func MatchesAny(sources []lessons.Source, trigger string) bool {
	return len(newIndex(sources, terms.Focused(shorten(trigger)), Context{}).search(trigger)) > 0
}

// Find returns the lessons that trigger calls for, the best first. The 🔴 lessons that the brief has given are left
// out of the larger lessons that hold them. All that a Match holds is masked.
func Find(sources []lessons.Source, trigger string, brief Context) []Match {
	// Only the masked lessons are compared, so the words that are reported as matched cannot be a secret.
	ix := newIndex(masked(sources), terms.Focused(shorten(trigger)), brief)
	var matches []Match
	for _, hit := range ix.search(trigger) {
		matches = append(matches, hit.match())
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
