package rank

import (
	"holdfast/core/claude/transcript"
	"holdfast/core/conversation"
	"holdfast/core/text"
	"holdfast/core/text/terms"
)

// A Candidate is a sentence, with all that the ranking knows of it. It does not change once New has returned.
type Candidate struct {
	Message *Message
	Text    string
	conversation.Shape

	lead       *Candidate // what it means little without
	section    *Candidate // the heading above it
	wordingKey string     // the same for texts that differ only in case and marks
	length     int
	cues       cue
	isQuestion bool
	introduces bool // ends in a colon
	hasKeyword bool

	tokens       []terms.Token
	words        []*word
	contentTerms int // words other than "the" and its kind
	wordWeight   float64
	overlap      overlap
	likeness     likeness
	choice       choice

	sums  Row // weighted sums of its features
	value float64
}

func (c *Candidate) has(kind cue) bool { return c != nil && c.cues&kind != 0 }

// isRaw reports text that nobody wrote as part of the conversation: a paste, code or a log.
func (c *Candidate) isRaw() bool { return c.Pasted || c.Form == conversation.Code || !c.IsProse }

// isOwnWording reports a sentence of a request that its sender wrote, and did not paste or just approve.
func (c *Candidate) isOwnWording() bool {
	m := c.Message
	isPaste := c.Pasted || c.isRaw() && m.length > shortPrompt
	return !isPaste && m.Event.Kind != transcript.Plan
}

// IsListedWith reports whether c starts an entry of the list or table that other is in.
func (c *Candidate) IsListedWith(other *Candidate) bool {
	other = other.lineStart()
	return c.StartsEntry && other.StartsEntry && c.lead == other.lead && c.section == other.section
}

// neighbour is the candidate at that distance in the same message, or nil.
func (c *Candidate) neighbour(distance int) *Candidate {
	at := c.Index + distance
	if at < 0 || at >= len(c.Message.Candidates) {
		return nil
	}
	return c.Message.Candidates[at]
}

// split gives m its candidates, and the cues of its own words.
func (m *Message) split() {
	m.cues = 0
	for _, sentence := range m.Event.Sentences() {
		c := m.newCandidate(sentence)
		m.Candidates = append(m.Candidates, c)
		if c.Index == 0 {
			m.cues = c.cues
		} else if !c.Pasted {
			m.cues |= c.cues &^ openingCues
		}
	}
}

func (m *Message) newCandidate(s *conversation.Sentence) *Candidate {
	c := &Candidate{Message: m, Text: s.Text.String(), Shape: s.Shape}
	c.length = text.Units(c.Text)
	c.wordingKey = text.DedupKey(c.Text)
	c.isQuestion = s.IsQuestion()
	c.introduces = s.Introduces()
	c.cues = cuesIn(c.Text)
	if c.introduces {
		c.cues |= intention
	}
	c.IsProse = c.IsProse || c.opensWithRule()
	if s.Section != nil {
		c.section = m.Candidates[s.Section.Index]
	}
	if c.goesOnFromPrevious() {
		c.lead = c.neighbour(-1)
	} else if s.Lead != nil {
		c.lead = m.Candidates[s.Lead.Index]
	}
	return c
}

// goesOnFromPrevious reports a sentence that opens with a word such as "This", or a typed line that opens with a
// Japanese particle.
func (c *Candidate) goesOnFromPrevious() bool {
	if !c.StartsLine {
		return c.has(backReference)
	}
	return c.has(continuation) && c.Form == conversation.Prose && c.Message.Event.Kind == transcript.Prompt
}

// opensWithRule reports a sentence such as "Never touch gen/*", which is prose however many paths it names.
func (c *Candidate) opensWithRule() bool {
	const ruleWordBytes = 10
	return cuesIn(firstBytes(c.Text, ruleWordBytes))&firmRule != 0
}

func firstBytes(s string, count int) string { return s[:min(len(s), count)] }
