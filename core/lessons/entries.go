package lessons

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"holdfast/core/text"
)

// These limits tell a heading that titles one lesson from a heading that names a category.
const (
	// A category has a name of a few words, and a lesson has a sentence. Bytes measure that in any script.
	minTitleBytes = 36
	// More prose than this under a short title is several lessons.
	maxProseTokens = 400
	// More text than this is several lessons under any title.
	maxEntryTokens = 1000
)

// fieldLabel returns the label that opens a field, as in "**Cause**: ...", "Fix: ..." or "**原因：**", or else "".
// It runs on every lesson at every tool call, where a regular expression would cost more than the parse.
func fieldLabel(s string) string {
	const longest = 31
	s = strings.TrimLeft(s, "*_")
	rest := strings.TrimLeftFunc(s, func(r rune) bool { return unicode.IsLetter(r) || r == ' ' || r == '-' })
	label := s[:len(s)-len(rest)]
	rest = strings.TrimLeft(rest, "*_")
	if utf8.RuneCountInString(label) > longest || !strings.HasPrefix(rest, ":") && !strings.HasPrefix(rest, "：") {
		return ""
	}
	return label
}

// Entries returns the lessons that make sense alone, in file order and without overlap. A heading that titles one
// lesson is an entry with its whole body. Under a heading that names a category, each item, paragraph or table row is
// an entry. Retired lessons and the template's text are left out.
func (f *File) Entries() []Lesson {
	labelCount := map[string]int{}
	for i := range f.Lessons {
		labelCount[f.fieldName(i)]++
	}
	var entries []Lesson
	for i := 0; i < len(f.Lessons); i++ {
		lesson := f.Lessons[i]
		if lesson.Retired || f.isTemplateText(i) || !f.standsAlone(i, labelCount) {
			continue
		}
		entries = append(entries, lesson)
		i += len(f.nested(i))
	}
	return entries
}

// A Wording is the text of an entry, split by how much each part says about the entry's subject.
type Wording struct {
	Above []string // the headings and items that hold it, but not the file's title
	Title string   // its own heading, if any
	Text  string   // the entry, with that heading
}

// Wording returns the text that Quote prepares, but as it is in the file: it is for matching, not for showing.
func (f *File) Wording(entry Lesson, omitted ...Range) Wording {
	i := f.indexAt(entry.Start)
	if i == none {
		return Wording{}
	}
	// All the rows of a table share its header, which would cost as much as each of them and tell none apart.
	wording := Wording{Text: entry.Text}
	if entry.Kind != Row {
		wording.Text = f.liveText(i, omitted...)
	}
	if entry.Kind == Heading {
		wording.Title = f.title(i)
	}
	for _, heading := range f.headings(i) {
		wording.Above = append(wording.Above, f.title(heading))
	}
	for _, holder := range f.conditions(i) {
		wording.Above = append(wording.Above, f.Lessons[holder].Own)
	}
	return wording
}

// fieldName returns the name that lesson i would have as a field of a form, or "".
func (f *File) fieldName(i int) string {
	if f.Lessons[i].Kind == Heading {
		return f.title(i)
	}
	start := f.shapes[i].text.start
	if start == none {
		return ""
	}
	return fieldLabel(strings.TrimPrefix(f.text[start:], RedMark+" "))
}

// standsAlone reports whether lesson i is one entry, and not a group of entries.
func (f *File) standsAlone(i int, labelCount map[string]int) bool {
	lesson := f.Lessons[i]
	if len(f.nested(i)) == 0 {
		// A bare heading says something only if it is a sentence or has code under it.
		return lesson.Kind != Heading || lesson.Text != lesson.Own || f.hasLessonTitle(i)
	}
	if f.firstBlock(i).kind == tableBlock || f.isFileTitle(i) {
		return false
	}
	size := text.Tokens(lesson.Text)
	if size > maxEntryTokens {
		return false
	}
	if lesson.Kind != Heading {
		return true
	}
	// A form, such as symptom, cause and fix, has each label once, and other lessons use the same labels.
	fields := map[string]bool{}
	for n, child := range f.nested(i) {
		if child.Depth > lesson.Depth+1 {
			continue
		}
		label := f.fieldName(i + 1 + n)
		isField := label != "" && labelCount[label] > 1
		if fields[label] || child.Kind == Heading && !isField {
			return false
		}
		if isField {
			fields[label] = true
		}
	}
	startsWithProse := f.firstBlock(i+1).kind == proseBlock
	return len(fields) > 1 || f.hasLessonTitle(i) || startsWithProse && size <= maxProseTokens
}

func (f *File) hasLessonTitle(i int) bool {
	if f.isFileTitle(i) {
		return f.Title != "" // A topic may be no more than its title.
	}
	return len(f.title(i)) >= minTitleBytes
}

// isTemplateText reports whether lesson i is one of the template's paragraphs, which stand above the first section.
func (f *File) isTemplateText(i int) bool {
	return f.Lessons[i].Kind == Paragraph && f.shapes[i].parent == 0 && f.isFileTitle(0) && IsTemplate(f.Lessons[i].Own)
}
