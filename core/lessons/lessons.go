// Package lessons indexes, edits and checks a lessons file and its handoff file.
// Start with Parse. Edits take a file's bytes and return new ones; nothing here writes.
package lessons

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"holdfast/core/text"
)

// RedMark makes a lesson red: every brief quotes it in full.
const RedMark = "🔴"

// Preamble is the title of the section that holds the lessons before the first heading.
const Preamble = "(before the first heading)"

// A Range is a run of lines, counted from 1, with both ends included.
type Range struct {
	Start int `json:"start"`
	End   int `json:"end"`
}

func (r Range) String() string {
	if r.End <= r.Start {
		return fmt.Sprintf("L%d", r.Start)
	}
	return fmt.Sprintf("L%d-%d", r.Start, r.End)
}

// Holds reports whether line lies in the range.
func (r Range) Holds(line int) bool { return r.Start <= line && line <= r.End }

// A Section is one entry of the index.
type Section struct {
	Range
	Title string `json:"title"`
}

// Kind is the shape in which a lesson is written.
type Kind string

// A quotation is a Paragraph. So is a table: its header is its own text, and its rows nest in it.
const (
	Heading   Kind = "heading"
	Item      Kind = "item"
	Paragraph Kind = "paragraph"
	Row       Kind = "row"
)

// A Lesson is a piece of the file that can be marked on its own.
type Lesson struct {
	Range
	Section string `json:"section"`
	Text    string `json:"text"` // its source lines, with those of nested lessons
	Own     string `json:"own"`  // the same without them
	Kind    Kind   `json:"kind"`
	Depth   int    `json:"depth"`   // how many lessons hold it, headings included
	Red     bool   `json:"red"`     // its own lines hold the mark
	Retired bool   `json:"retired"` // it is struck through, or a lesson that holds it is
}

// A File is a parsed lessons file.
type File struct {
	Sections []Section `json:"sections"`
	Lessons  []Lesson  `json:"lessons"` // in file order, so parents come first
	Lines    int       `json:"lines"`
	Chars    int       `json:"chars"`
	Tokens   int       `json:"tokens"`
	// Unclosed is the line of a code fence or comment that hides the rest of the file, or 0.
	Unclosed int `json:"unclosed,omitempty"`

	source
	blocks []block
	shapes []shape // one for each lesson
}

// Reds returns what a brief quotes: the outermost red lessons, identical ones once, without
// whatever is retired. A table row comes with its header.
func (f *File) Reds() []Lesson {
	var reds []Lesson
	seen := map[string]bool{}
	for i := 0; i < len(f.Lessons); i++ {
		lesson := f.Lessons[i]
		if !lesson.Red || lesson.Retired {
			continue
		}
		lesson.Text = f.withHeader(i, f.join(f.without(i, func(l Lesson) bool { return l.Retired })))
		if key := text.OneLine(lesson.Text[len(bulletOf(lesson.Text)):]); !seen[key] {
			seen[key] = true
			reds = append(reds, lesson)
		}
		i += len(f.nested(i))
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

// At returns the smallest lesson that holds line.
func (f *File) At(line int) (Lesson, bool) { return f.lesson(f.indexAt(line)) }

// Find returns the lesson that reads as was did, marked or not. Among equals it takes one in the
// same section, and then the nearest to the old line.
func (f *File) Find(was Lesson) (Lesson, bool) { return f.lesson(f.indexOf(was)) }

// none stands where there is no index or offset.
const none = -1

func (f *File) lesson(i int) (Lesson, bool) {
	if i == none {
		return Lesson{}, false
	}
	return f.Lessons[i], true
}

// before counts the lessons that start before line.
func (f *File) before(line int) int {
	n, _ := slices.BinarySearchFunc(f.Lessons, line, func(l Lesson, line int) int { return l.Start - line })
	return n
}

func (f *File) indexAt(line int) int {
	i := f.before(line+1) - 1
	for i != none && !f.Lessons[i].Holds(line) {
		i = f.shapes[i].parent
	}
	return i
}

func (f *File) indexOf(was Lesson) int {
	best, least := none, 0
	content := withoutMarks(was.Own)
	for i, l := range f.Lessons {
		if l.Kind != was.Kind || withoutMarks(l.Own) != content {
			continue
		}
		distance := min(max(l.Start-was.Start, was.Start-l.Start), MaxLines)
		for _, differs := range []bool{l.Section != was.Section, l.Own != was.Own, l.Text != was.Text} {
			if differs {
				distance += MaxLines
			}
		}
		if best == none || distance < least {
			best, least = i, distance
		}
	}
	return best
}

// nested returns the lessons inside lesson i, at any depth.
func (f *File) nested(i int) []Lesson {
	end := i + 1
	for end < len(f.Lessons) && f.Lessons[end].Depth > f.Lessons[i].Depth {
		end++
	}
	return f.Lessons[i+1 : end]
}

// without returns the lines of lesson i that are left when the chosen nested lessons are cut out.
func (f *File) without(i int, cut func(Lesson) bool) []Range {
	var left []Range
	rest := f.Lessons[i].Range
	keep := func(r Range) {
		if r = f.trim(r); r.Start <= r.End {
			left = append(left, r)
		}
	}
	for _, inner := range f.nested(i) {
		if inner.Start >= rest.Start && cut(inner) {
			keep(Range{rest.Start, inner.Start - 1})
			rest.Start = inner.End + 1
		}
	}
	keep(rest)
	return left
}

// withHeader puts the table's header before the lines of lesson i, if that is a row.
func (f *File) withHeader(i int, lines string) string {
	if f.Lessons[i].Kind != Row {
		return lines
	}
	return f.Lessons[f.shapes[i].parent].Own + "\n" + lines
}

func withoutMarks(s string) string {
	if !strings.Contains(s, RedMark) {
		return s
	}
	return strings.ReplaceAll(strings.ReplaceAll(s, RedMark+" ", ""), RedMark, "")
}
