package snapshot

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"holdfast/core/config"
	"holdfast/core/parallel"
	"holdfast/core/text"
	"holdfast/core/transcript"
)

const (
	messageShare = 25  // percent of the budget that one message may take
	mostPasted   = 3   // pieces of one prompt
	leastCost    = 5   // of a piece, beside its text
	resolvable   = 400 // of the latest prompts, and a quarter as many of the first, are tied to their options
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

// pool ranks the pieces of every prompt, of the latest replies and of older ones with a keyword. The best come first.
func (s selector) pool(all []message) []*piece {
	hasKeyword := s.keywordFinder()
	prompts, replies := candidates(all, hasKeyword)
	each(replies, func(_ int, m *message) {
		for _, p := range m.cutUp() {
			p.terms, p.keyword = terms(p.text), hasKeyword(p.text)
		}
	})
	// Each prompt answers a reply of its own, so no two goroutines meet.
	each(prompts, func(newer int, m *message) {
		if m.cutUp(); newer < resolvable || m.number < resolvable/4 {
			m.resolve()
		}
		for _, p := range m.pieces {
			p.rank()
		}
	})
	var pool []*piece
	for _, m := range replies {
		pool = append(pool, m.pieces...)
	}
	pool = slices.DeleteFunc(pool, func(p *piece) bool { return !p.standsAlone() })
	markRestated(pool)
	for _, p := range pool {
		p.rank()
	}
	for _, m := range prompts {
		if s.wholePins[m.event.Line] && len(m.pieces) > 0 {
			m.pieces[0].score = math.Inf(1)
		}
		pool = append(pool, m.pieces...)
	}
	slices.SortFunc(pool, func(x, y *piece) int {
		if x.score != y.score {
			return cmp.Compare(y.score, x.score)
		}
		return cmp.Or(y.event.Line-x.event.Line, x.index-y.index, x.number-y.number)
	})
	return pool
}

// candidates are the messages worth ranking, the newest first.
func candidates(all []message, hasKeyword func(string) bool) (prompts, replies []*message) {
	recent, older := recentReplies, keywordReplies
	for i := len(all) - 1; i >= 0; i-- {
		switch m := &all[i]; {
		case m.byUser():
			prompts = append(prompts, m)
		case recent > 0:
			recent, replies = recent-len(m.event.Text), append(replies, m)
		case older > 0 && m.closing && m.age < oldestTurn && hasKeyword(m.event.Text):
			older, replies = older-1, append(replies, m)
		}
	}
	return prompts, replies
}

// each works on all cores. A panic reaches the caller, as if there had been no goroutine.
func each(messages []*message, work func(i int, m *message)) {
	if err := parallel.Each(len(messages), func(i int) { work(i, messages[i]) }); err != nil {
		panic(err)
	}
}

// standsAlone is false for what only leads in to something else, for "Done." and "Good catch.", and for an option that was not chosen.
func (p *piece) standsAlone() bool {
	const telling = 3 // terms
	switch {
	case p.form == heading || p.form == code || p.passedOver:
		return false
	case introduces(p.text) && !p.inProgress:
		return len(p.text) >= 60 && (p.index+1 == len(p.pieces) || p.pieces[p.index+1].form != code || p.has(finding|decision))
	}
	return p.form != prose || len(p.terms) >= telling || p.has(openPoint) || strings.ContainsAny(p.text, "`0123456789")
}

func (s selector) keywordFinder() func(string) bool {
	var words []string
	for _, k := range s.Keywords {
		if !k.Off {
			words = append(words, text.LowerASCII(k.Word))
		}
	}
	finder := text.NewPhrases(words)
	return func(said string) (found bool) {
		finder.Find(text.LowerASCII(said), func(int, int) { found = true })
		return found
	}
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
		key += text.Gist(p.needs[0].text)
	}
	if s.said[key] || p.bare && len(p.needs) == 0 && p.age >= 1 {
		return
	}
	group := s.withNeeds(nil, p)
	var cost text.Budget
	for i, q := range group {
		q.text = text.Quote(q.text)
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
		return text.Gist(p.event.About + text.Quote(p.text))
	}
	return text.Gist(text.Quote(p.text))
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
