package rank

import (
	"cmp"
	"container/heap"
	"fmt"
	"slices"

	"holdfast/core/claude/transcript"
	"holdfast/core/conversation"
	"holdfast/core/text"
)

const (
	itemOverhead      = 16 // about the length of "- L412 Claude: "
	longestOccasion   = 120
	candidateOverhead = 3
	maxGroup          = 32
	// requiredLength is how much of a long required prompt is carried whatever its value.
	requiredLength = 300
)

// A Taker is offered a candidate with the context that it needs, and reports whether it had room for them.
type Taker func(group []*Candidate) bool

// A Selection is one pass over a ranking. Once nothing more is taken, any goroutine may read it.
type Selection struct {
	*Ranking
	// Excluded holds the lines that must not be taken, because they are dropped or are carried whole already.
	Excluded map[int]bool

	taken    map[*Candidate]pick
	said     map[string]bool // by dedupKey
	barred   map[string]bool // those of them that must not be said again even where there is room
	discount map[*Candidate]float64
	opened   map[*Message]bool
}

// A pick says when and why a candidate was taken.
type pick struct {
	order  int
	reason string // empty if it was taken for its value
}

// Select starts a selection with nothing taken.
func (r *Ranking) Select(excluded map[int]bool) *Selection {
	s := &Selection{
		Ranking:  r,
		Excluded: excluded,
		taken:    map[*Candidate]pick{},
		said:     map[string]bool{},
		barred:   map[string]bool{},
		discount: map[*Candidate]float64{},
		opened:   map[*Message]bool{},
	}
	// A twin of an excluded line must not bring its words back.
	for _, c := range r.candidates {
		if excluded[c.Message.Event.Line] {
			s.said[c.dedupKey()] = true
			s.barred[c.dedupKey()] = true
		}
	}
	return s
}

// Taken reports whether c has been taken.
func (s *Selection) Taken(c *Candidate) bool {
	_, taken := s.taken[c]
	return taken
}

// Order says how early in the selection c was taken. The first is 0.
func (s *Selection) Order(c *Candidate) int { return s.taken[c].order }

// Exclude keeps a sentence from being taken, because it is carried already.
func (s *Selection) Exclude(sentence string) {
	key := text.DedupKey(sentence)
	s.said[key], s.barred[key] = true, true
}

// dedupKey is the same for two candidates that say the same. "No" to two questions is two answers.
func (c *Candidate) dedupKey() string {
	m, key := c.Message, c.wordingKey
	switch {
	case m.Event.Via == transcript.Answer:
		return m.Event.About.String() + key
	case m.IsRequest() && c.contentTerms < minTerms && m.previousReply().asks():
		return fmt.Sprint(m.Event.Line, key)
	}
	return key
}

// group lists c and all that it needs, without what is taken already.
func (s *Selection) group(group []*Candidate, c *Candidate) []*Candidate {
	if !s.isOpen(c) || slices.Contains(group, c) {
		return group
	}
	group = append(group, c)
	follows := func(other *Candidate) bool { return other.lead == c }
	// As an outcome, "Done, the clone now mirrors the fork:" says enough without its list.
	saysEnough := len(group) > 1 && c.Index == 0 && c.standsAlone()
	if rest := s.completion(c); rest != nil && !saysEnough && !slices.ContainsFunc(group, follows) {
		group = s.group(group, rest)
	}
	// Context can lead on from turn to turn, so it has a limit. An order never goes without its outcome.
	group = s.group(group, c.Message.outcome())
	for _, needed := range c.context() {
		if len(group) < maxGroup || needed.Message == c.Message {
			group = s.group(group, needed)
		}
	}
	return group
}

// isOpen reports whether c can still be taken.
func (s *Selection) isOpen(c *Candidate) bool {
	return c != nil && !s.Taken(c) && !s.Excluded[c.Message.Event.Line]
}

// completion is the best of the candidates that a heading or a line with a colon leads in to, or nil.
// A lead-in that is quoted for its own sake needs one, or it would announce something and then stop.
func (s *Selection) completion(c *Candidate) *Candidate {
	if !c.leadsIn() {
		return nil
	}
	var best *Candidate
	for next := c.neighbour(1); next.isUnder(c); next = next.neighbour(1) {
		if s.Taken(next) {
			return nil
		}
		isBlock := next.Form == conversation.Code && next.length > shortAnswer
		if next.lead == c && !next.choice.passedOver && !isBlock && (best == nil || next.value > best.value) {
			best = next
		}
	}
	return best
}

