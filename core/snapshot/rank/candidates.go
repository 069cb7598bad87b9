package rank

import (
	"strings"
	"unicode"

	"holdfast/core/claude/transcript"
	"holdfast/core/conversation"
	"holdfast/core/text"
)

const (
	// hugeMessage is the size in bytes past which only the two ends of a message are read.
	hugeMessage = 64 << 10
	messageEdge = 16 << 10
	// messageOverhead makes the bound on ranked text a bound on the number of messages too.
	messageOverhead = 64
)

// A Candidate is a sentence, a list item, a table row or a block of code. It is the smallest thing that is quoted.
type Candidate struct {
	Message    *Message
	Index      int
	Text       string // Its secrets are masked, and it is on one line.
	Form       Form
	StartsLine bool
	Bulleted   bool
	Pasted     bool
	Taken      bool // Select has taken it.

	lead      *Candidate // The candidate means little without this one, such as the line that introduces its list.
	section   *Candidate // This is the heading above it.
	isEntry   bool       // It starts an item of a list, or a row of a table.
	continues bool       // It is the rest of a sentence that was too long.
	boldShare float64
	isProse   bool
	length    int
	cues      cue

	words        []*word
	contentTerms int // This many of its terms are not words such as "the".
	wordWeight   float64
	overlap      overlap
	likeness     likeness

	sums       Row // These are the weighted sums of its features.
	value      float64
	hasKeyword bool
	choice     choice
	reason     string // It is set when the candidate was taken for another reason than its value.
}

func (c *Candidate) has(kind cue) bool { return c != nil && c.cues&kind != 0 }

func (c *Candidate) isQuestion() bool { return isQuestion(c.Text) }

// isRaw reports text that nobody wrote as part of the conversation: a paste, code or a log.
func (c *Candidate) isRaw() bool { return c.Pasted || c.Form == Code || !c.isProse }

// IsListedWith reports whether c starts an entry of the list or table that other is in.
func (c *Candidate) IsListedWith(other *Candidate) bool {
	for !other.StartsLine && other.Index > 0 {
		other = other.neighbour(-1)
	}
	return c.isEntry && other.isEntry && c.lead == other.lead && c.section == other.section
}

// neighbour is the candidate at that distance in the same message, or nil.
func (c *Candidate) neighbour(distance int) *Candidate {
	at := c.Index + distance
	if at < 0 || at >= len(c.Message.Candidates) {
		return nil
	}
	return c.Message.Candidates[at]
}

func (m *Message) rankedBytes() int {
	return min(len(m.Event.Text.String()), hugeMessage) + messageOverhead
}

// Sentences splits a message into the parts that can be pinned alone.
func Sentences(message conversation.Text) []string {
	var s splitter
	s.split(message.Head(hugeMessage).String(), false)
	texts := make([]string, len(s.found))
	for i, c := range s.found {
		texts[i] = c.Text
	}
	return texts
}

// split gives a message its candidates, once, and returns them.
func (m *Message) split() []*Candidate {
	if m.isSplit {
		return m.Candidates
	}
	m.isSplit = true
	s := splitter{typed: m.Event.Kind == transcript.Prompt}
	said := m.Event.Text.String()
	if len(said) > hugeMessage {
		s.split(bothEnds(said), len(m.Event.Pasted) > 0)
	} else {
		done := 0
		for _, paste := range m.Event.Pasted {
			s.split(said[done:paste.Start], false)
			s.split(said[paste.Start:paste.End], true)
			done = paste.End
		}
		s.split(said[done:], false)
	}
	m.Candidates = s.found
	m.cues = 0
	for i, c := range m.Candidates {
		c.Message = m
		c.Index = i
		c.length = text.Units(c.Text)
		c.isProse = isProse(c.Text) || opensWithRule(c.Text)
		c.cues = cuesIn(c.Text)
		if !c.Pasted {
			m.cues |= c.cues &^ openingCues
		}
	}
	if len(m.Candidates) > 0 {
		m.cues |= m.Candidates[0].cues
	}
	return m.Candidates
}

// bothEnds keeps the two ends of a huge message, where people write their own words.
func bothEnds(said string) string {
	tail := strings.ToValidUTF8(said[len(said)-messageEdge:], "")
	return text.Head(said, messageEdge) + "\n\n" + text.Ellipsis + tail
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

// opensWithRule reports a sentence such as "Never touch gen/*", which is prose however many paths it names.
func opensWithRule(s string) bool {
	const ruleWordBytes = 10
	return hasCueWithin(s, ruleWordBytes, firmRule)
}
