package remind

import (
	"slices"

	"holdfast/core/lessons"
	"holdfast/core/search/terms"
	"holdfast/core/text"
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
	const maxCues, maxTried, maxNameUnits = 8, 24, 80
	file = file.Masked()
	ix := newIndex(file, new(terms.Tokenizer), nil)
	at := slices.IndexFunc(ix.documents, func(doc document) bool { return doc.entry.Holds(line) })
	if lesson, _ := file.At(line); at < 0 || lesson.Retired {
		return Cues{}, false
	}
	entry := ix.documents[at].entry
	wording := file.Wording(entry)
	cues := Cues{Range: entry.Range}

	spans := lessons.CodeSpans(wording.Text)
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