// guessDensity is the density of c before its context is looked for.
func (s *Selection) guessDensity(c *Candidate) float64 {
	return 1000 * c.value * (1 - s.discount[c]) / float64(c.length+candidateOverhead)
}

// density is the value of a group for each 1,000 characters.
func (s *Selection) density(group []*Candidate) float64 {
	value, cost := 0.0, 0
	for i, c := range group {
		m := c.Message
		cost += c.length + candidateOverhead
		opensItem := !s.opened[m] && !slices.ContainsFunc(group[:i], func(o *Candidate) bool { return o.Message == m })
		if opensItem {
			cost += itemOverhead + min(len(m.Event.About.String()), longestOccasion)
		}
		value += c.value * (1 - s.discount[c])
	}
	return 1000 * value / float64(cost)
}

func (s *Selection) offer(group []*Candidate, reason string, take Taker) bool {
	if len(group) == 0 || !take(group) {
		return false
	}
	for _, c := range group {
		picked := pick{order: len(s.taken)}
		if c == group[0] {
			picked.reason = reason
		} else if c.Message != group[0].Message {
			picked.reason = fmt.Sprintf("needed to understand L%d", group[0].Message.Event.Line)
		}
		s.taken[c] = picked
		s.said[c.dedupKey()] = true
		s.opened[c.Message] = true
		for _, similar := range c.likeness.similar {
			// A paraphrase by Claude or a teammate never stands in for the user's own words.
			if c.Message.fromOwner || !similar.other.Message.fromOwner {
				s.discount[similar.other] = max(s.discount[similar.other], similar.cosine)
			}
		}
	}
	return true
}

// eligible reports whether c can be taken for its own sake.
func (s *Selection) eligible(c *Candidate) bool {
	m := c.Message
	if !s.isOpen(c) || !m.isRanked || m.wasSentAgain {
		return false
	}
	return c.standsAlone() && !s.said[c.dedupKey()]
}

// TakeContextOf offers what a line needs that is carried in another way, such as the option that a pinned answer chose.
func (s *Selection) TakeContextOf(line int, take Taker) {
	for _, m := range s.messagesAt(line) {
		for _, c := range firstOf(m) {
			for _, needed := range c.context() {
				s.offer(s.group(nil, needed), fmt.Sprintf("needed to understand L%d", line), take)
			}
		}
	}
}

// messagesAt returns the messages on a line.
func (r *Ranking) messagesAt(line int) []*Message {
	byLine := func(m *Message, line int) int { return m.Event.Line - line }
	from, _ := slices.BinarySearchFunc(r.Messages, line, byLine)
	to, _ := slices.BinarySearchFunc(r.Messages, line+1, byLine)
	return r.Messages[from:to]
}

// TakeKeywords offers the sentences that hold the user's own keywords, the newest first.
// The keywords take turns, so that a common one cannot crowd out a rare one.
func (s *Selection) TakeKeywords(take Taker) {
	keywords := s.options.UserKeywords
	hits := make([][]*Candidate, len(keywords))
	for k, word := range keywords {
		finder := text.NewFinder(word)
		for _, c := range slices.Backward(s.candidates) {
			if len(hits[k]) < maxKeywordHits && c.Message.isRanked && finder.In(c.Text) {
				hits[k] = append(hits[k], c)
			}
		}
	}
	for round := range maxKeywordHits {
		for k, found := range hits {
			if round < len(found) && !s.said[found[round].dedupKey()] {
				s.offer(s.group(nil, found[round]), fmt.Sprintf("it has your keyword “%s”", keywords[k]), take)
			}
		}
	}
}

// TakeRequired offers the owner's latest message, the first one, and then the other required requests.
func (s *Selection) TakeRequired(take Taker) {
	var own, others []*Message
	for _, m := range slices.Backward(s.Messages) {
		if m.required != "" && m.fromOwner {
			own = append(own, m)
		} else if m.required != "" {
			others = append(others, m)
		}
	}
	if last := len(own) - 1; last > 1 {
		own = slices.Insert(own[:last], 1, own[last])
	}
	for _, m := range slices.Concat(own, others) {
		candidates := slices.Clone(m.Candidates)
		slices.SortStableFunc(candidates, func(a, b *Candidate) int { return cmp.Compare(b.value, a.value) })
		room := requiredLength
		for _, c := range candidates {
			if room > 0 && s.eligible(c) && (!c.isRaw() || room == requiredLength) {
				room -= c.length
				if !s.offer(s.group(nil, c), m.required, take) {
					bare := slices.DeleteFunc([]*Candidate{c, m.outcome()}, func(c *Candidate) bool { return !s.isOpen(c) })
					s.offer(bare, m.required, take)
				}
			}
		}
	}
}

