package lessons

import (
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

// duplicates finds the lessons that say nearly the same as an earlier one.
func (f *File) duplicates() []Finding {
	var tokenizer terms.Tokenizer
	var findings []Finding
	sets := make([][]terms.Term, len(f.Lessons))
	lessonsWith := map[terms.Term][]int{}
	for i, lesson := range f.Lessons {
		sets[i] = f.comparedTerms(i, &tokenizer)
		// A duplicate lacks at most a quarter of the terms, so it has one of the rarest.
		rarest := slices.Clone(sets[i])
		slices.SortFunc(rarest, func(a, b terms.Term) int { return len(lessonsWith[a]) - len(lessonsWith[b]) })
		var earlier []int
		for n, term := range rarest {
			if float64(n) <= (1-minOverlap)*float64(len(rarest)) {
				earlier = append(earlier, lessonsWith[term][max(0, len(lessonsWith[term])-maxCompared):]...)
			}
			lessonsWith[term] = append(lessonsWith[term], i)
		}
		slices.Sort(earlier)
		isAlike := func(n int) bool { return overlaps(sets[i], sets[n]) }
		if at := slices.IndexFunc(slices.Compact(earlier), isAlike); at >= 0 {
			other := &f.Lessons[earlier[at]]
			message := "says nearly the same as " + other.String()
			findings = append(findings, Finding{Line: lesson.Start, Kind: Duplicate, Message: message, Other: other})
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
	shared := terms.Shared(a, b)
	return float64(shared) >= minOverlap*float64(len(a)+len(b)-shared)
}
