package snapshot

import (
	"slices"
	"strings"
	"unicode/utf8"

	"holdfast/core/redact"
	"holdfast/core/text"
)

// A form is the Markdown shape that a sentence came from.
type form uint8

const (
	prose form = iota
	listItem
	tableRow
	heading // also a table's header, or a line that is all bold
	quotation
	code
)

// A sentence is the smallest thing that is quoted. A short list item or row counts as one.
type sentence struct {
	text    string
	form    form
	opening bool // the first of its line
	lead    int  // the sentence without which it means little, or -1
}

const (
	wholeItem        = 200   // bytes up to which a list item is not split
	shortestSentence = 12    // bytes, so that "1." or "Done!" joins what follows
	longestSentence  = 320   // units
	lineBreak        = " ⏎ " // in code
)

// Sentences splits a message into what can be pinned alone.
func Sentences(message string) (texts []string) {
	for _, s := range split(redact.Safe(redact.Head(message, 64<<10)), false) {
		texts = append(texts, s.text)
	}
	return texts
}

// split cuts masked Markdown into sentences. Of what a person typed it keeps every mark and every word.
func split(message string, typed bool) []sentence {
	s := splitter{section: -1, intro: -1, typed: typed}
	for line := range strings.Lines(message) {
		s.line(line)
	}
	unclosed := s.fenced
	s.fence, s.fenced = "", nil
	for _, line := range unclosed {
		s.line(strings.TrimLeft(line, "`~"))
	}
	return s.found
}

type splitter struct {
	typed   bool
	found   []sentence
	section int // the last heading
	intro   int // what introduces the current list or table
	parent  int // the last outer list item
	fence   string
	fenced  []string
}

func (s *splitter) line(raw string) {
	line := strings.TrimSpace(raw)
	switch last := len(s.found) - 1; {
	case s.fence != "":
		rest, closes := strings.CutSuffix(line, s.fence)
		if closes {
			rest = strings.TrimRight(rest, s.fence[:1])
		}
		if rest != "" {
			s.fenced = append(s.fenced, rest)
		}
		if closes {
			s.closeFence()
		}
	case strings.HasPrefix(line, "~~~") || strings.HasPrefix(line, "```") && strings.Count(line, "```") == 1:
		s.fence = line[:3]
	case strings.Trim(line, "-=*_|: ─") == "":
		if strings.Contains(line, "|") && last >= 0 && s.found[last].form == tableRow {
			s.found[last].form, s.intro = heading, last
		}
	case line[0] == '|':
		s.add(strings.Trim(line, "| "), tableRow, s.intro)
	case line[0] == '#' && strings.HasPrefix(strings.TrimLeft(line, "#"), " "), isAllBold(line):
		if !s.typed {
			line = strings.TrimLeft(line, "# ")
		}
		s.add(line, heading, -1)
		s.section, s.intro = last+1, last+1
	case line[0] == '>' && s.typed && strings.HasPrefix(line, "> "):
		s.found = append(s.found, sentence{text.Clip(text.OneLine(line), longestSentence), quotation, true, -1})
	case listMark(line) > 0:
		lead := s.intro
		if raw[0] == ' ' || raw[0] == '\t' {
			lead = min(s.parent, last)
		} else {
			s.parent = last + 1
		}
		if line[0]-'0' > 9 { // a number stays, since answers name it
			line = line[listMark(line):]
		}
		s.add(line, listItem, lead)
	default:
		lead := -1
		if last >= 0 && (last == s.section || introduces(s.found[last].text)) {
			lead = last
		}
		s.add(strings.TrimPrefix(line, "> "), prose, lead)
		if s.intro, s.parent = s.section, len(s.found)-1; len(s.found) > 0 && introduces(s.found[len(s.found)-1].text) {
			s.intro = len(s.found) - 1
		}
	}
}

func (s *splitter) closeFence() {
	last := len(s.found) - 1
	if block := strings.Join(s.fenced, lineBreak); last >= 0 && len(s.fenced) == 1 && len(block) < wholeItem && !strings.Contains(block, "`") {
		s.found[last].text += " `" + text.OneLine(block) + "`"
		s.found[last].form = min(s.found[last].form, listItem)
	} else if len(s.fenced) > 0 {
		s.found = append(s.found, sentence{text.Clip(text.OneLine(block), longestSentence), code, true, -1})
	}
	s.fence, s.fenced = "", nil
}

func (s *splitter) add(line string, f form, lead int) {
	if !s.typed {
		line = withoutBold(line)
	}
	for opening := true; line != ""; opening = false {
		end := len(line)
		if f == prose || len(line) > wholeItem {
			end = sentenceEnd(line, shortestSentence)
		}
		if s.typed && end > longestSentence {
			end = len(strings.TrimSuffix(text.Clip(line[:end], longestSentence), text.Ellipsis))
		}
		said := text.Clip(text.OneLine(line[:end]), longestSentence)
		if !opening && (f != prose || refersBack(said)) {
			lead = len(s.found) - 1
		} else if !opening {
			lead = -1
		}
		s.found = append(s.found, sentence{said, f, opening, lead})
		line = strings.TrimSpace(line[end:])
	}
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
		case (r == '.' || r == '!' || r == '?') && strings.HasPrefix(line[next:], " ") && line[i-1] != '.' && !slices.Contains(abbreviations, line[max(0, i-3):i]):
			return next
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
	return len(line) < 80 && strings.HasPrefix(line, "**") && strings.HasSuffix(line, "**") && strings.Count(line, "**") == 2 && !isQuestion(line[:len(line)-2])
}

// withoutBold drops bold marks, which a cut would leave unpaired. Those in code, in a power or in a glob are none.
func withoutBold(line string) string {
	var out strings.Builder
	inCode, open := false, false
	for rest := line; ; {
		before, after, found := strings.Cut(rest, "**")
		if out.WriteString(before); !found && open {
			return line
		} else if !found {
			return strings.TrimSpace(out.String())
		}
		inCode, rest = inCode != (strings.Count(before, "`")%2 == 1), after
		opens := after != "" && !strings.ContainsAny(after[:1], " /") && (before == "" || !text.IsWordByte(before[len(before)-1]) && before[len(before)-1] != '/')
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

func refersBack(s string) bool { return cuesIn(s[:min(len(s), 24)])&backReference != 0 }
