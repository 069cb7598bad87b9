package rank

import (
	"slices"
	"strings"

	"holdfast/core/claude/transcript"
	"holdfast/core/conversation"
)

// This file says what must be quoted with a candidate so that it reads as it was meant.

// minTerms is about as few content words as a sentence needs to say something.
const minTerms = 3

// latestSteps is how many of the last messages of an unfinished turn show what Claude was in the middle of.
const latestSteps = 3

// shortList is the length up to which a prompt that answers point by point stays together.
const shortList = 800

// subjectReach is how many candidates before a vague question its subject is looked for.
const subjectReach = 8

// context lists the candidates that c needs directly.
func (c *Candidate) context() []*Candidate {
	m := c.Message
	needs := slices.Clone(c.choice.needs)
	if c.needsLead() {
		needs = append(needs, c.lead)
	}
	if c.section != nil && len(c.section.choice.needs) > 0 {
		needs = append(needs, c.section)
	}
	if next := c.neighbour(1); next != nil && next.Continues && m.IsRequest() && !c.isRaw() {
		needs = append(needs, next)
	}
	needs = append(needs, m.correction())
	if m.IsRequest() {
		needs = append(needs, c.promptContext()...)
	} else {
		needs = append(needs, c.replyContext()...)
	}
	return slices.DeleteFunc(needs, func(needed *Candidate) bool { return needed == nil })
}

// correction is the start of the next prompt, if that takes back or contradicts the turn that m opens or ends.
func (m *Message) correction() *Candidate {
	next := m.turn.nextPrompt
	if next == nil || !m.IsRequest() && !m.endsTurn() {
		return nil
	}
	if len(next.Candidates) > 0 && next.Candidates[0].has(retraction) {
		return next.Candidates[0]
	}
	return nil
}

// needsLead is false for a whole sentence that only happens to follow a heading.
func (c *Candidate) needsLead() bool {
	if c.lead == nil {
		return false
	}
	return c.Form != conversation.Prose || c.lead.Form != conversation.Heading || c.has(backReference) || c.contentTerms <= minTerms
}

func (c *Candidate) leadsIn() bool {
	return c.Form == conversation.Heading || c.Form == conversation.TableHeader || c.introduces
}

// isUnder reports whether c follows from that lead-in, or from a later one such as an item of its list.
func (c *Candidate) isUnder(lead *Candidate) bool {
	return c != nil && c.lead != nil && c.lead.Index >= lead.Index
}

func (c *Candidate) promptContext() []*Candidate {
	m := c.Message
	var needs []*Candidate
	if m.length <= shortPrompt {
		needs = append(needs, m.Candidates...)
	} else if c.isListed() && !c.Pasted && m.length <= shortList {
		needs = append(needs, slices.DeleteFunc(slices.Clone(m.Candidates), (*Candidate).isRaw)...)
	}
	// A line of a log says nothing without the words that it was sent with.
	if c.isRaw() && !m.Candidates[0].Pasted && m.Candidates[0].Form == conversation.Prose {
		needs = append(needs, m.Candidates[0])
	}
	if !c.isRaw() && (c.has(pointing) || c.introduces) {
		needs = append(needs, c.pointedTo()...)
	}
	if c.Index == 0 && len(c.choice.needs) == 0 && m.dependsOnReply() {
		needs = append(needs, m.subject()...)
	}
	if report := m.finalReply(); c.isQuestion && !c.Pasted && report != nil && m.turn.edits == 0 {
		needs = append(needs, mainPoint(report.Candidates[:min(len(report.Candidates), 4)]))
	}
	return needs
}

func lengthOf(candidates []*Candidate) (length int) {
	for _, c := range candidates {
		length += c.length
	}
	return length
}

// pointedTo is the paste or the quotation right after a sentence such as "keep this part", or else right before it.
// Of a long one it is the nearest lines.
func (c *Candidate) pointedTo() (block []*Candidate) {
	for _, step := range []int{+1, -1} {
		for at := c.neighbour(step); at != nil && lengthOf(block) < shortPrompt; at = at.neighbour(step) {
			if !at.isRaw() && at.Form != conversation.Quotation {
				break
			}
			block = append(block, at)
		}
		if block != nil {
			break
		}
	}
	return block
}

