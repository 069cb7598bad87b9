package lessons

import (
	"slices"
	"strings"

	"holdfast/core/sys/hint"
)

// A Title is a heading with its body. The handoff file is edited by these.
type Title struct {
	Lesson
	Name        string // the heading's words
	Level       int
	IsFileTitle bool
}

// Titles returns the file's headings in order.
func (f *File) Titles() []Title {
	var titles []Title
	for i, lesson := range f.Lessons {
		if lesson.Kind == Heading {
			titles = append(titles, Title{lesson, f.title(i), f.level(i), f.isFileTitle(i)})
		}
	}
	return titles
}

// FormatTitle prepares typed text for this file, under a new heading. It lowers the headings in the text until they
// lie below that one.
func (f *File) FormatTitle(level int, name, typed string) (string, error) {
	typed, err := cleanTyped(typed)
	if err != nil {
		return "", err
	}
	const lowest = 6
	// The heading is parsed with the body, so that the body cannot be taken for front matter.
	f, err = Parse([]byte(strings.Repeat("#", level) + " " + name + "\n\n" + f.maskNew(typed) + "\n"))
	if err != nil {
		return "", err
	}
	if f.Unclosed > 0 {
		return "", hint.Errorf("close it and save again", "the text has a code block or comment that is never closed")
	}
	shift := 0
	for i := 1; i < len(f.Lessons); i++ {
		if f.level(i) > 0 {
			shift = max(shift, level+1-f.level(i))
		}
	}
	var out strings.Builder
	done := 0
	for i := 1; i < len(f.Lessons) && shift > 0; i++ {
		if f.level(i) > 0 {
			heading := f.firstBlock(i)
			out.WriteString(f.text[done:f.starts[heading.Start-1]])
			out.WriteString(strings.Repeat("#", min(f.level(i)+shift, lowest)) + " " + f.title(i) + "\n")
			done = f.starts[heading.End]
		}
	}
	return strings.TrimSuffix(out.String()+f.text[done:], "\n"), nil
}

// InsertAndRemove returns the file's bytes with the result of FormatTitle after a line, and without some headings and
// their bodies. Its time does not grow with the number of those.
func (f *File) InsertAndRemove(line int, formatted string, removed []Title) ([]byte, error) {
	if err := f.checkClosed(); err != nil {
		return nil, err
	}
	now, err := f.insert(f.trim(Range{1, line}).End, formatted, true)
	if err != nil {
		return nil, err
	}
	var indexes []int
	for _, title := range removed {
		i := f.indexAt(title.Start)
		if i >= now.index {
			i += len(now.File.Lessons) - len(f.Lessons)
		}
		indexes = append(indexes, i)
	}
	slices.Sort(indexes)
	rest, err := now.File.remove(indexes...)
	if err != nil {
		return nil, err
	}
	return rest.raw, nil
}
