// Package lessons parses, quotes, edits and checks a project's lessons file.
//
// Start with Parse. It splits Markdown into sections, for the index, and into a tree of lessons: headings, list
// items, paragraphs and table rows. From there:
//
//   - quote.go prepares lessons for the model, and red.go and entries.go choose which ones.
//   - edit.go, mark.go and place.go change lessons. An Edit takes a File and returns a new one.
//   - sources.go says where files of lessons come from, and topic.go serves those with one lesson each.
//   - check.go finds lessons that need attention.
//   - headings.go serves package handoff, whose file is Markdown too.
//
// The package does no I/O. Package project reads and writes the files.
package lessons

import (
	"fmt"
	"slices"
	"strings"
	"sync"
)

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

// Kind is the form in which a lesson is written.
type Kind string

// A quotation is a Paragraph. So is a table: the header is its own text, and the rows are nested in it.
const (
	Heading   Kind = "heading"
	Item      Kind = "item"
	Paragraph Kind = "paragraph"
	Row       Kind = "row"
)

// A Lesson is a part of the file that can be marked on its own.
type Lesson struct {
	Range
	Section string `json:"section"`
	Text    string `json:"text"` // its lines, with those of nested lessons
	Own     string `json:"own"`  // its lines, without those of nested lessons
	Kind    Kind   `json:"kind"`
	Depth   int    `json:"depth"`   // how many lessons hold it, headings included
	Red     bool   `json:"red"`     // marked in its own lines
	Retired bool   `json:"retired"` // struck through, or inside a lesson that is
}

// A File is a parsed lessons file.
type File struct {
	Title    string    `json:"title,omitempty"` // only of a topic
	Sections []Section `json:"sections"`
	Lessons  []Lesson  `json:"lessons"` // in file order, so parents come first
	Lines    int       `json:"lines"`
	Chars    int       `json:"chars"`
	Tokens   int       `json:"tokens"`
	// Unclosed is the line of a code fence or comment that hides the rest of the file, or 0.
	Unclosed int `json:"unclosed,omitempty"`

	source
	blocks       []block
	shapes       []shape // one for each lesson
	headingCount [7]int  // by level
	firstHeading int

	maskOnce sync.Once
	masked   *File // nil if the file has no secrets
}

// none stands for a missing index or offset.
const none = -1

// At returns the smallest lesson that holds line.
func (f *File) At(line int) (Lesson, bool) { return f.lesson(f.indexAt(line)) }

// Find returns the lesson that has the same text as one from an earlier version of the file, marked or not.
// If several do, it prefers one in the same section, and then the one nearest to the old line.
func (f *File) Find(old Lesson) (Lesson, bool) { return f.lesson(f.indexOf(old)) }

func (f *File) lesson(i int) (Lesson, bool) {
	if i == none || i == len(f.Lessons) {
		return Lesson{}, false
	}
	return f.Lessons[i], true
}

// countBefore counts the lessons that start before line.
func (f *File) countBefore(line int) int {
	n, _ := slices.BinarySearchFunc(f.Lessons, line, func(l Lesson, line int) int { return l.Start - line })
	return n
}

func (f *File) indexAt(line int) int {
	i := f.countBefore(line+1) - 1
	for i != none && !f.Lessons[i].Holds(line) {
		i = f.shapes[i].parent
	}
	return i
}

func (f *File) indexOf(old Lesson) int {
	best := none
	bestDistance := 0
	content := withoutMarks(old.Own)
	for i, l := range f.Lessons {
		if l.Kind != old.Kind || withoutMarks(l.Own) != content {
			continue
		}
		// Each difference counts for more than any distance in lines.
		distance := min(max(l.Start-old.Start, old.Start-l.Start), MaxLines)
		for _, differs := range []bool{l.Section != old.Section, l.Own != old.Own, l.Text != old.Text} {
			if differs {
				distance += MaxLines
			}
		}
		if best == none || distance < bestDistance {
			best, bestDistance = i, distance
		}
	}
	return best
}

// ancestors returns the lessons that hold lesson i, outermost first.
func (f *File) ancestors(i int) []int {
	holders := make([]int, f.Lessons[i].Depth)
	for depth := len(holders) - 1; depth >= 0; depth-- {
		i = f.shapes[i].parent
		holders[depth] = i
	}
	return holders
}

// family returns lesson i and the lessons inside it, at any depth.
func (f *File) family(i int) []Lesson { return f.Lessons[i:f.countBefore(f.Lessons[i].End+1)] }

func (f *File) nested(i int) []Lesson { return f.family(i)[1:] }

// without returns the lines of lesson i that are left when the chosen nested lessons are cut out.
func (f *File) without(i int, isCut func(Lesson) bool) []Range {
	var cuts []Range
	for _, inner := range f.nested(i) {
		if isCut(inner) {
			cuts = append(cuts, inner.Range)
		}
	}
	return f.subtract(f.Lessons[i].Range, cuts)
}

// withHeader puts the table's header before the lines of lesson i, if that is a row.
func (f *File) withHeader(i int, lines string) string {
	if f.Lessons[i].Kind != Row {
		return lines
	}
	return f.Lessons[f.shapes[i].parent].Own + "\n" + lines
}

func withoutMarks(s string) string {
	return strings.ReplaceAll(strings.ReplaceAll(s, RedMark+" ", ""), RedMark, "")
}
