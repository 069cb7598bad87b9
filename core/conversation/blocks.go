package conversation

import (
	"cmp"
	"slices"
	"strings"

	"holdfast/core/text"
)

// This file reads the Markdown of a message. It goes line by line, because people do not type valid Markdown:
// they leave fences open, and they start a line with ">" or "#" and mean the sign itself.

const (
	wholeItem     = 60 // a list item of up to this many bytes is not split
	wrappedLine   = 50 // an editor may have wrapped a line of this many bytes
	codeLineBreak = " ⏎ "
)

type splitter struct {
	typed    bool // by a person, so every mark is kept
	pasted   bool
	adjacent bool // no empty line before the current one
	found    []*Sentence
	section  *Sentence // the last heading
	intro    *Sentence // what introduces the current list or table
	parent   *Sentence // the last outer list item
}

func (s *splitter) last() *Sentence {
	if len(s.found) == 0 {
		return nil
	}
	return s.found[len(s.found)-1]
}

// announcer is the last sentence, if it is a heading or ends in a colon.
func (s *splitter) announcer() *Sentence {
	if last := s.last(); last == s.section || last.Introduces() {
		return last
	}
	return nil
}

func (s *splitter) split(markdown string, pasted bool) {
	s.pasted = pasted
	lines := strings.Split(markdown, "\n")
	// After one fence that never closes, no later one is searched to its end, or the work would be quadratic.
	unclosed := false
	for len(lines) > 0 {
		raw := lines[0]
		lines = lines[1:]
		if fence, opens := text.OpeningFence(raw); opens {
			end := -1
			if !unclosed {
				end = slices.IndexFunc(lines, func(line string) bool { return s.closes(fence, line) })
			}
			unclosed = end < 0
			s.addFenced(lines[:end+1])
			lines = lines[end+1:]
			continue
		}
		line := strings.TrimSpace(raw)
		for len(lines) > 0 && len(line) < longestSentence*4 && isWrapped(line, strings.TrimSpace(lines[0])) {
			line += " " + strings.TrimSpace(lines[0])
			lines = lines[1:]
		}
		s.addLine(line, raw != "" && (raw[0] == ' ' || raw[0] == '\t'))
		s.adjacent = line != "" && !s.typed
	}
}

// closes also lets a person close a fence at the end of the last line that they pasted into it.
func (s *splitter) closes(fence text.Fence, line string) bool {
	if s.typed {
		line = strings.TrimSpace(line)
		line = line[len(strings.TrimRight(line, "`~")):]
	}
	return fence.ClosedBy(line)
}

// isWrapped reports whether a sentence goes on from line into next.
func isWrapped(line, next string) bool {
	if len(line) < wrappedLine || next == "" || line[0] == '#' || line[0] == '|' {
		return false
	}
	if next[0] < 'a' || next[0] > 'z' {
		return false
	}
	if slices.Contains(unfinishedEndings, line[strings.LastIndexByte(line, ' ')+1:]) {
		return true
	}
	end := line[len(line)-1]
	return (text.IsWordByte(end) || end == ',' || end == '`') && isProse(line)
}

// unfinishedEndings show that a sentence goes on, even if it has so many paths and signs that it looks like code.
var unfinishedEndings = strings.Fields("a an the and or but of to for with from that which is are")

func (s *splitter) addLine(line string, indented bool) {
	last := s.last()
	switch {
	case isRule(line):
		if strings.Contains(line, "|") && last != nil && last.Form == TableRow {
			last.Form = TableHeader
			last.StartsEntry = false
			s.intro = last
		}
	case line[0] == '|':
		s.addSentences(line, Shape{Form: TableRow, StartsEntry: true}, s.intro)
	case isHeading(line):
		if !s.typed {
			line = strings.TrimLeft(line, "# ")
		}
		s.section = nil
		s.addSentences(line, Shape{Form: Heading}, nil)
		s.section = s.last()
		s.intro = s.last()
	case s.typed && strings.HasPrefix(line, "> "):
		s.addSentences(line, Shape{Form: Quotation}, nil)
	case listMark(line) > 0, isBoldNumber(line):
		s.addListItem(line, indented)
	case (indented || s.adjacent) && last != nil && last.Form == ListItem && s.announcer() == nil:
		// The line goes on with a list item, so the list itself goes on too.
		s.addSentences(strings.TrimPrefix(line, "> "), Shape{Form: ListItem}, s.parent)
	default:
		s.addSentences(strings.TrimPrefix(line, "> "), Shape{Form: Prose}, s.announcer())
		s.intro = s.section
		s.parent = s.last()
		if s.parent.Introduces() {
			s.intro = s.parent
		}
	}
}

