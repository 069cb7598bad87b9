package lessons

import (
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/cespare/xxhash/v2"

	"holdfast/core/text"
)

// RedMark makes a lesson red: every brief quotes it in full.
const RedMark = "🔴"

// Reds returns the lessons that a brief quotes: the outermost red ones, without their retired parts. Identical lessons
// with identical parents are returned once. A table row comes with its header.
func (f *File) Reds() []Lesson {
	var reds []Lesson
	for _, group := range f.redGroups() {
		lesson := f.Lessons[group[0]]
		lesson.Text = f.liveText(group[0])
		reds = append(reds, lesson)
	}
	return reds
}

// RedChars is the size of Reds in characters.
func (f *File) RedChars() int {
	chars := 0
	for _, red := range f.Reds() {
		chars += utf8.RuneCountInString(red.Text)
	}
	return chars
}

// Cost is the size in characters that a lesson, with those nested in it, adds to RedChars when it is red.
func (f *File) Cost(lesson Lesson) int {
	i := f.indexAt(lesson.Start)
	if i == none || f.Lessons[i].Retired {
		return 0
	}
	return utf8.RuneCountInString(f.liveText(i))
}

// redGroups returns the outermost red lessons in file order, with the repeats of each one after it.
func (f *File) redGroups() [][]int {
	wording := func(i int, lines string) string { return text.OneLine(f.withoutBullet(i, lines)) }
	hashes := map[int]uint64{} // of each parent's wording, which may be long
	var groups [][]int
	groupOf := map[string]int{}
	for i := 0; i < len(f.Lessons); i++ {
		if !f.Lessons[i].Red || f.Lessons[i].Retired {
			continue
		}
		key := wording(i, f.liveText(i))
		for _, parent := range f.conditions(i) {
			if hashes[parent] == 0 {
				hashes[parent] = xxhash.Sum64String(wording(parent, f.Lessons[parent].Own))
			}
			key += fmt.Sprint("\n", hashes[parent])
		}
		if _, seen := groupOf[key]; !seen {
			groupOf[key] = len(groups)
			groups = append(groups, nil)
		}
		groups[groupOf[key]] = append(groups[groupOf[key]], i)
		i += len(f.nested(i))
	}
	return groups
}

// liveText returns the text of lesson i without the lessons in it that are retired or start in an omitted range.
func (f *File) liveText(i int, omitted ...Range) string {
	isCut := func(l Lesson) bool {
		return l.Retired || slices.ContainsFunc(omitted, func(r Range) bool { return r.Holds(l.Start) })
	}
	return f.withHeader(i, f.join(f.without(i, isCut)))
}
