package remind

import (
	"cmp"
	"slices"
	"strings"

	"holdfast/core/lessons"
	"holdfast/core/text"
	"holdfast/core/text/terms"
)

const (
	maxCues      = 8
	maxTried     = 24 // Each name that is tried costs a search of the whole file.
	maxNameUnits = 80
)

// Cues say what would bring a lesson as a reminder. They are masked.
type Cues struct {
	lessons.Range // the lines that come together as one reminder
	// Names are the paths, commands, identifiers and messages in the lesson that each bring it alone.
	Names []string
	// Words are the words that count most. A text usually needs two or three of them.
	Words []string
}

// CuesAt returns the cues of the lesson that holds line. It reports false if that line never comes as a reminder:
// a retired lesson, or a heading that only names a category.
func CuesAt(file *lessons.File, line int) (Cues, bool) {
	file = file.Masked()
	ix := newIndex(file, new(terms.Tokenizer), nil)
	at := slices.IndexFunc(ix.documents, func(doc document) bool { return doc.entry.Holds(line) })
	if lesson, _ := file.At(line); at < 0 || lesson.Retired {
		return Cues{}, false
	}
	entry := ix.documents[at].entry
	wording := file.Wording(entry)
	cues := Cues{Range: entry.Range, Words: ix.strongestWords(at, shorten(wording.Text))}

	spans := lessons.CodeSpans(wording.Text)
	for start, end := range nameSpans(wording.Text) {
		span := strings.TrimRight(strings.TrimPrefix(wording.Text[start:end], "**"), ".*")
		isInCode := slices.ContainsFunc(spans, func(code string) bool { return strings.Contains(code, span) })
		if len(spans) < maxTried && !isInCode && newName(span).lessonKey() != "" {
			spans = append(spans, span)
		}
	}
	for _, span := range spans[:min(len(spans), maxTried)] {
		hits := ix.search(shorten(span))
		comes := slices.ContainsFunc(hits[:min(len(hits), MaxLessons)], func(h hit) bool { return h.document == at })
		name := text.Clip(text.CleanLine(span), maxNameUnits)
		if comes && len(cues.Names) < maxCues && !slices.Contains(cues.Names, name) {
			cues.Names = append(cues.Names, name)
		}
	}
	return cues, true
}

// strongestWords returns the words of a document's text s that count most for it.
func (ix *index) strongestWords(document int, s string) []string {
	sc := ix.newScorer(s)
	sc.load(document)
	var words []evidence
	for _, w := range sc.words {
		if w.Kind == terms.Identifier {
			continue
		}
		weight := 0.0
		if sc.countOnce(w.id) && ix.generalWeight(s, w.Token) >= unlistedWeight(w.Token) {
			weight = w.weight * sc.strength[w.id]
		}
		// Overlapping pairs of characters are one word.
		if last := len(words) - 1; last >= 0 && w.Start < words[last].end {
			words[last] = evidence{words[last].start, w.End, words[last].weight + weight}
		} else {
			words = append(words, evidence{w.Start, w.End, weight})
		}
	}
	words = slices.DeleteFunc(words, func(w evidence) bool { return w.weight == 0 })
	slices.SortStableFunc(words, func(a, b evidence) int { return cmp.Compare(b.weight, a.weight) })
	var strongest []string
	for _, w := range words[:min(len(words), maxCues)] {
		strongest = append(strongest, text.Clip(s[w.start:w.end], maxNameUnits))
	}
	return strongest
}