func (s *splitter) addListItem(line string, indented bool) {
	// A number stays in the text, because answers refer to it.
	bulleted := !startsWithDigit(line) && !isBoldNumber(line)
	if bulleted {
		line = line[listMark(line):]
	}
	shape := Shape{Form: ListItem, StartsEntry: true, Bulleted: bulleted}
	if indented {
		s.addSentences(line, shape, s.parent)
	} else {
		s.parent = s.addSentences(line, shape, s.intro)
	}
}

// addFenced adds the lines of a code fence, the closing one included.
func (s *splitter) addFenced(fenced []string) {
	var lines []string
	prose := 0
	for i, line := range fenced {
		line = strings.TrimSpace(line)
		if i == len(fenced)-1 {
			line = strings.TrimRight(line, "`~")
		}
		if line != "" {
			lines = append(lines, line)
		}
		if s.typed && strings.Count(line, " ") >= 2 && isProse(line) || len(line) > text.Units(line)*2 {
			prose++
		}
	}
	last := s.last()
	switch {
	case len(lines) == 0:
	case len(lines) == 1 && last != nil && len(lines[0]) < wholeItem && !strings.Contains(lines[0], "`"):
		last.Text.masked += " `" + text.OneLine(lines[0]) + "`"
		last.IsProse = isProse(last.Text.masked)
		last.Form = min(last.Form, ListItem)
	case s.typed && prose*2 > len(lines):
		// People put rules and specifications in fences too, and each line of those can matter.
		wasPasted := s.pasted
		s.pasted = true
		for _, line := range lines {
			s.addLine(line, false)
		}
		s.pasted = wasPasted
	default:
		// A long block is several sentences, so that it can be cut short.
		shape, lead := Shape{Form: Code, StartsLine: true}, s.announcer()
		for rest := text.OneLine(strings.Join(lines, codeLineBreak)); rest != ""; {
			cut := clauseEnd(rest)
			s.add(strings.TrimSpace(rest[:cut]), shape, lead)
			rest = strings.TrimSpace(rest[cut:])
			shape, lead = Shape{Form: Code, Continues: true}, s.last()
		}
	}
}

// addSentences splits a line into sentences, of which the first has the shape and the lead. It returns that one.
func (s *splitter) addSentences(line string, shape Shape, lead *Sentence) (first *Sentence) {
	rest := line
	if !s.typed {
		rest = withoutBold(line)
	}
	shape.StartsLine = true
	for rest != "" {
		end := len(rest)
		if shape.Form == Prose || len(rest) > wholeItem && shape.Form != TableRow {
			end = sentenceEnd(rest)
		}
		cut := clauseEnd(rest[:end])
		said := text.OneLine(rest[:cut])
		shape.BoldShare = boldShare(line, said)
		s.add(said, shape, lead)
		first = cmp.Or(first, s.last())
		rest = strings.TrimSpace(rest[cut:])
		shape = Shape{Form: shape.Form, Continues: cut < end}
		switch {
		case shape.Continues:
			lead = s.last()
		case shape.Form == Prose:
			lead = nil
		case shape.Form == ListItem:
			lead = first // and not the item's other sentences
		default:
			lead = s.last()
		}
	}
	return first
}

func (s *splitter) add(said string, shape Shape, lead *Sentence) {
	shape.Index = len(s.found)
	shape.Pasted = s.pasted
	shape.IsProse = isProse(said)
	s.found = append(s.found, &Sentence{Text: Text{said}, Shape: shape, Lead: lead, Section: s.section})
}

func startsWithDigit(s string) bool { return s != "" && s[0] >= '0' && s[0] <= '9' }

// isBoldNumber reports a list item that is written as "**1. Title** and more".
func isBoldNumber(line string) bool {
	rest, isBold := strings.CutPrefix(line, "**")
	return isBold && startsWithDigit(rest) && listMark(rest) > 0
}

// isRule reports an empty line, or one that draws a line with at most a word in it.
func isRule(line string) bool {
	return strings.Trim(line, "-=*_|: ─`") == "" || strings.Count(line, "─")*len("─") > len(line)*3/4
}

func isHeading(line string) bool {
	return line[0] == '#' && strings.HasPrefix(strings.TrimLeft(line, "#"), " ") || isAllBold(line)
}

// listMark is the length of a line's bullet or number, or 0.
func listMark(line string) int {
	rest := strings.TrimLeft(line, "0123456789")
	marks := []string{"- ", "* ", "+ ", "• ", "・"}
	if len(rest) < len(line) {
		marks = []string{". ", ") ", "、"}
	}
	for _, mark := range marks {
		if strings.HasPrefix(rest, mark) {
			return len(line) - len(rest) + len(mark)
		}
	}
	return 0
}

func isAllBold(line string) bool {
	line = strings.TrimRight(line, ":：")
	isBold := strings.HasPrefix(line, "**") && strings.HasSuffix(line, "**") && strings.Count(line, "**") == 2
	return isBold && len(line) < 80 && !isQuestion(line[:len(line)-2])
}
