package snapshot

import (
	"fmt"
	"slices"

	"holdfast/core/config"
	"holdfast/core/redact"
	"holdfast/core/text"
	"holdfast/core/transcript"
)

const (
	messageShare = 25 // percent of the budget that one message may take
	mostPasted   = 3  // pieces of one prompt
	leastCost    = 5  // of a piece, beside its text
)

type selector struct {
	*builder
	said map[string]bool // the gist of each piece taken
}

// addConversation fills the room that is left, and returns how many of the user's messages stay out.
func (b *builder) addConversation() (leftByUser int) {
	b.room -= headingCost(Conversation)
	s := selector{b, b.pinnedText}
	all := b.messages()
	pool := s.pool(all)
	s.takeKeywordHits(all)
	for _, p := range pool {
		if p.score >= floor && b.room > 0 {
			s.take(p, &b.room)
		} else if p.score >= floor {
			b.ranked[p.event.Line] = true
		}
	}
	for i := range all {
		m := &all[i]
		if item := m.item(); item.Text != "" {
			b.add(item)
		} else if !b.wholePins[m.event.Line] {
			if b.LeftOut++; m.byUser() {
				leftByUser++
			}
		}
	}
	return leftByUser
}

// takeKeywordHits gives the user's keywords turns, the newest hits first, so that a common word cannot crowd out a rare one.
func (s selector) takeKeywordHits(all []message) {
	var hits [][]*piece
	for _, k := range s.Keywords {
		if k.Off || k.Origin == config.Default {
			continue
		}
		var found []*piece
		holds := text.NewFinder(k.Word).In
		for i := len(all) - 1; i >= 0 && len(found) < 2*keywordReplies; i-- {
			if !holds(all[i].event.Text) {
				continue
			}
			for _, p := range all[i].cutUp() {
				if holds(p.text) {
					p.because, found = fmt.Sprintf("has your keyword “%s”", k.Word), append(found, p)
				}
			}
		}
		hits = append(hits, found)
	}
	share := s.share(keywordShare)
	before := share
	for round := range 2 * keywordReplies {
		for _, found := range hits {
			if round < len(found) {
				s.take(found[round], &share)
			}
		}
	}
	s.room -= before - share
}

// take adds p with all that it needs, if they fit.
func (s selector) take(p *piece, room *text.Budget) {
	if p.taken || p.pasted && p.pastes >= mostPasted && p.because == "" {
		return
	}
	if s.Dropped[p.event.Line] {
		s.said[p.gist()] = true // or its twin would step in
		return
	}
	if s.wholePins[p.event.Line] && p.index > 0 {
		return
	}
	if s.wholePins[p.event.Line] { // it is there, but what it answers is not
		p.findQuestion()
		for _, needed := range p.needs {
			needed.because = answeredAt(p)
			s.take(needed, room)
		}
		return
	}
	if text.Budget(text.Units(p.text))+leastCost > *room {
		s.ranked[p.event.Line] = true
		return
	}
	p.findQuestion()
	// "No" twice is two answers, but a rule twice is one rule.
	key := p.gist()
	if p.byUser() && len(p.pieces) == 1 && len(p.needs) > 0 {
		key += text.DedupKey(p.needs[0].text)
	}
	if s.said[key] || p.bare && len(p.needs) == 0 && p.age >= 1 {
		return
	}
	group := s.withNeeds(nil, p)
	var cost text.Budget
	for i, q := range group {
		q.text = redact.Quote(q.text)
		cost += text.Budget(text.Units(q.text + gap + indent))
		if q.spent == 0 && !slices.ContainsFunc(group[:i], func(r *piece) bool { return r.message == q.message }) {
			cost += text.Cost(Item{Line: q.event.Line, Label: label(q.event)}.String(), gap)
		}
	}
	if cost > *room || p.spent > 0 && p.spent+cost > text.Budget(s.Input.Budget*messageShare/100) {
		s.ranked[p.event.Line] = true
		return
	}
	before := map[*message]text.Budget{}
	for _, q := range group {
		if q.taken, before[q.message] = true, q.spent; q.message != p.message && q.because == "" {
			q.because = answeredAt(p)
		}
		s.said[q.gist()] = !q.byUser() || len(q.needs) == 0
	}
	for m, spent := range before {
		m.spent = text.Cost(m.item().String())
		*room -= m.spent - spent
	}
	if s.said[key] = true; p.pasted {
		p.pastes++
	}
}

func answeredAt(p *piece) string { return fmt.Sprintf("what you answered at L%d", p.event.Line) }

// gist is the same for two pieces that say the same. An answer is nothing without its question.
func (p *piece) gist() string {
	if p.event.Via == transcript.Answer {
		return text.DedupKey(p.event.About + redact.Quote(p.text))
	}
	return text.DedupKey(redact.Quote(p.text))
}

func (s selector) withNeeds(group []*piece, p *piece) []*piece {
	const most = 10
	if p.taken || s.Dropped[p.event.Line] || s.wholePins[p.event.Line] || len(group) == most || slices.Contains(group, p) {
		return group
	}
	group = append(group, p)
	for _, needed := range p.needs {
		group = s.withNeeds(group, needed)
	}
	return group
}
