package lessons

import (
	"strings"
	"unicode/utf8"

	"holdfast/core/text"
)

// A shape is what edits need to know of a lesson.
type shape struct {
	parent  int   // the lesson that holds it
	block   int   // its first block
	markAt  int   // where its text starts, and so where a mark goes
	marks   []int // where its marks are
	struck  bool  // it is retired in its own right
	noCheck bool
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
		Lines:    s.lineCount(), Chars: utf8.RuneCountInString(s.text), Tokens: text.Tokens(s.text),
		Unclosed: o.unclosed, source: s, blocks: o.blocks,
	}
	room := min(len(f.blocks), f.Lines)
	f.Lessons, f.shapes = make([]Lesson, 0, room), make([]shape, 0, room)
	current := none
	for i := range f.blocks {
		current = f.take(i, current)
	}
	for i := range f.Lessons {
		lesson := &f.Lessons[i]
		lesson.Text, lesson.Own = f.slice(lesson.Range), f.join(f.own(i))
		parent := f.shapes[i].parent
		lesson.Retired = f.shapes[i].struck || parent != none && f.Lessons[parent].Retired
	}
	f.index()
	return f, nil
}

// take gives block i to a lesson, new or open, and returns that lesson.
func (f *File) take(i, current int) int {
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
		f.shapes = append(f.shapes, shape{parent: current, block: i, markAt: none})
		current = len(f.Lessons) - 1
	}
	for holder := current; holder != none; holder = f.shapes[holder].parent {
		f.Lessons[holder].End = b.End
	}
	if start, prose := f.prose(b); prose != "" {
		lesson, shape := &f.Lessons[current], &f.shapes[current]
		marks, struck := readMarks(prose)
		if shape.markAt == none {
			shape.markAt, shape.struck = start, struck
		}
		shape.noCheck = shape.noCheck || strings.Contains(prose, NoCheck)
		for _, mark := range marks {
			shape.marks, lesson.Red = append(shape.marks, start+mark), true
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
	opener := f.shapes[lesson].block
	first, previous, b := f.blocks[opener], f.blocks[i-1], f.blocks[i]
	adjacent := previous.End+1 == b.Start
	announced := func() bool { return previous.kind == proseBlock && isLabel(f.text[previous.at:f.starts[previous.End]]) }
	switch first.kind {
	case headingBlock:
		return b.kind != headingBlock || b.depth > 0 || b.level > first.level
	case tableBlock:
		return b.kind == rowBlock
	case itemBlock, quoteBlock:
		// People often leave an item's code block unindented.
		return b.depth > first.depth || b.kind == codeBlock && b.depth == 0 && (adjacent || announced())
	case proseBlock:
		next, last := i == opener+1, len(f.Lessons)-1
		switch {
		case b.depth > 0, b.kind == rowBlock:
			return true
		case b.kind == codeBlock:
			return last == lesson || f.Lessons[last].Kind == Paragraph || adjacent || announced()
		case b.kind == itemBlock:
			return f.Lessons[last].Kind == Item || previous.kind == proseBlock && (adjacent || announced())
		case b.kind == tableBlock, b.kind == quoteBlock:
			return next && (adjacent || announced())
		case b.kind == proseBlock:
			return next && announced() && !f.inParagraph(lesson) && !strings.HasPrefix(withoutMarks(f.line(b.Start)), "**")
		}
		return false
	default:
		return false
	}
}

func (f *File) inParagraph(i int) bool {
	parent := f.shapes[i].parent
	return parent != none && f.Lessons[parent].Kind == Paragraph
}

var (
	headingMark = text.Pattern(`^#{1,6}(?:[ \t]+|$)`)
	// A task box and an alert's tag stop working unless they come first.
	leadingTag = text.Pattern(`^\[(?:[ xX]\][ \t]+|![A-Za-z]+\][ \t]*\n[> \t]*)`)
)

// prose returns a block's words, without the syntax before them, and their offset.
func (f *File) prose(b block) (int, string) {
	prose := strings.TrimSuffix(f.text[b.at:f.starts[b.End]], "\n")
	end := b.at + len(prose)
	switch b.kind {
	case headingBlock:
		prose, _, _ = strings.Cut(prose, "\n")
		end = b.at + len(prose)
		prose = prose[len(headingMark().FindString(prose)):]
	case tableBlock, rowBlock:
		prose = strings.TrimLeft(strings.TrimPrefix(prose, "|"), " \t")
	case proseBlock:
		if strings.HasPrefix(prose, "[") {
			prose = prose[len(leadingTag().FindString(prose)):]
		}
	default:
		return none, ""
	}
	return end - len(prose), prose
}

// own returns the lines of lesson i that belong to no nested lesson.
func (f *File) own(i int) []Range {
	if f.Lessons[i].Kind == Heading {
		return []Range{f.blocks[f.shapes[i].block].Range}
	}
	return f.without(i, func(Lesson) bool { return true })
}

// level is that of lesson i if it is a heading, and otherwise 0.
func (f *File) level(i int) int { return f.blocks[f.shapes[i].block].level }

func (f *File) title(i int) string {
	_, title := f.prose(f.blocks[f.shapes[i].block])
	title = strings.TrimSpace(title)
	if open := strings.TrimRight(title, "#"); strings.HasSuffix(open, " ") {
		return strings.TrimSpace(open)
	}
	return title
}

func (f *File) headingsByLevel() (count [7]int) {
	for i := range f.Lessons {
		count[f.level(i)]++
	}
	return count
}

// sectionLevel is the level of the headings to index, or 0 if there is at most a title.
func (f *File) sectionLevel() int {
	count := f.headingsByLevel()
	count[1]-- // the title
	for _, level := range []int{2, 3, 1, 4, 5, 6} {
		if count[level] > 0 {
			return level
		}
	}
	return 0
}

// index cuts the file at each heading of the section level or above, so no lesson is left outside.
func (f *File) index() {
	level := f.sectionLevel()
	if level == 0 {
		return
	}
	var starts []int
	for i := range f.Lessons {
		if i == 0 || f.level(i) > 0 && f.level(i) <= level {
			starts = append(starts, i)
		}
	}
	for n, first := range starts {
		end, lastLine := len(f.Lessons), f.Lines
		if n+1 < len(starts) {
			end = starts[n+1]
			lastLine = f.Lessons[end].Start - 1
		}
		section := Section{f.trim(Range{f.Lessons[first].Start, lastLine}), Preamble}
		if f.level(first) > 0 {
			section.Title = f.title(first)
		}
		if bareTitle := end == first+1 && f.level(first) > 0 && f.level(first) < level; bareTitle {
			continue
		}
		f.Sections = append(f.Sections, section)
		for i := first; i < end; i++ {
			f.Lessons[i].Section = section.Title
		}
	}
}