// outcome is how Claude's report on an order opens, or nil. Without it, an old order would read as still open.
func (m *Message) outcome() *Candidate {
	report := m.finalReply()
	if !m.IsRequest() || m.Event.Via == transcript.Answer || report == nil {
		return nil
	}
	// With no work done, a question comes with its answer instead, and a choice with its option. A long reply is then
	// a discussion, and its first sentence would say nothing of how that ended.
	if m.next == report && !m.turn.hasCalls {
		if m.asks() || report.length > shortPrompt || slices.ContainsFunc(m.Candidates, (*Candidate).isChoice) {
			return nil
		}
	}
	opening := slices.Clone(report.Candidates[:min(len(report.Candidates), 4)])
	opening = slices.DeleteFunc(opening, func(c *Candidate) bool { return c.choice.passedOver })
	if len(opening) == 0 {
		return nil
	}
	for _, says := range []func(*Candidate) bool{(*Candidate).opensReport, (*Candidate).standsAlone} {
		if at := slices.IndexFunc(opening, says); at >= 0 {
			return opening[at]
		}
	}
	return opening[0]
}

// opensReport reports a plain sentence, or a first one that leads in to a list, such as "Done:".
func (c *Candidate) opensReport() bool {
	return c.isStatement() || c.Index == 0 && c.Form == conversation.Prose && c.introduces
}

// isStatement reports a plain sentence. One entry of a list could be mistaken for the whole, or for the one meant.
func (c *Candidate) isStatement() bool {
	isCourtesy := c.has(pleasantry) && c.contentTerms <= minTerms
	return c.Form == conversation.Prose && !c.isQuestion && !c.leadsIn() && !isCourtesy
}

func (c *Candidate) replyContext() []*Candidate {
	m := c.Message
	var needs []*Candidate
	next, prompt := m.turn.nextPrompt, m.turn.prompt
	// Without its label, what is said of one option would be read as said of the one before.
	if !c.StartsLine {
		if name, _ := optionLabels(c.lineStart().Text); name != "" {
			needs = append(needs, c.lineStart())
		}
	}
	if c.isQuestion && c.isVague() {
		needs = append(needs, mainPoint(m.Candidates[max(0, c.Index-subjectReach):c.Index]))
	}
	if c.isQuestion && c.has(otherOption) {
		needs = append(needs, c.firstOption())
	}
	if c.isQuestion && next != nil && next.previousReply() == m && c.Index >= len(m.Candidates)-3 {
		needs = append(needs, firstOf(next)...)
	}
	if c.Index == 0 && c.has(assent|objection) && m.previous == prompt && prompt.asks() {
		needs = append(needs, lastQuestion(prompt))
	}
	return needs
}

// firstOption is the proposal before a question such as "Or should we leave it?". Without it, a "yes" would seem to
// choose the second option.
func (c *Candidate) firstOption() *Candidate {
	for _, earlier := range slices.Backward(c.Message.Candidates[max(0, c.Index-subjectReach):c.Index]) {
		if earlier.isQuestion || earlier.has(proposal) {
			return earlier
		}
	}
	return c.neighbour(-1)
}

// isVague reports a sentence such as "Does this look right?", which does not say what it is about.
func (c *Candidate) isVague() bool {
	if c.has(proposal) && c.contentTerms <= minTerms { // "Want me to go ahead?"
		return true
	}
	return c.contentTerms < minTerms || c.has(pointing|backReference) && c.contentTerms <= 2*minTerms
}

func firstOf(m *Message) []*Candidate { return m.Candidates[:min(1, len(m.Candidates))] }

