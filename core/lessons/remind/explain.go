package remind

import (
	"cmp"
	"slices"
	"strings"

	"holdfast/core/conversation/redact"
	"holdfast/core/lessons"
	"holdfast/core/text"
	"holdfast/core/text/terms"
)

// A phrase is a run of bytes in the query that a lesson has too, and how much it counted.
type phrase struct {
	start, end int
	weight     float64
}

// strongest joins the words that the lesson has into phrases, and returns up to limit of those, the strongest first.
// A phrase must have minShare of the weight of the first.
func (c *comparison) strongest(words []word, limit int, minShare float64, joins func(before, w word) bool) []string {
	const maxUnits = 50
	var phrases []phrase
	for i, w := range words {
		if c.strength[w.Term] == 0 {
			continue
		}
		if i == 0 || c.strength[words[i-1].Term] == 0 || !joins(words[i-1], w) {
			phrases = append(phrases, phrase{start: w.Start})
		}
		_, nameWeight := c.bestName(&w)
		last := &phrases[len(phrases)-1]
		*last = phrase{min(last.start, w.Start), w.End, last.weight + w.weight*c.strength[w.Term] + nameWeight}
	}
	slices.SortStableFunc(phrases, func(a, b phrase) int { return cmp.Compare(b.weight, a.weight) })
	var shown []string
	for _, p := range phrases {
		if len(shown) == limit || p.weight < minShare*phrases[0].weight {
			break
		}
		unquoted := strings.NewReplacer("`", "", `"`, "").Replace(c.text[withPrefix(c.text, p.start):p.end])
		if excerpt := redact.Excerpt(unquoted, maxUnits); !slices.Contains(shown, excerpt) {
			shown = append(shown, excerpt)
		}
	}
	return shown
}

// withPrefix moves start back over the dashes of a flag, or the dot or slash that starts a path.
func withPrefix(s string, start int) int {
	before := strings.TrimRight(s[:start], "-./")
	if before == "" || strings.HasSuffix(before, " ") {
		return len(before)
	}
	return start
}

// matched returns the parts of the query that counted most.
func (c *comparison) matched() []string {
	const maxPhrases, minShare = 4, 0.25
	return c.strongest(c.passage, maxPhrases, minShare, func(before, w word) bool {
		return c.continuesRun(w) || before.group == w.group
	})
}

// Cues say what would bring a lesson as a reminder. They are masked.
type Cues struct {
	lessons.Range // the lines that come together as one reminder
	// Names are the code spans in the lesson that each bring it alone.
	Names []string
	// Words are the words that count most. A text usually needs two or three of them.
	Words []string
}

// CuesAt returns the cues of the lesson that holds line. It reports false if that line never comes as a reminder:
// a retired lesson, or a heading that only names a category.
func CuesAt(sources []lessons.Source, path string, line int) (Cues, bool) {
	const maxCues, maxNameUnits = 8, 80
	ix := newIndex(masked(sources), new(terms.Tokenizer), Context{})
	at := slices.IndexFunc(ix.documents, func(doc document) bool {
		return doc.source.Path == path && doc.entry.Holds(line)
	})
	if at < 0 {
		return Cues{}, false
	}
	file := ix.documents[at].source.File
	if lesson, _ := file.At(line); lesson.Retired {
		return Cues{}, false
	}
	doc := &ix.documents[at]
	wording := file.Wording(doc.entry).Text
	own := ix.compare(ix.newQuery(shorten(wording)), doc)
	rare := slices.DeleteFunc(own.words, func(w word) bool { return w.Kind != terms.Pair && w.general <= commonWeight })
	// Overlapping pairs of characters are one word, and so is an identifier with its parts.
	touches := func(before, w word) bool { return w.Start <= before.End }
	cues := Cues{Range: doc.entry.Range, Words: own.strongest(rare, maxCues, 0, touches)}

	spans := lessons.CodeSpans(wording)
	for _, span := range spans[:min(len(spans), 2*maxCues)] { // Each costs a search of the whole file.
		rank := slices.IndexFunc(ix.search(span), func(hit *comparison) bool { return hit.document == doc })
		name := text.Clip(text.CleanLine(span), maxNameUnits)
		if rank >= 0 && rank < MaxLessons && len(cues.Names) < maxCues && !slices.Contains(cues.Names, name) {
			cues.Names = append(cues.Names, name)
		}
	}
	return cues, true
}
