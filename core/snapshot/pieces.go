package snapshot

import (
	"slices"
	"strings"
	"unicode"

	"holdfast/core/redact"
	"holdfast/core/text"
	"holdfast/core/transcript"
)

// Bounds that keep the work in proportion to the budget rather than to the session.
const (
	wholePrompt    = 400      // units up to which a prompt is one piece
	writtenPrompt  = 30       // sentences, past which the middle of a prompt was probably pasted
	messageEdge    = 16 << 10 // bytes read at each end of a huge message
	recentReplies  = 48 << 10 // bytes of the latest replies that are ranked in full
	oldestTurn     = 128      // past which a reply is below the floor, unless it has one of the user's keywords
	keywordReplies = 24       // older messages looked at for each keyword
	repliesPerTurn = 8        // so many replies age a message as much as one turn does
)

// A message is a prompt or a reply, with where it stands in the conversation.
type message struct {
	event  *transcript.Event
	age    float64 // in turns
	pieces []*piece
	cut    bool
	pastes int // pasted pieces that were taken
	spent  text.Budget

	number  int      // of a prompt
	answers *message // the reply that a prompt follows
	routine bool     // many prompts begin alike
	bare    bool     // assent, and no more
	chooses bool     // names an option

	closing    bool // a reply that ends its turn
	lastReport bool
	inProgress bool // one of the last replies of a turn that has not closed
}

// A piece is what is ranked and taken: a sentence, or a short prompt.
type piece struct {
	*message
	sentence
	index      int
	terms      []uint32
	cues       cue
	needs      []*piece // taken with it
	pasted     bool
	inner      bool // neither opens nor ends a long prompt
	keyword    bool
	restated   bool
	passedOver bool
	score      float64
	taken      bool
	because    string // a reason other than its signals
}

func (m *message) byUser() bool { return m.event.Kind == transcript.Prompt }

// messages lists what was said, the oldest first.
func (b *builder) messages() []message {
	all := make([]message, 0, len(b.Transcript.Events))
	prompts, openings := 0, map[string]int{}
	for e := range b.standing {
		switch last := len(all) - 1; {
		case e.Kind == transcript.Reply:
			all = append(all, message{event: e, closing: true})
		case e.Kind == transcript.Prompt && e.Via != transcript.CompactText:
			all = append(all, message{event: e, number: prompts})
			prompts++
			openings[opening(e.Text)]++
		case e.Kind == transcript.ToolCall && last >= 0:
			all[last].closing = false
		}
	}
	age, reported := 0.0, false
	for i := len(all) - 1; i >= 0; i-- {
		m := &all[i]
		if m.age = age; !m.byUser() {
			m.lastReport, m.inProgress = m.closing && !reported, !m.closing && !reported && age < 3.0/repliesPerTurn
			age, reported = age+1.0/repliesPerTurn, reported || m.closing
			continue
		}
		if m.routine = openings[opening(m.event.Text)] > 4; m.event.Via == transcript.Answer {
			continue
		}
		age++
		if i > 0 && !all[i-1].byUser() && m.event.Via != transcript.MidTurn {
			m.answers = &all[i-1]
		}
	}
	return all
}

func opening(prompt string) string { return prompt[:min(len(prompt), 16)] }

// cutUp gives a message its pieces, once.
func (m *message) cutUp() []*piece {
	if m.cut {
		return m.pieces
	}
	m.cut = true
	said := m.event.Text
	if m.byUser() && len(said) <= 3*wholePrompt && text.Units(said) <= wholePrompt && !strings.Contains(said, "```") {
		// Masked only if taken: there may be a hundred thousand of these.
		m.pieces = []*piece{{message: m, sentence: sentence{text: said, opening: true, lead: -1}, cues: cuesIn(said)}}
		m.bare = isBare(said)
		return m.pieces
	}
	sentences, pasted := m.sentences()
	store := make([]piece, len(sentences))
	for i, s := range sentences {
		p := &store[i]
		*p = piece{message: m, sentence: s, index: i, cues: cuesIn(s.text), pasted: pasted[i]}
		if s.lead >= 0 && !p.pasted {
			p.needs = []*piece{&store[s.lead]}
		}
		m.pieces = append(m.pieces, p)
	}
	if m.byUser() {
		own := slices.DeleteFunc(slices.Clone(m.pieces), func(p *piece) bool { return p.pasted })
		for i, p := range own {
			p.inner = i >= 3 && i < len(own)-3 && (len(own) > writtenPrompt || !p.has(firmRule))
		}
	}
	return m.pieces
}

var pasteTag = text.Pattern(`</?pasted_content[^>]*>`)

// sentences masks and splits a message. In a prompt it also tells what was pasted from what was written around it.
func (m *message) sentences() (all []sentence, pasted []bool) {
	said := m.event.Text
	if len(said) > 4*messageEdge {
		// Mask more than is kept, so that no cut falls inside a secret.
		tail := redact.Safe(said[len(said)-2*messageEdge:])
		said = redact.Head(said, messageEdge) + "\n" + strings.ToValidUTF8(tail[max(0, len(tail)-messageEdge):], "")
	}
	parts := []string{redact.Safe(said)}
	if m.byUser() && strings.Contains(said, "pasted_content") {
		parts = pasteTag().Split(parts[0], -1)
	}
	for i, part := range parts {
		offset := len(all)
		for _, s := range split(part, m.byUser()) {
			if s.lead >= 0 {
				s.lead += offset
			}
			if i%2 == 1 {
				s.text = "(pasted) " + s.text
			}
			all, pasted = append(all, s), append(pasted, m.byUser() && (i%2 == 1 || s.form == code || s.form == tableRow || s.form == quotation || !isProse(s.text)))
		}
	}
	return all, pasted
}

// isProse tells writing from logs and code, by how much of it is letters.
func isProse(s string) bool {
	letters, others, inCode := 0, 0, false
	for _, r := range s {
		switch {
		case r == '`':
			inCode = !inCode
		case inCode:
		case r > unicode.MaxASCII && unicode.IsLetter(r):
			letters += 3
		case r == ' ' || unicode.IsLetter(r):
			letters++
		default:
			others++
		}
	}
	return others*6 <= letters && strings.Count(s, "=")+strings.Count(s, "|") < 2 && (strings.Contains(s, " ") || len(s) != text.Units(s) || len(s) < 12)
}
