package remind

import (
	"holdfast/core/lessons"
	"holdfast/core/search/terms"
)

// leadTerms is how many of its first terms stand for the title of a lesson that has no heading.
var leadTerms = 12

// An index holds the terms of a file's lessons.
type index struct {
	tokenizer *terms.Tokenizer
	bm25      terms.BM25
	documents []document
	frequency map[terms.Term]frequency
}

// A document is one entry of the lessons file. Its terms are in the order of the text.
type document struct {
	entry lessons.Lesson
	above []terms.Token
	title []terms.Token
	text  []terms.Token
	code  [][]terms.Token
}

func newIndex(file *lessons.File, tokenizer *terms.Tokenizer, given []lessons.Range) *index {
	ix := &index{tokenizer: tokenizer, frequency: frequencies(tokenizer)}
	total := 0
	for _, entry := range file.Entries() {
		omitted := given
		if isGiven(entry, given) {
			omitted = nil
		}
		wording := file.Wording(entry, omitted...)
		doc := document{entry: entry, title: ix.tokens(wording.Title), text: ix.tokens(wording.Text)}
		if wording.Title == "" {
			doc.title = doc.text[:min(leadTerms, len(doc.text))]
		}
		for _, holder := range wording.Above {
			doc.above = append(doc.above, ix.tokens(holder)...)
		}
		for _, span := range lessons.CodeSpans(wording.Text) {
			doc.code = append(doc.code, ix.tokens(span))
		}
		ix.documents = append(ix.documents, doc)
		total += len(doc.text)
	}
	ix.bm25 = terms.BM25{Documents: len(ix.documents), AverageLength: float64(total) / float64(max(1, len(ix.documents)))}
	return ix
}

// tokens returns the tokens of s that carry meaning.
func (ix *index) tokens(s string) []terms.Token {
	all := ix.tokenizer.Tokens(s)
	kept := make([]terms.Token, 0, len(all))
	for _, token := range all {
		if token.Kind < terms.Character {
			kept = append(kept, token)
		}
	}
	return kept
}
