package rank

import (
	"cmp"
	"container/heap"
	"fmt"
	"slices"
	"sync"

	"holdfast/core/claude/transcript"
	"holdfast/core/text"
)

const (
	itemOverhead      = 16 // This is about the length of "- L412 Claude: ".
	longestOccasion   = 120
	candidateOverhead = 3
	typicalSentence   = 120
	maxGroup          = 32
	// requiredLength is how much of a long required prompt is carried whatever its value.
	requiredLength = 300
)

// A Taker is offered a candidate with the context that it needs, and reports whether it had room for them.
// While it decides, they are all marked as taken.
type Taker func(group []*Candidate) bool

// A Selection is the state of one pass over a ranking.
type Selection struct {
	*Ranking
	// Excluded holds the lines that must not be taken, because they are dropped or are carried whole already.
	Excluded map[int]bool

	mu       sync.Mutex
	carried  int // This is the length of the candidates that are taken.
	said     map[string]bool
	discount map[*Candidate]float64
	opened   map[*Message]bool
	order    map[*Candidate]int
}

// Select starts a selection with nothing taken. A ranking has one selection at a time.
func (r *Ranking) Select(excluded map[int]bool) *Selection {
	s := &Selection{
		Ranking:  r,
		Excluded: excluded,
		said:     map[string]bool{},
		discount: map[*Candidate]float64{},
		opened:   map[*Message]bool{},
		order:    map[*Candidate]int{},
	}
	for _, m := range r.Messages {
		for _, c := range m.Candidates {
			c.Taken = false
			c.reason = ""
			// A twin of an excluded line must not bring its words back.
			if excluded[m.Event.Line] {
				s.said[c.dedupKey()] = true
			}
		}
	}
	return s
}

// Exclude keeps a sentence from being taken, because it is carried already.
func (s *Selection) Exclude(sentence string) { s.said[text.DedupKey(sentence)] = true }

// dedupKey is the same for two candidates that say the same. "No" to two questions is two answers.
func (c *Candidate) dedupKey() string {
	m := c.Message
	key := text.DedupKey(c.Text)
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
	if c.Taken || s.Excluded[c.Message.Event.Line] || len(group) == maxGroup || slices.Contains(group, c) {
		return group
	}
	group = append(group, c)
	if rest := c.completion(); rest != nil && !slices.ContainsFunc(group, func(o *Candidate) bool { return o.lead == c }) {
		group = s.group(group, rest)
	}
	for _, needed := range c.context() {
		group = s.group(group, needed)
	}
	return group
}

// guessDensity is the density of c before its context is looked for.
func (s *Selection) guessDensity(c *Candidate) float64 {
	cost := c.length + candidateOverhead
	// Counting the reply's sentence now rules out most of these prompts, so their replies are never split.
	if c.Message.needsUnsplitReply() {
		cost += 2*itemOverhead + typicalSentence
	}
	return 1000 * c.value * (1 - s.discount[c]) / float64(cost)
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
	for _, c := range group {
		c.Taken = true
	}
	if len(group) == 0 || !take(group) {
		for _, c := range group {
			c.Taken = false
		}
		return false
	}
	group[0].reason = reason
	for _, c := range group {
		if c.Message != group[0].Message {
			c.reason = fmt.Sprintf("needed to understand L%d", group[0].Message.Event.Line)
		}
		s.said[c.dedupKey()] = true
		s.opened[c.Message] = true
		s.carried += c.length
		s.order[c] = len(s.order)
		for _, similar := range c.likeness.similar {
			// Claude's paraphrase never stands in for the user's own words.
			if c.Message.IsRequest() || !similar.other.Message.IsRequest() {
				s.discount[similar.other] = max(s.discount[similar.other], similar.cosine)
			}
		}
	}
	return true
}

// eligible reports whether c can be taken for its own sake.
func (s *Selection) eligible(c *Candidate) bool {
	m := c.Message
	if c.Taken || s.Excluded[m.Event.Line] || m.wasSentAgain {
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
func (s *Selection) TakeKeywords(keywords []string, take Taker) {
	const maxHits = 48
	hits := make([][]*Candidate, len(keywords))
	for k, word := range keywords {
		finder := text.NewFinder(word)
		for i := len(s.Messages) - 1; i >= 0 && len(hits[k]) < maxHits; i-- {
			if !finder.In(s.Messages[i].Event.Text.String()) {
				continue
			}
			for _, c := range s.Messages[i].split() {
				if finder.In(c.Text) {
					hits[k] = append(hits[k], c)
				}
			}
		}
	}
	for round := range maxHits {
		for k, found := range hits {
			if round < len(found) && !s.said[found[round].dedupKey()] {
				s.offer(s.group(nil, found[round]), fmt.Sprintf("it has your keyword “%s”", keywords[k]), take)
			}
		}
	}
}

// TakeRequired offers the user's latest message, the first request, and then the other required prompts.
func (s *Selection) TakeRequired(take Taker) {
	var required []*Message
	for _, m := range slices.Backward(s.Messages) {
		if m.Required() {
			required = append(required, m)
		}
	}
	if last := len(required) - 1; last > 1 {
		required = slices.Insert(required[:last], 1, required[last])
	}
	for _, m := range required {
		reason := "the session is short, so all that you said is kept"
		if m.turn.number == 1 {
			reason = "your first request"
		} else if m.turn.age < recentTurns {
			reason = "one of your latest messages"
		}
		candidates := slices.Clone(m.split())
		slices.SortStableFunc(candidates, func(a, b *Candidate) int { return cmp.Compare(b.value, a.value) })
		room := requiredLength
		for _, c := range candidates {
			if room > 0 && s.eligible(c) && (!c.isRaw() || room == requiredLength) {
				room -= c.length
				if !s.offer(s.group(nil, c), reason, take) && !c.Taken {
					s.offer([]*Candidate{c}, reason, take)
				}
			}
		}
	}
}

// TakeBest offers the candidates that are worth carrying, the best first, until it has been refused many times.
func (s *Selection) TakeBest(take Taker) {
	const maxRefusals = 40
	var queue candidateQueue
	enqueue := func(c *Candidate) {
		density := s.guessDensity(c)
		if !c.Taken && density >= s.bar(c) {
			queue = append(queue, queued{c, density})
			heap.Fix(&queue, len(queue)-1)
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
		if top.density < s.bar(top.Candidate) {
			continue
		}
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

// Order says how early in the selection c was taken. The first is 0.
func (s *Selection) Order(c *Candidate) int { return s.order[c] }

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
