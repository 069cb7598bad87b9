package lessons

import (
	"strings"

	"holdfast/core/text"
)

// These limits, in tokens, tell a heading that titles one lesson from a heading that names a category.
const (
	shortestLessonTitle = 8    // A category has a name of a few words, and a lesson has a sentence.
	longestProseEntry   = 400  // More prose than this under a short title is several lessons.
	longestEntry        = 1000 // More text than this is several lessons under any title.
)

// fieldLabel matches the label of a field, as in "**Cause**: ...", "- Fix: ..." or "**原因：**".
var fieldLabel = text.Pattern(`^[*_]*([^*_:：\n]{1,40})[*_ ]*[:：]`)

// Entries returns the lessons that make sense alone, in file order and without overlap. A heading that titles one
// lesson is an entry with its whole body. Under a heading that names a category, each item, paragraph or table row is
// an entry. Retired lessons and the template's text are left out.
func (f *File) Entries() []Lesson {
	labelCount := map[string]int{}
	labels := make([]string, len(f.Lessons))
	for i := range f.Lessons {
		labels[i] = f.label(i)
		labelCount[labels[i]]++
	}
	isField := func(i int) bool { return labels[i] != "" && labelCount[labels[i]] > 1 }

	var entries []Lesson
	for i := 0; i < len(f.Lessons); i++ {
		lesson := f.Lessons[i]
		if lesson.Retired || f.isTemplateText(i) || !f.standsAlone(i, isField) {
			continue
		}
		entries = append(entries, lesson)
		i += len(f.nested(i))
	}
	return entries
}

// label returns the name that lesson i would have as a field of a form, or "".
func (f *File) label(i int) string {
	const longest = 80
	lesson := f.Lessons[i]
	if lesson.Kind == Heading {
		return f.title(i)
	}
	_, prose := f.prose(f.blocks[min(f.shapes[i].block+1, len(f.blocks)-1)])
	if lesson.Kind != Item {
		prose = lesson.Own
	}
	start := prose[:min(len(prose), longest)]
	if !strings.Contains(start, ":") && !strings.Contains(start, "：") {
		return ""
	}
	if match := fieldLabel().FindStringSubmatch(start); match != nil {
		return match[1]
	}
	return ""
}

// standsAlone reports whether lesson i is one entry, and not a group of entries.
func (f *File) standsAlone(i int, isField func(int) bool) bool {
	lesson := f.Lessons[i]
	if len(f.nested(i)) == 0 {
		// A bare heading says something only if it is a sentence or has code under it.
		return lesson.Kind != Heading || lesson.Text != lesson.Own || f.hasLessonTitle(i)
	}
	if f.firstBlock(i).kind == tableBlock || f.isFileTitle(i) {
		return false
	}
	size := text.Tokens(lesson.Text)
	if size > longestEntry {
		return false
	}
	if lesson.Kind != Heading {
		return true
	}
	fields := 0
	for n, child := range f.nested(i) {
		switch {
		case child.Depth > lesson.Depth+1:
		case isField(i + 1 + n):
			fields++
		case child.Kind == Heading:
			return false
		}
	}
	startsWithProse := f.firstBlock(i+1).kind == proseBlock
	return fields > 1 || f.hasLessonTitle(i) || startsWithProse && size <= longestProseEntry
}

func (f *File) hasLessonTitle(i int) bool {
	return !f.isFileTitle(i) && text.Tokens(f.title(i)) >= shortestLessonTitle
}

// isTemplateText reports whether lesson i is one of the template's paragraphs, which stand above the first section.
func (f *File) isTemplateText(i int) bool {
	return f.Lessons[i].Kind == Paragraph && f.shapes[i].parent == 0 && f.isFileTitle(0) && IsTemplate(f.Lessons[i].Own)
}
