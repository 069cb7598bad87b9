package audit

import (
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
	// Passages that have this share of an item's terms, and at least this many, probably make the same point.
	rewordedPercent, minShared = 40, 3
	// Nothing can be shown about an item with fewer terms than this, such as "yes".
	minTerms = 2
)

// A document is a text in which items are looked for: a summary, or what the hooks delivered.
type document struct {
	key       string               // the text without case, spacing and marks
	endings   map[string]bool      // the keys of what stands alone on a line, in quotation marks or after a colon
	passages  map[terms.Term][]int // the passages that hold each term
	tokenizer terms.Tokenizer
}

func newDocument(s string) *document {
	d := &document{key: text.DedupKey(s), endings: map[string]bool{}, passages: map[terms.Term][]int{}}
	var lines []string
	for line := range strings.Lines(s) {
		for _, part := range strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(`:："“”「」`, r) }) {
			d.endings[text.DedupKey(strings.TrimLeft(part, "-• "))] = true
		}
		if len(d.tokenizer.Set(line)) > 0 {
			lines = append(lines, line)
		}
	}
	for start := range lines {
		passage := strings.Join(lines[start:min(start+passageLines, len(lines))], "")
		for _, term := range d.tokenizer.Set(passage) {
			d.passages[term] = append(d.passages[term], start)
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

// compare says what the document has of an item.
func (d *document) compare(item snapshot.Item) Item {
	if d.quotes(item) {
		return Item{Item: item, InSummary: true}
	}
	all, shared := 0, 0
	for _, quote := range quotesOf(item) {
		wanted := d.tokenizer.Set(quote)
		all += len(wanted)
		shared += d.mostInOnePassage(wanted)
	}
	reworded := shared >= minShared && shared*100 >= all*rewordedPercent
	return Item{Item: item, Reworded: reworded, TooShort: all < minTerms}
}

func (d *document) mostInOnePassage(wanted []terms.Term) (most int) {
	counts := map[int]int{}
	for _, term := range wanted {
		for _, passage := range d.passages[term] {
			counts[passage]++
			most = max(most, counts[passage])
		}
	}
	return most
}
