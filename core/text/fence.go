package text

import "strings"

// This file reads Markdown's code fences by the rules of CommonMark, but allows any indent: people indent fences
// freely, and only a whole parser would know how deep a list item is.

const shortestFence = "```"

// containerMarks matches the indent, and the marks of quotations and list items, that a fence can stand behind.
var containerMarks = Pattern(`^(?:[ \t>]|(?:[-*+]|\d{1,9}[.)])[ \t])*`)

// A Fence is the start of a code block.
type Fence struct {
	Info string // what follows the marks, such as "go"

	marks  string
	quoted bool
}

// OpeningFence returns the fence that line opens, if it opens one.
func OpeningFence(line string) (fence Fence, opens bool) {
	if !strings.Contains(line, shortestFence) && !strings.Contains(line, "~~~") {
		return Fence{}, false
	}
	container := containerMarks().FindString(line)
	line = line[len(container):]
	info := strings.TrimLeft(line, line[:1])
	marks := line[:len(line)-len(info)]
	// A later backtick makes the line a code span, as in ```ls```.
	backticks := strings.HasPrefix(marks, shortestFence) && !strings.Contains(info, "`")
	if !backticks && !strings.HasPrefix(marks, "~~~") {
		return Fence{}, false
	}
	return Fence{Info: strings.TrimSpace(info), marks: marks, quoted: strings.Contains(container, ">")}, true
}

// ClosedBy reports whether line holds only the fence's own mark, at least as many times as the fence has it.
func (f Fence) ClosedBy(line string) bool {
	if f.quoted {
		line = strings.TrimLeft(line, " \t>")
	}
	line = strings.TrimSpace(line)
	return f.marks != "" && strings.HasPrefix(line, f.marks) && strings.Trim(line, f.marks[:1]) == ""
}

// A LineKind says where a line of Markdown stands in relation to code fences.
type LineKind int

// The kinds of line.
const (
	Prose LineKind = iota
	FenceOpen
	Code
	FenceClose
)

// A FenceScanner follows the code fences of one text. Its zero value stands at the start.
// A fence that is left open holds the rest of the text; to treat that case otherwise, look ahead with ClosedBy.
type FenceScanner struct {
	fence Fence
	open  bool
}

// Scan takes the next line, with or without its line end, and returns its kind.
func (s *FenceScanner) Scan(line string) LineKind {
	if s.open {
		if s.fence.ClosedBy(line) {
			s.open = false
			return FenceClose
		}
		return Code
	}
	s.fence, s.open = OpeningFence(line)
	if s.open {
		return FenceOpen
	}
	return Prose
}

// Open reports whether the lines so far leave a fence open.
func (s *FenceScanner) Open() bool { return s.open }

// Fenced puts code in a block whose fence the code cannot close. The result has no line end after it.
func Fenced(code string) string {
	longest, run := 0, 0
	for _, c := range []byte(code) {
		run++
		if c != '`' {
			run = 0
		}
		longest = max(longest, run)
	}
	fence := strings.Repeat("`", max(len(shortestFence), longest+1))
	return fence + "\n" + strings.TrimRight(code, "\n") + "\n" + fence
}