// TakeAll offers the whole conversation at once, without its narration. It reports whether that was taken.
func (s *Selection) TakeAll(take Taker) bool {
	var all []*Candidate
	for _, m := range s.Messages {
		if !m.isRanked {
			return false
		}
		all = append(all, s.rest(m)...)
	}
	if all != nil && !take(all) {
		return false
	}
	// The order says what to leave out first, should a saved snapshot have to fit in less room.
	priority := func(c *Candidate) float64 { return s.guessDensity(c) + 1000*flag(c.Message.required != "") }
	slices.SortStableFunc(all, func(a, b *Candidate) int { return cmp.Compare(priority(b), priority(a)) })
	for _, c := range all {
		s.taken[c] = pick{order: len(s.taken), reason: "the whole conversation fits"}
		s.opened[c.Message] = true
	}
	return true
}

// rest lists what is not taken of a message, but for narration and the twins of excluded lines.
func (s *Selection) rest(m *Message) []*Candidate {
	return slices.DeleteFunc(slices.Clone(m.Candidates), func(c *Candidate) bool {
		return !s.isOpen(c) || c.isNarration() || s.barred[c.dedupKey()]
	})
}

// TakeLastReply offers the whole of the last reply that closed a turn.
func (s *Selection) TakeLastReply(take Taker) {
	for _, m := range slices.Backward(s.Messages) {
		if m.closesTurn {
			s.offer(s.rest(m), "Claude's last reply", take)
			return
		}
	}
}

// TakeRest offers what is left of each message that is carried in part, the newest first.
func (s *Selection) TakeRest(take Taker) {
	for _, m := range slices.Backward(s.Messages) {
		if s.opened[m] {
			s.offer(slices.DeleteFunc(s.rest(m), func(c *Candidate) bool { return c.choice.passedOver }), "", take)
		}
	}
}

// TakeOwnWords offers what the owner typed, the best first.
func (s *Selection) TakeOwnWords(take Taker) {
	s.takeBest(take, func(c *Candidate) bool { return c.Message.fromOwner && c.isOwnWording() })
}

// TakeBest offers all the candidates that can stand alone, the best first.
func (s *Selection) TakeBest(take Taker) { s.takeBest(take, func(*Candidate) bool { return true }) }

// takeBest offers the wanted candidates until it has been refused many times.
func (s *Selection) takeBest(take Taker, wanted func(*Candidate) bool) {
	const maxRefusals = 40
	var queue candidateQueue
	enqueue := func(c *Candidate) {
		if !s.Taken(c) && wanted(c) {
			heap.Push(&queue, queued{c, s.guessDensity(c)})
		}
	}
	for _, c := range s.candidates {
		enqueue(c)
	}
	for refusals := 0; len(queue) > 0 && refusals < maxRefusals; {
		top := heap.Pop(&queue).(queued)
		if !s.eligible(top.Candidate) {
			continue
		}
		// The queue holds a guess. The true density depends on what has been taken since.
		group := s.group(nil, top.Candidate)
		top.density = s.density(group)
		if len(queue) > 0 && top.density < queue[0].density {
			heap.Push(&queue, top)
			continue
		}
		wasOpen := s.opened[top.Message]
		if !s.offer(group, "", take) {
			refusals++
			continue
		}
		// The message's label and lead-in are paid for now, so its other candidates cost less.
		if !wasOpen || len(group) > 1 {
			for _, c := range top.Message.Candidates {
				enqueue(c)
			}
		}
	}
}

type queued struct {
	*Candidate
	density float64
}

// A candidateQueue is a heap with the densest candidate on top, and the newest among equals.
type candidateQueue []queued

func (q candidateQueue) Len() int      { return len(q) }
func (q candidateQueue) Swap(i, j int) { q[i], q[j] = q[j], q[i] }
func (q *candidateQueue) Push(x any)   { *q = append(*q, x.(queued)) }

func (q candidateQueue) Less(i, j int) bool {
	a, b := q[i], q[j]
	return cmp.Or(cmp.Compare(b.density, a.density), b.Message.index-a.Message.index, a.Index-b.Index) < 0
}

func (q *candidateQueue) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}
