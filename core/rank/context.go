package rank

import (
	"slices"
	"strings"

	"holdfast/core/search/terms"
	"holdfast/core/transcript"
)

// This file says what must be quoted with a candidate so that it reads as it was meant.

// minTerms is about as few content words as a sentence needs to say something.
const minTerms = 3

// context lists the candidates that c needs directly.
func (c *Candidate) context() []*Candidate {
	m := c.Message
	m.settleChoices()
	needs := append([]*Candidate{c.lead}, c.choice.needs...)
	if c.section != nil && len(c.section.choice.needs) > 0 {
		needs = append(needs, c.section)
	}
	if next := c.neighbour(1); next != nil && (next.continues && m.ByUser() || c.leadsInto(next)) {
		needs = append(needs, next)
	}
	if m.ByUser() {
		needs = append(needs, c.promptContext()...)
	} else {
		needs = append(needs, c.replyContext()...)
	}
	return slices.DeleteFunc(needs, func(needed *Candidate) bool { return needed == nil })
}

// leadsInto reports a line that ends in a colon before a block of code, which it says little without.
func (c *Candidate) leadsInto(next *Candidate) bool {
	return next.Form == Code && next.lead == c && c.overlap.contentTerms < 2*minTerms && !c.Message.ByUser()
}

func (c *Candidate) promptContext() []*Candidate {
	m := c.Message
	var needs []*Candidate
	if m.length <= shortPrompt {
		needs = append(needs, m.Candidates...)
	}
	if c.Index == 0 && len(c.choice.needs) == 0 && m.dependsOnReply() {
		needs = append(needs, m.subject()...)
	}
	if c.isQuestion() && !c.Pasted {
		needs = append(needs, m.answer())
	}
	return needs
}

func (c *Candidate) replyContext() []*Candidate {
	m := c.Message
	next, prompt := m.nextPrompt(), m.turn.prompt
	switch {
	case next != nil && next.previousReply() == m && c.isQuestion() && c.Index >= len(m.Candidates)-3:
		return firstOf(next)
	case prompt != nil && c.Index == 0 && c.has(assent|objection) && m.previous == prompt && asksSomething(prompt):
		return []*Candidate{lastQuestion(prompt)}
	}
	return nil
}

func firstOf(m *Message) []*Candidate {
	candidates := m.split()
	return candidates[:min(1, len(candidates))]
}

func lastQuestion(m *Message) *Candidate {
	for _, c := range slices.Backward(m.split()) {
		if c.isQuestion() {
			return c
		}
	}
	return nil
}

// dependsOnReply reports a prompt that reacts to Claude's reply without saying what it reacts to.
func (m *Message) dependsOnReply() bool {
	if m.previousReply() == nil || m.Event.Via == transcript.Command || m.Event.Via == transcript.CompactText {
		return false
	}
	first := m.Candidates[0]
	if first.has(assent|objection|pointing) && (m.length <= shortAnswer || first.overlap.contentTerms <= minTerms) {
		return true
	}
	return m.length <= terseAnswer && !first.isQuestion() && asksSomething(m.previous)
}

// subject is what a prompt reacts to: the question or proposal that ended the reply before it, or else its main point.
func (m *Message) subject() []*Candidate {
	reply := m.previousReply().split()
	for _, c := range slices.Backward(reply[max(0, len(reply)-4):]) {
		if !c.isQuestion() && !c.has(proposal) || c.choice.passedOver {
			continue
		}
		// "Shall I go ahead?" says nothing without the statement before it.
		if c.overlap.contentTerms <= minTerms {
			return []*Candidate{c, mainPoint(reply[max(0, c.Index-3):c.Index])}
		}
		return []*Candidate{c}
	}
	return []*Candidate{mainPoint(reply)}
}

// answer is the sentence with which Claude answered a prompt's question, or nil.
func (m *Message) answer() *Candidate {
	// A question that was typed in mid-turn, or followed by another message, is answered in a later turn.
	t := m.turn
	for later := 0; t.report == nil && t.next != nil && later < 2; later++ {
		t = t.next
	}
	if t.report == nil {
		return nil
	}
	if first := t.prompt.next; len(first.split()) > 0 {
		opening := first.Candidates[0]
		if opening.has(assent|objection) && opening.standsAlone() {
			return opening
		}
	}
	reply := t.report.split()
	return mainPoint(reply[:min(len(reply), 3)])
}

// mainPoint is the most valuable of some candidates that can stand alone, or nil.
func mainPoint(candidates []*Candidate) *Candidate {
	var best *Candidate
	for _, c := range candidates {
		if c.standsAlone() && (best == nil || c.value > best.value) {
			best = c
		}
	}
	return best
}

// standsAlone is false for what only leads in to something else, for "Good catch.", and for an option that was not chosen.
func (c *Candidate) standsAlone() bool {
	if c.Message.ByUser() {
		return true
	}
	c.Message.nextPrompt().settleChoices()
	switch {
	case c.choice.passedOver || c.Form == TableHeader:
		return false
	case c.Form == Heading || introduces(c.Text):
		return c.overlap.contentTerms > minTerms
	}
	return c.Form != Prose || c.overlap.contentTerms >= minTerms || c.has(openPoint) || strings.ContainsAny(c.Text, "`0123456789")
}

// sharesWordsWith reports whether two candidates have a content word in common.
func (c *Candidate) sharesWordsWith(other *Candidate) bool {
	var tokenizer terms.Tokenizer
	own := tokenizer.Append(nil, c.Text)
	return slices.ContainsFunc(tokenizer.Append(nil, other.Text), func(t terms.Term) bool { return slices.Contains(own, t) })
}

// wasSentAgain reports a prompt that the user sent once more, perhaps with an edit, before Claude had dealt with it.
func (m *Message) wasSentAgain() bool {
	again := m.nextPrompt()
	if !m.ByUser() || again == nil || m.Event.Via == transcript.Answer || m.turn.report != nil && m.turn.report.closesTurn && !again.interrupted {
		return false
	}
	repeated := map[termID]bool{}
	for _, c := range again.Candidates {
		for _, id := range c.terms {
			repeated[id] = true
		}
	}
	shared := 0
	for _, c := range m.Candidates {
		for _, id := range c.terms {
			if repeated[id] {
				shared++
			}
		}
	}
	return shared > 0 && shared*5 >= m.wordCount()*4
}