func lastQuestion(m *Message) *Candidate {
	for _, c := range slices.Backward(m.Candidates) {
		if c.isQuestion {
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
	if first.has(assent|objection|pointing) && (m.length <= shortAnswer || first.contentTerms <= minTerms) {
		return true
	}
	isAnswer := m.length <= terseAnswer || first.has(assent) || first.Form == conversation.ListItem && !first.Bulleted
	return isAnswer && !first.isQuestion && m.previousReply().asks()
}

// subject is what a prompt reacts to: all of a short reply, or else the question or proposal that ends the reply,
// with all that it offers. Without one it is the reply's main point.
func (m *Message) subject() []*Candidate {
	reply := m.previousReply().Candidates
	if lengthOf(reply) <= shortPrompt {
		return reply
	}
	if last := reply[len(reply)-1]; m.has(pointing) && (last.isRaw() || last.Form == conversation.Quotation) {
		return append(last.pointedTo(), last)
	}
	const reach = 4 // sentences from the end; the entries of a list do not count
	passed := 0
	for _, c := range slices.Backward(reply) {
		if (c.isQuestion || c.has(proposal)) && !c.choice.passedOver && (!c.isListed() || c.Index >= len(reply)-reach) {
			return append(c.offered(), c.withEarlierQuestions()...)
		}
		if !c.isListed() {
			passed++
		}
		if passed == reach {
			break
		}
	}
	return []*Candidate{mainPoint(reply)}
}

// withEarlierQuestions is c and the questions that come right before it. One "yes" answers them all.
func (c *Candidate) withEarlierQuestions() []*Candidate {
	questions := []*Candidate{c}
	for at := c.neighbour(-1); at != nil && at.isQuestion && len(questions) < maxOptions; at = at.neighbour(-1) {
		if !at.choice.passedOver {
			questions = append(questions, at)
		}
	}
	return questions
}

// lineStart is the first candidate on the line of c.
func (c *Candidate) lineStart() *Candidate {
	for !c.StartsLine && c.Index > 0 {
		c = c.neighbour(-1)
	}
	return c
}

func (c *Candidate) isListed() bool {
	return c.Form == conversation.ListItem || c.Form == conversation.TableRow
}

// offered is the entries of the list that a question is in, or that stands right after or before its line.
// Without such a list, it is the reply's numbered headings. A "yes" accepts them all.
func (c *Candidate) offered() (entries []*Candidate) {
	for _, step := range []int{+1, -1} {
		at := c.neighbour(+1)
		if step < 0 {
			at = c.lineStart().neighbour(-1)
		}
		for ; at != nil && at.isListed() && len(entries) < maxOptions; at = at.neighbour(step) {
			if at.StartsEntry && !at.choice.passedOver {
				entries = append(entries, at)
			}
		}
		if entries != nil && !c.isListed() {
			return entries
		}
	}
	for _, o := range c.Message.options() {
		if o.Form == conversation.Heading && !o.choice.passedOver && len(entries) < maxOptions {
			entries = append(entries, o.Candidate)
		}
	}
	return entries
}

// mainPoint is the one of some candidates that says most for its length, or nil if none can stand alone.
func mainPoint(candidates []*Candidate) *Candidate {
	// The added length keeps a mere fragment from winning.
	const leeway = 80
	worth := func(c *Candidate) float64 { return c.value / float64(c.length+leeway) }
	var best *Candidate
	for _, c := range candidates {
		if c.isStatement() && c.standsAlone() && (best == nil || worth(c) > worth(best)) {
			best = c
		}
	}
	return best
}

// standsAlone is false for a courtesy, the announcement of a step that is over, and an option that was not chosen.
func (c *Candidate) standsAlone() bool {
	m := c.Message
	if m.IsRequest() && m.Event.Kind != transcript.Plan {
		if isBareAssent(m.text()) && m.required == "" && m.Event.Via != transcript.Answer {
			return len(c.context()) > len(m.Candidates)
		}
		return !c.isRaw() || c.contentTerms >= minTerms || m.length <= shortPrompt
	}
	switch {
	case c.choice.passedOver || c.Form == conversation.TableHeader:
		return false
	case c.Form == conversation.Code:
		return !c.Continues && c.length < 20*c.contentTerms // with fewer words it is a drawing
	case c.has(pleasantry) && c.contentTerms <= minTerms+1:
		return false
	case c.isNarration():
		return false
	case c.Form == conversation.Heading || c.introduces:
		return c.contentTerms > minTerms
	}
	isExact := strings.ContainsAny(c.Text, "`0123456789")
	return c.Form != conversation.Prose || c.contentTerms >= minTerms || c.has(openPoint) || isExact
}

// isNarration reports the announcement of a step that is over.
func (c *Candidate) isNarration() bool {
	m := c.Message
	return !m.IsRequest() && c.announcesStep() && (m.laterReports > 0 || m.laterMessages >= latestSteps)
}

// announcesStep reports a sentence such as "Let me run the tests", with which Claude only leads in to a tool call.
func (c *Candidate) announcesStep() bool {
	if c.Message.closesTurn || c.has(finding|consequence|omission|contrast) {
		return false
	}
	return c.has(narration) || c.has(intention) && c.neighbour(1) == nil
}

// isRepeatedByNext reports a prompt that the user sent once more, perhaps with more words, before Claude had dealt with it.
func (m *Message) isRepeatedByNext() bool {
	again := m.turn.nextPrompt
	if !m.fromOwner || again == nil || m.Event.Via == transcript.Answer {
		return false
	}
	if m.turn.report != nil && m.turn.report.closesTurn && !again.interrupted {
		return false
	}
	repeated := map[*word]bool{}
	for _, c := range again.Candidates {
		for _, w := range c.words {
			repeated[w] = true
		}
	}
	isNew := func(w *word) bool { return !repeated[w] }
	saysMore := func(c *Candidate) bool { return len(c.words) == 0 || slices.ContainsFunc(c.words, isNew) }
	return !slices.ContainsFunc(m.Candidates, saysMore)
}
