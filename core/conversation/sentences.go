package conversation

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"holdfast/core/claude/transcript"
	"holdfast/core/text"
)

// This file says what a sentence is, and where one ends. blocks.go finds the lines, lists and code around them.

const (
	// HugeMessage is the size in bytes past which only the two ends of a message are split.
	HugeMessage = 64 << 10
	messageEdge = 16 << 10

	shortestSentence = 12  // a shorter one, such as "Done!", joins the next
	longestSentence  = 320 // a longer one is split at a clause
)

// A Form is the Markdown shape that a sentence came from.
type Form uint8

// The forms.
const (
	Prose Form = iota
	ListItem
	TableRow
	TableHeader
	Heading // or a line that is all bold
	Quotation
	Code
)

// A Sentence is the smallest part of a message that is quoted or pinned. It can also be a heading, a short list
// item, a table row or a block of code.
type Sentence struct {
	Text Text // on one line
	Shape
	// Lead is what the sentence means little without, such as the line that introduces its list. It may be nil.
	Lead    *Sentence
	Section *Sentence // the heading above it, or nil
}

// A Shape is where a sentence stood in its message, and what it looked like there.
type Shape struct {
	Index       int
	Form        Form
	StartsLine  bool
	StartsEntry bool // of a list or a table
	Bulleted    bool
	Pasted      bool
	Continues   bool // the rest of a sentence that was too long
	IsProse     bool // writing, and not a log or code
	BoldShare   float64
}

// Sentences splits the text of e.
func (e *Event) Sentences() []*Sentence {
	s := splitter{typed: e.Kind == transcript.Prompt || e.Speaker == Program}
	said := e.Text.masked
	if len(said) > HugeMessage {
		// People write their own words before and after what they paste.
		tail := strings.ToValidUTF8(said[len(said)-messageEdge:], "")
		s.split(text.Head(said, messageEdge)+"\n\n"+text.Ellipsis+tail, len(e.Pasted) > 0)
		return s.found
	}
	done := 0
	for _, paste := range e.Pasted {
		s.split(said[done:paste.Start], false)
		s.split(said[paste.Start:paste.End], true)
		done = paste.End
	}
	s.split(said[done:], false)
	return s.found
}

// SentenceTexts is the text of each of Sentences.
func (e *Event) SentenceTexts() []string {
	var texts []string
	for _, s := range e.Sentences() {
		texts = append(texts, s.Text.masked)
	}
	return texts
}

// Introduces reports whether the sentence ends in a colon.
func (s *Sentence) Introduces() bool {
	return s != nil && (strings.HasSuffix(s.Text.masked, ":") || strings.HasSuffix(s.Text.masked, "："))
}

// IsQuestion reports whether the sentence ends as a question does.
func (s *Sentence) IsQuestion() bool { return isQuestion(s.Text.masked) }

func isQuestion(s string) bool {
	return strings.HasSuffix(s, "?") || strings.HasSuffix(s, "？") || strings.HasSuffix(s, "か。")
}

var abbreviations = []string{"e.g", "i.e", " vs", "etc", " cf"}

// sentenceEnd does not end a sentence inside a code span, as general splitters do.
func sentenceEnd(line string) int {
	inCode := false
	for i, r := range line {
		next := min(i+utf8.RuneLen(r), len(line))
		switch {
		case r == '`':
			inCode = !inCode
		case inCode || i < shortestSentence:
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
	for _, mark := range []string{codeLineBreak, "; ", " — ", "、", "，", ", "} {
		if at := strings.LastIndex(head, mark); at > len(head)/2 {
			return at + len(mark)
		}
	}
	return len(head)
}

// isProse tells writing from logs and code by how much of it is letters.
func isProse(s string) bool {
	letters, others := 0, 0
	inCode := false
	for _, r := range s {
		switch {
		case r == '`':
			inCode = !inCode
		case inCode:
		case r == ' ' || (r|0x20) >= 'a' && (r|0x20) <= 'z':
			letters++
		case r > unicode.MaxASCII && unicode.IsLetter(r):
			letters += 3
		default:
			others++
		}
	}
	hasWords := strings.Contains(s, " ") || len(s) != text.Units(s) || len(s) < shortestSentence
	return hasWords && others*6 <= letters && strings.Count(s, "=")+strings.Count(s, "|") < 2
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
