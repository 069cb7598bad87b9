package lessons

import (
	"cmp"
	"hash/crc32"
	"slices"
	"strconv"

	"holdfast/core/text"
	"holdfast/core/text/terms"
)

const (
	// minOverlap is the share of their terms that two lessons must have in common to be duplicates.
	minOverlap = 0.75
	// Texts with fewer terms match by chance. So do the short fields of a form, such as "**Status**: done".
	minTerms      = 3
	minFieldTerms = 20
	// maxCompared is how many earlier lessons are tried for each term. It keeps the time linear.
	maxCompared = 16
)

var (
	webAddress = text.Pattern(`https?://[^\s)>"]+`)
	formField  = text.Pattern(`^\*\*[^*\n]{1,40}(?:\*\* ?[:：]|[:：]\*\*)`)
)

// duplicates finds the lessons that say nearly the same as an earlier one. Two such lessons must share a term among
// the rarest quarter of the terms of each, so only lessons that do are compared.
func (f *File) duplicates() []Finding {
	var tokenizer terms.Tokenizer
	sets := make([][]terms.Term, len(f.Lessons))
	frequency := map[terms.Term]int{}
	for i := range f.Lessons {
		sets[i] = f.comparedTerms(i, &tokenizer)
		for _, term := range sets[i] {
			frequency[term]++
		}
	}
	var findings []Finding
	lessonsWith := map[terms.Term][]int{}
	for i, set := range sets {
		if set == nil {
			continue
		}
		rarest := slices.Clone(set)
		slices.SortStableFunc(rarest, func(a, b terms.Term) int { return cmp.Compare(frequency[a], frequency[b]) })
		var candidates []int
		for _, term := range rarest[:1+int(float64(len(set))*(1-minOverlap))] {
			earlier := lessonsWith[term]
			candidates = append(candidates, earlier[max(0, len(earlier)-maxCompared):]...)
			lessonsWith[term] = append(earlier, i)
		}
		slices.Sort(candidates)
		for _, candidate := range slices.Compact(candidates) {
			if overlaps(set, sets[candidate]) {
				other := &f.Lessons[candidate]
				message := "says nearly the same as " + other.String()
				line := f.Lessons[i].Start
				findings = append(findings, Finding{Line: line, Kind: Duplicate, Message: message, Other: other})
				break
			}
		}
	}
	return findings
}

// comparedTerms returns nil for a lesson that is not compared, such as a title or one step of another lesson.
func (f *File) comparedTerms(i int, tokenizer *terms.Tokenizer) []terms.Term {
	lesson := f.Lessons[i]
	parent := f.shapes[i].parent
	isTitle := lesson.Kind == Heading || lesson.Kind == Paragraph && len(f.nested(i)) > 0
	isStep := parent != none && f.Lessons[parent].Kind == Item
	if isTitle || isStep || !f.checked(i) {
		return nil
	}
	body := withoutMarks(lesson.Text[len(bulletOf(lesson.Text)):])
	// An address counts as one word. Otherwise two links to the same site would make their lessons alike.
	body = webAddress().ReplaceAllStringFunc(body, func(address string) string {
		return strconv.FormatUint(uint64(crc32.ChecksumIEEE([]byte(address))), 10)
	})
	set := tokenizer.Set(body)
	if len(set) < minTerms || len(set) < minFieldTerms && formField().MatchString(body) {
		return nil
	}
	return set
}

// overlaps reports whether the Jaccard index of two sorted sets reaches minOverlap.
func overlaps(a, b []terms.Term) bool {
	shared := 0
	for _, term := range a {
		if _, found := slices.BinarySearch(b, term); found {
			shared++
		}
	}
	return float64(shared) >= minOverlap*float64(len(a)+len(b)-shared)
}
