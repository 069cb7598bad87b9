package audit

import (
	"slices"
	"strings"

	"holdfast/core/snapshot"
	"holdfast/core/text"
	"holdfast/core/text/terms"
)

const (
	// minDistinctive is the length in bytes from which a quotation is unlikely to stand in a text by chance.
	minDistinctive = 16
	// passageLines is how many neighbouring lines count as one passage.
	passageLines = 3
	// rewordedPercent is the share of an item's terms that a passage must have to be a rewording of it.
	rewordedPercent = 60
)

// A document is a text in which items are looked for: a summary, or what the hooks delivered.
type document struct {
	key       string          // the text without case, spacing and marks
	endings   map[string]bool // the keys of what stands alone on a line, in quotation marks or after a colon
	lines     [][]terms.Term
	tokenizer terms.Tokenizer
}

func newDocument(s string) *document {
	d := &document{key: text.DedupKey(s), endings: map[string]bool{}}
	for line := range strings.Lines(s) {
		for _, part := range strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(`:："“”「」`, r) }) {
			d.endings[text.DedupKey(strings.TrimLeft(part, "-• "))] = true
		}
		if found := d.tokenizer.Set(line); len(found) > 0 {
			d.lines = append(d.lines, found)
		}
	}
	return d
}

func quotesOf(item snapshot.Item) []string {
	if item.Quotes == nil {
		return []string{item.Text}
	}
	return item.Quotes
}

// quotes reports whether the document has all of an item word for word.
// An answer as short as "it" or "no" counts only where it stands by itself, and not inside a sentence.
func (d *document) quotes(item snapshot.Item) bool {
	whole := ""
	for _, quote := range quotesOf(item) {
		key := text.DedupKey(quote)
		if !strings.Contains(d.key, key) {
			return false
		}
		whole += key
	}
	return len(whole) >= minDistinctive || d.endings[whole] && whole != ""
}

// rewords reports whether most of an item's words are in passages that have most of one of its quotations.
func (d *document) rewords(item snapshot.Item) bool {
	all, matched := 0, 0
	for _, quote := range quotesOf(item) {
		wanted := d.tokenizer.Set(quote)
		all += len(wanted)
		if d.mostInOnePassage(wanted)*100 >= len(wanted)*rewordedPercent {
			matched += len(wanted)
		}
	}
	const minTerms = 3
	return all >= minTerms && matched*100 >= all*rewordedPercent
}

func (d *document) mostInOnePassage(wanted []terms.Term) int {
	most := 0
	for start := range d.lines {
		passage := d.lines[start:min(start+passageLines, len(d.lines))]
		count := 0
		for _, term := range wanted {
			if slices.ContainsFunc(passage, func(line []terms.Term) bool { return slices.Contains(line, term) }) {
				count++
			}
		}
		most = max(most, count)
	}
	return most
}
