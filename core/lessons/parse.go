package lessons

import (
	"slices"
	"strings"
	"unicode/utf8"

	"holdfast/core/text"
)

// A shape is what edits and checks need to know about a lesson.
type shape struct {
	parent  int   // the lesson that holds it
	block   int   // its first block
	text    span  // its first run of prose, where marks go
	marks   []int // the offsets of its marks
	struck  bool  // struck through itself
	noCheck bool  // it has NoCheck, or a lesson that holds it does
	inRed   bool  // it is red, or a lesson that holds it is
	label   int   // the block that serves as its subheading
}

// Parse reads a lessons file. One without headings is no error: it has lessons, but no sections.
func Parse(src []byte) (*File, error) {
	s, err := readSource(src)
	if err != nil {
		return nil, err
	}
	o, err := readOutline(s)
	if err != nil {
		return nil, err
	}
	f := &File{
		Sections: []Section{},
		Lessons:  make([]Lesson, 0, len(o.blocks)),
		Lines:    s.lineCount(),
		Chars:    utf8.RuneCountInString(s.text),
		Tokens:   text.Tokens(s.text),
		Unclosed: o.unclosed,
		source:   s,
		blocks:   o.blocks,
		shapes:   make([]shape, 0, len(o.blocks)),
	}
	current := none
	label := none
	for i := range f.blocks {
		if f.endsLabel(i, label) {
			label = none
		}
		current = f.assign(i, current, label)
		if b := f.blocks[i]; b.depth == 0 && b.kind == proseBlock && labelTitle(f.slice(b.Range)) != "" {
			label = i
		}
	}
	for i := range f.Lessons {
		lesson := &f.Lessons[i]
		lesson.Text = f.slice(lesson.Range)
		lesson.Own = f.join(f.own(i))
		f.headingCount[f.level(i)]++
		shape := &f.shapes[i]
		lesson.Retired, shape.inRed = shape.struck, lesson.Red
		if parent := shape.parent; parent != none {
			lesson.Retired = lesson.Retired || f.Lessons[parent].Retired
			shape.inRed = shape.inRed || f.shapes[parent].inRed
			shape.noCheck = shape.noCheck || f.shapes[parent].noCheck
		}
	}
	f.firstHeading = slices.IndexFunc(f.Lessons, func(l Lesson) bool { return l.Kind == Heading })
	f.index()
	return f, nil
}

// assign gives block i to a new lesson or to one that is still open, and returns that lesson.
func (f *File) assign(i, current, label int) int {
	b := f.blocks[i]
	for current != none && !f.holds(current, i) {
		current = f.shapes[current].parent
	}
	if kind, starts := f.startsLesson(i); starts {
		lesson := Lesson{Range: b.Range, Kind: kind}
		if current != none {
			lesson.Depth = f.Lessons[current].Depth + 1
		}
		f.Lessons = append(f.Lessons, lesson)
		f.shapes = append(f.shapes, shape{parent: current, block: i, text: span{none, none}, label: label})
		current = len(f.Lessons) - 1
	}
	for holder := current; holder != none; holder = f.shapes[holder].parent {
		f.Lessons[holder].End = b.End
	}
	if start, prose := f.prose(b); prose != "" {
		lesson, shape := &f.Lessons[current], &f.shapes[current]
		marks, struck := readMarks(prose)
		if shape.text.start == none {
			shape.text = span{start, start + len(strings.TrimRight(prose, " \t|"))}
			shape.struck = struck
		}
		shape.noCheck = shape.noCheck || strings.Contains(prose, NoCheck)
		for _, mark := range marks {
			shape.marks = append(shape.marks, start+mark[0])
			lesson.Red = true
		}
	}
	return current
}

func (f *File) startsLesson(i int) (Kind, bool) {
	b := f.blocks[i]
	switch b.kind {
	case itemBlock:
		return Item, !b.quoted && (i == 0 || f.blocks[i-1].Start < b.Start)
	case headingBlock:
		return Heading, b.depth == 0
	case rowBlock:
		return Row, true
	case proseBlock, quoteBlock, tableBlock:
		return Paragraph, b.depth == 0
	default:
		return "", false
	}
}

