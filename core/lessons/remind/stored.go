package remind

import (
	"path"
	"strings"
	"unicode"

	"holdfast/core/lessons"
	"holdfast/core/text/terms"
)

// A StoredIndex is as much of an index as the score reads, in a form that can be cached. Most tool calls match no
// lesson, and with it the hook knows that without parsing a file. It holds only hashes, of masked text.
type StoredIndex struct {
	BM25      terms.BM25
	Listed    map[terms.Term]float64
	Documents []profile
}

// NewStoredIndex indexes the lessons of all sources.
func NewStoredIndex(sources []lessons.Source) StoredIndex {
	ix := newIndex(masked(sources), new(terms.Tokenizer), Context{})
	stored := StoredIndex{BM25: ix.bm25, Listed: ix.listed}
	for _, doc := range ix.documents {
		ix.addEmphasis(&doc)
		stored.Documents = append(stored.Documents, doc.profile)
	}
	return stored
}

// MayMatch is true whenever Find would return a match for trigger. It goes by the score alone, and leaves the rules
// that read a lesson's text to Find.
func (s StoredIndex) MayMatch(trigger string) bool {
	ix := &index{tokenizer: new(terms.Tokenizer), bm25: s.BM25, listed: s.Listed}
	ix.documents = make([]document, len(s.Documents))
	for i := range s.Documents {
		ix.documents[i].profile = s.Documents[i]
	}
	q := ix.newQuery(shorten(trigger))
	file := string(newName(trigger))
	named := q.lessonsWith[nameTerm(path.Base(file))] + q.lessonsWith[nameTerm(lastTwo(file))]
	if named > 0 && !strings.ContainsFunc(trigger, unicode.IsSpace) {
		return true
	}
	for i := range ix.documents {
		if c := ix.compare(q, &ix.documents[i]); c.best >= minScore || c.best > 0 && c.quotesTheCommand() {
			return true
		}
	}
	return false
}
