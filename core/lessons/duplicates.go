package lessons

import (
	"fmt"
	"hash/fnv"
	"math"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"holdfast/core/text"
)

const (
	// similar is the share of their terms that two lessons must have in common.
	similar = 0.75
	// Shorter texts match by chance. So do the fields of a form, such as "**Status**: done".
	fewestTerms, fewestFieldTerms = 3, 20
	// Similar lessons share at least one of these fingerprints over 99 times in 100.
	fingerprints, hashesEach = 16, 3
)

var (
	fillers   = []string{"a", "an", "and", "are", "be", "for", "in", "is", "it", "of", "on", "or", "the", "this", "that", "to", "you", "your"}
	address   = text.Pattern(`https?://[^\s)>"]+`)
	formField = text.Pattern(`^\*\*[^*\n]{1,40}(?:\*\* ?[:：]|[:：]\*\*)`)
)

// duplicates compares each lesson only with the few earlier ones that share a MinHash fingerprint.
func (f *File) duplicates() []Finding {
	var findings []Finding
	terms := make([][]uint64, len(f.Lessons))
	latest := map[uint64]int32{}
	for i, lesson := range f.Lessons {
		if terms[i] = f.comparedTerms(i); terms[i] == nil {
			continue
		}
		twin := none
		for n := range fingerprints {
			key := fingerprint(terms[i], n)
			if earlier, ok := latest[key]; ok && twin == none && overlap(terms[i], terms[earlier]) >= similar {
				twin = int(earlier)
			}
			latest[key] = int32(i)
		}
		if twin != none {
			findings = append(findings, Finding{lesson.Start, Duplicate, fmt.Sprintf("says much the same as %s", f.Lessons[twin].Range)})
		}
	}
	return findings
}

// comparedTerms returns nil for a lesson that is only a title, or a step of another one.
func (f *File) comparedTerms(i int) []uint64 {
	lesson, parent := f.Lessons[i], f.shapes[i].parent
	if lesson.Kind == Heading || parent != none && f.Lessons[parent].Kind == Item || !f.checked(i) ||
		lesson.Kind == Paragraph && len(f.nested(i)) > 0 {
		return nil
	}
	body := withoutMarks(lesson.Text[len(bulletOf(lesson.Text)):])
	terms := termsOf(body)
	if len(terms) < fewestTerms || len(terms) < fewestFieldTerms && lesson.Kind == Paragraph && formField().MatchString(body) {
		return nil
	}
	return terms
}

// termsOf hashes the words of s, and its pairs of characters where a script has no spaces.
func termsOf(s string) []uint64 {
	var terms []uint64
	add := func(term string) {
		hash := fnv.New64a()
		hash.Write([]byte(term))
		terms = append(terms, hash.Sum64())
	}
	if strings.Contains(s, "://") { // one term each, or two links to a site would make lessons alike
		s = address().ReplaceAllStringFunc(s, func(link string) string { add(link); return " " })
	}
	s = strings.ToLower(norm.NFKC.String(s))
	for word := range strings.FieldsFuncSeq(s, func(r rune) bool { return isUnspaced(r) || !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		if !slices.Contains(fillers, word) {
			add(strings.TrimSuffix(word, "s"))
		}
	}
	for run := range strings.FieldsFuncSeq(s, func(r rune) bool { return !isUnspaced(r) }) {
		characters := []rune(run)
		for i := 1; i < len(characters); i++ {
			add(string(characters[i-1 : i+1]))
		}
	}
	slices.Sort(terms)
	return slices.Compact(terms)
}

func isUnspaced(r rune) bool {
	return r > unicode.MaxLatin1 && (r == 'ー' || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai))
}

// fingerprint number n combines the least of the terms under several orderings.
func fingerprint(terms []uint64, n int) uint64 {
	const golden = 0x9E3779B97F4A7C15
	var combined uint64
	for k := range hashesEach {
		ordering, least := uint64(n*hashesEach+k+1)*golden, uint64(math.MaxUint64)
		for _, term := range terms {
			mixed := (term ^ ordering) * golden
			least = min(least, (mixed^mixed>>32)*golden)
		}
		combined = combined*golden + least
	}
	return combined
}

// overlap is the Jaccard index of two sorted sets.
func overlap(a, b []uint64) float64 {
	if len(a) > len(b) {
		a, b = b, a
	}
	common := 0
	for _, term := range a {
		if _, found := slices.BinarySearch(b, term); found {
			common++
		}
	}
	return float64(common) / float64(len(a)+len(b)-common)
}
