package rank

import (
	"slices"
	"strings"
	"unicode/utf8"

	"holdfast/core/text"
)

// This file splits Markdown into candidates. It goes line by line, because people do not type valid Markdown:
// they leave fences open, and they start a line with ">" or "#" and mean the sign itself.

// A Form is the Markdown shape that a candidate came from.
type Form uint8

// The forms.
const (
	Prose Form = iota
	ListItem
	TableRow
	TableHeader
	Heading // A line that is all bold counts as a heading too.
	Quotation
	Code
)

const (
	wholeItem        = 60  // A list item of up to this many bytes is not split.
	shortestSentence = 12  // A shorter one, such as "1." or "Done!", joins the next.
	longestSentence  = 320 // A longer one is split at a clause.
	wrappedLine      = 50  // A line of this many bytes may have been wrapped by an editor.
	codeLineBreak    = " ⏎ "
)

type splitter struct {
	typed    bool // A person typed the text, so every mark in it is kept.
	pasted   bool
	adjacent bool // No empty line came before the current one.
	found    []*Candidate
	section  *Candidate // This is the last heading.
	intro    *Candidate // This introduces the current list or table.
	parent   *Candidate // This is the last outer list item.
}

func (s *splitter) last() *Candidate {
	if len(s.found) == 0 {
		return nil
	}
	return s.found[len(s.found)-1]
}

func (s *splitter) split(markdown string, pasted bool) {
	s.pasted = pasted
	lines := strings.Split(markdown, "\n")
	unclosed := false // After one fence that never closes, no later one is searched to its end.
	for len(lines) > 0 {
		raw := lines[0]
		lines = lines[1:]
		line := strings.TrimSpace(raw)
		if opensFence(line) {
			end := -1
			if !unclosed {
				closes := func(l string) bool { return strings.HasSuffix(strings.TrimSpace(l), line[:3]) }
				end = slices.IndexFunc(lines, closes)
			}
			unclosed = end < 0
			s.addFenced(lines[:end+1])
			lines = lines[end+1:]
			continue
		}
		for len(lines) > 0 && len(line) < longestSentence*4 && isWrapped(line, strings.TrimSpace(lines[0])) {
			line += " " + strings.TrimSpace(lines[0])
			lines = lines[1:]
		}
		s.addLine(line, raw != "" && (raw[0] == ' ' || raw[0] == '\t'))
		s.adjacent = line != "" && !s.typed
	}
}

func opensFence(line string) bool {
	return strings.HasPrefix(line, "~~~") || strings.HasPrefix(line, "```") && strings.Count(line, "```") == 1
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
			last.isEntry = false
			s.intro = last
		}
	case line[0] == '|':
		s.add(Candidate{Text: line, Form: TableRow, lead: s.intro, isEntry: true})
	case isHeading(line):
		if !s.typed {
			line = strings.TrimLeft(line, "# ")
		}
		s.section = nil
		s.add(Candidate{Text: line, Form: Heading})
		s.section = s.last()
		s.intro = s.last()
	case s.typed && strings.HasPrefix(line, "> "):
		s.add(Candidate{Text: line, Form: Quotation})
	case listMark(line) > 0, isBoldNumber(line):
		s.addListItem(line, indented)
	default:
		c := Candidate{Text: strings.TrimPrefix(line, "> "), Form: Prose}
		if last != nil && (last == s.section || introduces(last.Text) || s.typed && opensWith(line, continuation)) {
			c.lead = last
		} else if (indented || s.adjacent) && last != nil && last.Form == ListItem {
			// The line goes on with a list item, so the list itself goes on too.
			c.Form = ListItem
			c.lead = s.parent
			s.add(c)
			return
		}
		s.add(c)
		s.intro = s.section
		s.parent = s.last()
		if s.parent != nil && introduces(s.parent.Text) {
			s.intro = s.parent
		}
	}
}

func (s *splitter) addListItem(line string, indented bool) {
	c := Candidate{Text: line, Form: ListItem, lead: s.intro, isEntry: true}
	if indented {
		c.lead = s.parent
	}
	// A number stays in the text, because answers refer to it.
	if !startsWithDigit(line) && !isBoldNumber(line) {
		c.Text = line[listMark(line):]
		c.Bulleted = true
	}
	first := len(s.found)
	s.add(c)
	if !indented && first < len(s.found) {
		s.parent = s.found[first]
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
		last.Text += " `" + text.OneLine(lines[0]) + "`"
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
		const enoughLines = 40
		block := text.OneLine(strings.Join(lines[:min(len(lines), enoughLines)], codeLineBreak))
		c := &Candidate{Text: text.Clip(block, longestSentence), Form: Code, StartsLine: true, section: s.section}
		c.Pasted = s.pasted
		if last != nil && (last == s.section || introduces(last.Text)) {
			c.lead = last
		}
		s.found = append(s.found, c)
	}
}

