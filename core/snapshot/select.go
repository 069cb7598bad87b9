package snapshot

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"holdfast/core/config"
	"holdfast/core/text"
)

const (
	gap          = " " + text.Ellipsis + " " // between sentences that were not neighbours
	messageShare = 25                        // percent of the budget that one message may take
	resolvable   = 400                       // prompts, the best first, whose answers are looked up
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

// pool ranks every prompt, the latest replies and older ones with a keyword. The best come first.
func (s selector) pool(all []message) []*piece {
	var prompts, replies []*piece
	defaults, recent, older := s.keywordFinder(), recentReplies, keywordReplies
	for i := range slices.Backward(all) {
		switch m := &all[i]; {
		case m.byUser():
			prompts = append(prompts, m.cutUp()...)
		case recent > 0:
			recent -= len(m.event.Text)
			replies = append(replies, m.cutUp()...)
		case older > 0 && m.closing && defaults(m.event.Text):
			older--
			replies = append(replies, m.cutUp()...)
		}
	}
	byScore := func(x, y *piece) int {
		return cmp.Or(cmp.Compare(y.score, x.score), y.event.Line-x.event.Line, x.index-y.index)
	}
	resolved := 0
	for _, p := range prompts {
		if p.index == 0 && (p.number < resolvable/4 || resolved < resolvable) {
			resolved++
			p.resolve()
		}
		p.rank()
	}
	replies = slices.DeleteFunc(replies, func(p *piece) bool { return p.form == heading || p.form == code || p.isLeadIn() })
	markOvertaken(replies, prompts)
	for _, p := range replies {
		p.keyword = defaults(p.text)
		p.rank()
	}
	pool := append(prompts, replies...)
	slices.SortFunc(pool, byScore)
	return pool
}

// isLeadIn reports a sentence that only announces what follows it, or is too short to say anything.
func (p *piece) isLeadIn() bool {
	return len(p.text) < 16 && p.form == prose || introduces(p.text) && len(p.text) < 60 && (p.closing || p.age >= 0.5)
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
	if p.taken || s.Dropped[p.event.Line] || s.wholePins[p.event.Line] {
		return
	}
	if text.Budget(len(p.text)/3) > *room {
		s.ranked[p.event.Line] = true
		return
	}
	// "Yes" twice is two answers, but a rule twice is one rule.
	key := text.Gist(text.Quote(p.text)) + p.event.About
	if p.byUser() && len(p.pieces) == 1 && len(p.needs) > 0 && (p.bare || p.chooses) {
		key += text.Gist(p.needs[0].text)
	}
	if s.said[key] || p.bare && len(p.needs) == 0 && p.age >= 1 {
		return
	}
	group := s.withNeeds(nil, p)
	var cost text.Budget
	for i, q := range group {
		q.text = text.Quote(q.text)
		cost += text.Budget(text.Units(q.text + gap))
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
			q.because = fmt.Sprintf("what you answered at L%d", p.event.Line)
		}
		s.said[text.Gist(q.text)+q.event.About] = !q.byUser() || len(q.needs) == 0
	}
	for m, spent := range before {
		m.spent = text.Cost(m.item().String())
		*room -= m.spent - spent
	}
	s.said[key] = true
}

func (s selector) withNeeds(group []*piece, p *piece) []*piece {
	const most = 6
	if p.taken || s.Dropped[p.event.Line] || s.wholePins[p.event.Line] || len(group) == most || slices.Contains(group, p) {
		return group
	}
	group = append(group, p)
	for _, needed := range p.needs {
		group = s.withNeeds(group, needed)
	}
	return group
}

// item joins the pieces that were taken from m.
func (m *message) item() Item {
	item := Item{Section: Conversation, Line: m.event.Line}
	var best, previous *piece
	for _, p := range m.pieces {
		if !p.taken {
			continue
		}
		switch {
		case previous == nil && p.index > 0 && m.byUser():
			item.Text = gap[1:]
		case previous == nil:
		case previous.index+1 < p.index:
			item.Text += gap
		case p.opening && !endsSentence(previous.text):
			item.Text += " / "
		default:
			item.Text += " "
		}
		if best == nil || best.because == "" && (p.because != "" || p.score > best.score) {
			best = p
		}
		item.Text, item.Pieces, previous = item.Text+p.text, append(item.Pieces, p.text), p
	}
	if best == nil {
		return item
	}
	if m.byUser() && previous.index < len(m.pieces)-1 {
		item.Text += gap[:len(gap)-1]
	}
	item.Text = text.Defang(item.Text) // a tag can span two sentences
	item.Label, item.Reason = label(m.event), cmp.Or(best.because, best.reason())
	return item
}

func endsSentence(s string) bool {
	return strings.TrimRight(s, ".!?:。！？：") != s
}