// holds reports whether block i belongs inside a lesson that held the block before it.
func (f *File) holds(lesson, i int) bool {
	first := f.firstBlock(lesson)
	b := f.blocks[i]
	switch first.kind {
	case headingBlock:
		return b.kind != headingBlock || b.depth > 0 || b.level > first.level
	case tableBlock:
		return b.kind == rowBlock
	case itemBlock, quoteBlock:
		// People often leave an item's code block unindented.
		return b.depth > first.depth || b.kind == codeBlock && b.depth == 0 && f.isIntroduced(i)
	case proseBlock:
		return b.depth > 0 || f.paragraphHolds(lesson, i)
	default:
		return false
	}
}

// paragraphHolds reports whether block i is the code, list, table or text that a paragraph introduces.
func (f *File) paragraphHolds(paragraph, i int) bool {
	last := len(f.Lessons) - 1
	isNext := i == f.shapes[paragraph].block+1
	switch f.blocks[i].kind {
	case rowBlock:
		return true
	case codeBlock:
		return last == paragraph || f.Lessons[last].Kind == Paragraph || f.isIntroduced(i)
	case itemBlock:
		return f.Lessons[last].Kind == Item || f.blocks[i-1].kind == proseBlock && f.isIntroduced(i)
	case tableBlock, quoteBlock:
		return isNext && f.isIntroduced(i)
	case proseBlock:
		// A label holds one paragraph, unless that starts with a bold label of its own.
		parent := f.shapes[paragraph].parent
		inParagraph := parent != none && f.Lessons[parent].Kind == Paragraph
		return isNext && f.followsLabel(i) && !inParagraph && !startsBold(f.line(f.blocks[i].Start))
	default:
		return false
	}
}

// isIntroduced reports whether block i follows a label, or follows the block before it without a blank line.
func (f *File) isIntroduced(i int) bool {
	return f.blocks[i-1].End+1 == f.blocks[i].Start || f.followsLabel(i)
}

func (f *File) followsLabel(i int) bool {
	previous := f.blocks[i-1]
	return previous.kind == proseBlock && isLabel(f.text[previous.at:f.starts[previous.End]])
}

var (
	headingMark = text.Pattern(`^#{1,6}(?:[ \t]+|$)`)
	rowMark     = text.Pattern(`^\|?[ \t]*`)
	// A task box and an alert's tag stop working unless they come first.
	leadingTag = text.Pattern(`^\[(?:[ xX]\][ \t]+|![A-Za-z]+\][ \t]*\n[> \t]*)`)
)

// prose returns a block's words, without the syntax before them, and their offset.
func (f *File) prose(b block) (int, string) {
	lines := strings.TrimSuffix(f.text[b.at:f.starts[b.End]], "\n")
	firstLine, _, _ := strings.Cut(lines, "\n")
	var syntax string
	switch b.kind {
	case headingBlock:
		lines, syntax = firstLine, headingMark().FindString(firstLine)
	case tableBlock, rowBlock:
		lines, syntax = firstLine, rowMark().FindString(firstLine)
	case proseBlock:
		syntax = leadingTag().FindString(lines)
	default:
		return none, ""
	}
	return b.at + len(syntax), lines[len(syntax):]
}

// own returns the lines of lesson i that belong to no nested lesson.
func (f *File) own(i int) []Range {
	if f.Lessons[i].Kind == Heading {
		return []Range{f.firstBlock(i).Range}
	}
	return f.without(i, func(Lesson) bool { return true })
}

func (f *File) firstBlock(i int) block { return f.blocks[f.shapes[i].block] }

// level returns the level of lesson i if it is a heading, and otherwise 0.
func (f *File) level(i int) int { return f.firstBlock(i).level }