// add splits the text of line into sentences, and adds a candidate for each.
func (s *splitter) add(line Candidate) {
	rest := line.Text
	marked := rest
	if !s.typed && strings.Contains(rest, "**") {
		rest = withoutBold(rest)
	}
	first := len(s.found)
	line.StartsLine = true
	line.Pasted = s.pasted
	line.section = s.section
	for rest != "" {
		end := len(rest)
		if line.Form == Prose || len(rest) > wholeItem && line.Form != TableRow {
			end = sentenceEnd(rest, shortestSentence)
		}
		cut := clauseEnd(rest[:end])
		c := line
		c.Text = text.OneLine(rest[:cut])
		c.boldShare = boldShare(marked, c.Text)
		if !c.StartsLine && (c.Form != Prose || c.continues || refersBack(c.Text)) {
			c.lead = s.last()
		}
		// The later sentences of a list item belong to its first, and not to each other.
		if c.Form == ListItem && c.lead != nil && !c.StartsLine && !c.continues && !refersBack(c.Text) {
			c.lead = s.found[first]
		}
		s.found = append(s.found, &c)
		rest = strings.TrimSpace(rest[cut:])
		line = Candidate{Form: c.Form, Pasted: c.Pasted, section: c.section, continues: cut < end}
	}
}

// boldShare is how much of a sentence is bold in the line that it came from.
func boldShare(line, sentence string) float64 {
	// The rest of a huge line is not searched again for each of its sentences.
	line = line[:min(len(line), 4*longestSentence)]
	bold := 0
	isBold := false
	for part := range strings.SplitSeq(line, "**") {
		if isBold && strings.Contains(sentence, part) {
			bold += len(part)
		}
		isBold = !isBold
	}
	return min(1, float64(bold)/float64(len(sentence)+1))
}

// clauseEnd is where to cut a sentence so that its first part is not too long.
func clauseEnd(sentence string) int {
	if len(sentence) <= longestSentence {
		return len(sentence)
	}
	head := text.Clip(sentence, longestSentence)
	if head == sentence {
		return len(sentence)
	}
	head = strings.TrimSuffix(head, text.Ellipsis)
	for _, mark := range []string{"; ", " — ", "、", "，", ", "} {
		if at := strings.LastIndex(head, mark); at > len(head)/2 {
			return at + len(mark)
		}
	}
	return len(head)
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

var abbreviations = []string{"e.g", "i.e", " vs", "etc", " cf"}

// sentenceEnd does not end a sentence inside a code span, as general splitters do.
func sentenceEnd(line string, shortest int) int {
	inCode := false
	for i, r := range line {
		next := min(i+utf8.RuneLen(r), len(line))
		switch {
		case r == '`':
			inCode = !inCode
		case inCode || i < shortest:
		case r == '。' || r == '！' || r == '？':
			if after, _ := utf8.DecodeRuneInString(line[next:]); !strings.ContainsRune("」）』”)", after) {
				return next
			}
		case (r == '.' || r == '!' || r == '?') && strings.HasPrefix(line[next:], " "):
			if line[i-1] != '.' && !slices.Contains(abbreviations, line[max(0, i-3):i]) {
				return next
			}
		}
	}
	return len(line)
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

// withoutBold drops bold marks, which a cut would leave unpaired. Those in code, in a power or in a glob are none.
func withoutBold(line string) string {
	var out strings.Builder
	inCode, open := false, false
	for rest := line; ; {
		before, after, found := strings.Cut(rest, "**")
		out.WriteString(before)
		if !found && open {
			return line
		}
		if !found {
			return strings.TrimSpace(out.String())
		}
		if strings.Count(before, "`")%2 == 1 {
			inCode = !inCode
		}
		rest = after
		isInWord := before != "" && (text.IsWordByte(before[len(before)-1]) || strings.HasSuffix(before, "/"))
		opens := after != "" && !strings.ContainsAny(after[:1], " /") && !isInWord
		if inCode || !open && !opens {
			out.WriteString("**")
		} else {
			open = !open
		}
	}
}

func introduces(s string) bool { return strings.HasSuffix(s, ":") || strings.HasSuffix(s, "：") }

func isQuestion(s string) bool {
	return strings.HasSuffix(s, "?") || strings.HasSuffix(s, "？") || strings.HasSuffix(s, "か。")
}

// refersBack reports a sentence that starts with a word such as "This" or "But".
func refersBack(s string) bool { return opensWith(s, backReference) }

// opensWith looks for a cue in the first few words only, which costs little.
func opensWith(s string, kind cue) bool {
	const openingBytes = 24
	return hasCueWithin(s, openingBytes, kind)
}

func hasCueWithin(s string, limit int, kind cue) bool {
	return cuesIn(s[:min(len(s), limit)])&kind != 0
}
