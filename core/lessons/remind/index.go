package remind

import (
	"cmp"
	"slices"
	"strings"

	"holdfast/core/lessons"
	"holdfast/core/text"
	"holdfast/core/text/terms"
)

// An index holds the terms of the lessons of all sources.
type index struct {
	tokenizer *terms.Tokenizer
	bm25      terms.BM25
	documents []document
	listed    map[terms.Term]float64 // the weights of the common words
}

// A document is one entry of a lessons file.
type document struct {
	profile
	source        *lessons.Source
	entry         lessons.Lesson
	omitted       []lessons.Range // the 🔴 lessons in it that the brief has given
	wording       lessons.Wording
	titleText     string
	opensWithName bool
}

// A profile is what the score reads of a document.
type profile struct {
	Length  int            // in words
	Terms   []terms.Term   // its words, then pairs of neighbouring words, then names
	Title   []terms.Term   // the words and names of its heading, or else of its start
	Opening []terms.Term   // the first words after its heading
	Above   []terms.Term   // the words of the headings and items that hold it
	Code    [][]terms.Term // the words and pairs of each code span
}

// newIndex leaves the 🔴 lessons that the brief has given out of the larger lessons that hold them.
func newIndex(sources []lessons.Source, tokenizer *terms.Tokenizer, brief Context) *index {
	ix := &index{tokenizer: tokenizer, listed: listedWords(tokenizer)}
	for _, source := range sources {
		if source.File == nil {
			continue
		}
		var given []lessons.Range
		for _, lesson := range source.File.Lessons {
			if lesson.Red && brief.has(lesson.Own) {
				given = append(given, lesson.Range)
			}
		}
		for n, entry := range source.File.Entries() {
			var omitted []lessons.Range
			if !slices.Contains(given, entry.Range) {
				omitted = given
			}
			wording := source.File.Wording(entry, omitted...)
			if isWish(wording) {
				continue
			}
			if n == 0 {
				wording.Text += source.File.Summary() // The front matter may be all that names the symptom.
			}
			doc := ix.newDocument(entry, wording)
			doc.source, doc.omitted = &source, omitted
			ix.documents = append(ix.documents, doc)
		}
	}
	ix.documents = withoutPointers(ix.documents)
	totalLength := 0
	for _, doc := range ix.documents {
		totalLength += doc.Length
	}
	ix.bm25.Documents = max(len(ix.documents), fewLessons)
	ix.bm25.AverageLength = float64(totalLength) / float64(max(1, len(ix.documents)))
	return ix
}

func (ix *index) newDocument(entry lessons.Lesson, wording lessons.Wording) document {
	doc := document{entry: entry, wording: wording}
	opening := strings.TrimLeft(wording.Text, "-*+|`[ 0123456789")
	opening = strings.TrimLeft(strings.TrimPrefix(opening, ". "), "`[")
	_, doc.opensWithName = nameEnd(opening, 0)
	doc.Terms, doc.Length = ix.wordsAndPairs(wording.Text)
	doc.Terms = appendNames(doc.Terms, wording.Text)
	return doc
}

// addEmphasis finds the terms that count for more. Most lessons share no word with a query, and never need them.
func (ix *index) addEmphasis(doc *document) {
	if doc.titleText != "" || doc.source == nil { // A stored document has them already.
		return
	}
	wording := doc.wording
	title := cmp.Or(wording.Title, lead(wording.Text))
	doc.titleText = title
	titleTerms, titleLength := ix.wordsAndPairs(title)
	doc.Title = appendNames(titleTerms[:titleLength], title)
	if wording.Title != "" {
		body := doc.Terms[min(titleLength, doc.Length):doc.Length]
		doc.Opening = body[:min(len(body), openingWords)]
	}
	for _, holder := range wording.Above {
		doc.Above = ix.tokenizer.Append(doc.Above, text.Head(holder, holderBytes))
	}
	for _, span := range lessons.CodeSpans(wording.Text) {
		code, _ := ix.wordsAndPairs(span)
		doc.Code = append(doc.Code, code)
	}
}

// lead returns the start of a lesson, up to the end of a word. It stands for the title if there is no heading.
func lead(s string) string {
	const longestWord = 60
	if len(s) <= leadBytes {
		return s
	}
	end := strings.IndexAny(s[leadBytes:], " \n")
	if end < 0 {
		end = len(s) - leadBytes
	}
	return s[:leadBytes+min(end, longestWord)]
}

func appendNames(list []terms.Term, s string) []terms.Term {
	for start, end := range nameSpans(s) {
		if key := newName(s[start:end]).lessonKey(); key != "" {
			list = append(list, nameTerm(key))
		}
	}
	return list
}

// wordsAndPairs returns the terms of the words of s, and after them a term for each two neighbouring words.
func (ix *index) wordsAndPairs(s string) (list []terms.Term, wordCount int) {
	tokens := ix.tokens(s)
	list = make([]terms.Term, len(tokens), 2*len(tokens))
	var previous terms.Term
	for i, token := range tokens {
		list[i] = token.Term
		// An identifier overlaps its parts, which are paired.
		if token.Kind == terms.Identifier {
			continue
		}
		if i > 0 {
			list = append(list, pairTerm(previous, token.Term))
		}
		previous = token.Term
	}
	return list, len(tokens)
}

// tokens returns the tokens of s that carry meaning. The result is valid until the tokenizer's next call.
func (ix *index) tokens(s string) []terms.Token {
	tokens := ix.tokenizer.Tokens(s)
	kept := tokens[:0]
	for _, token := range tokens {
		// A well-known identifier, such as "TypeError", is one common word. With its parts it would count as three.
		if token.Kind == terms.Identifier && ix.listed[token.Term] > 0 {
			for len(kept) > 0 && kept[len(kept)-1].Start >= token.Start {
				kept = kept[:len(kept)-1]
			}
			token.Kind = terms.Word
		}
		if token.Kind != terms.Stop && token.Kind != terms.Character {
			kept = append(kept, token)
		}
	}
	return kept
}

// pairTerm is the term for two words in that order.
func pairTerm(first, second terms.Term) terms.Term {
	// The terms are hashes already, so any large odd factor mixes them.
	const odd = 0x9E3779B97F4A7C15
	return (first+1)*odd + second
}
