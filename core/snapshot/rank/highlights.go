package rank

import (
	"cmp"
	"math"
	"slices"

	"holdfast/core/claude/transcript"
	"holdfast/core/conversation"
)

// This file picks the few sentences of a summary that a person reads.

const (
	// longestHighlight is the most that a sentence and its context can take and still be read at a glance.
	longestHighlight = 360
	// openingTurns is how many prompts the first request is looked for in.
	openingTurns = 3
	// minChance is the chance below which a sentence is left out, even if the summary stays short.
	minChance = 0.025
)

// Highlights takes up to count sentences that the model finds likeliest, each with the context that it needs.
// They are returned in the order in which they were said.
func (s *Selection) Highlights(model Model, count int) [][]*Candidate {
	likelihood := func(c *Candidate) float64 {
		chance := c.chance(model) * math.Sqrt(c.Message.matters)
		if model == Decided && c.isChoice() {
			chance = max(chance, choiceFloor)
		}
		if c.Message.fromOwner && c.has(firmRule) {
			return chance * userBoost
		}
		if c.Message.fromOwner {
			return chance * math.Sqrt(userBoost)
		}
		return chance
	}
	best := slices.DeleteFunc(slices.Clone(s.candidates), func(c *Candidate) bool {
		return c.isRaw() && !c.isChoice() || likelihood(c) < minChance || !c.isWordedAs(model)
	})
	slices.SortStableFunc(best, func(a, b *Candidate) int { return cmp.Compare(likelihood(b), likelihood(a)) })
	var groups [][]*Candidate
	for _, c := range best {
		if len(groups) == count {
			break
		}
		if !s.eligible(c) || s.discount[c] >= 1.15*similarEnough {
			continue
		}
		if group := s.group(nil, c); s.offer(group, "", isShort) {
			groups = append(groups, group)
		}
	}
	slices.SortFunc(groups, func(a, b []*Candidate) int { return a[0].Message.index - b[0].Message.index })
	return groups
}

// isWordedAs asks for a plain sign beside the model's estimate, since a heading such as "Open" makes a claim.
func (c *Candidate) isWordedAs(model Model) bool {
	m := c.Message
	switch model {
	case Open:
		if c.isQuestion {
			return m.laterMessages == 0
		}
		// What was open before a commit or many turns ago has probably been done, unless it was put off on purpose.
		if (m.laterCommits > 0 || m.turn.age > recentTurns) && !c.has(omission) {
			return false
		}
		isUnderOpenPoint := c.section.has(openPoint) || c.StartsLine && c.lead.has(openPoint)
		isListed := isUnderOpenPoint && c.Form == conversation.ListItem
		return (c.has(openPoint) || isListed) && !c.announcesStep()
	case Decided:
		if !m.IsRequest() {
			return c.has(decision|omission|firmRule) && !c.has(narration|proposal) && !c.isQuestion
		}
		return c.isChoice() || m.Event.Via == transcript.Answer || c.has(firmRule|preference) && !m.asks()
	}
	return m.fromOwner && !c.isQuestion && c.sums[Aim] >= max(c.sums[Decided], c.sums[Open])
}

func isShort(group []*Candidate) bool {
	length := 0
	for _, c := range group {
		length += c.length
	}
	return length <= longestHighlight
}

// FirstRequest takes the start of the first prompt that asks for something, which a greeting does not.
func (s *Selection) FirstRequest() []*Candidate {
	var first *Message
	for _, m := range s.Messages {
		if !m.fromOwner || s.Excluded[m.Event.Line] || first != nil && m.turn.number > openingTurns {
			continue
		}
		if first == nil || first.contentTerms() < minTerms-1 && m.contentTerms() > first.contentTerms() {
			first = m
		}
	}
	return s.takeOpening(first)
}

// LastRequest takes the start of the latest prompt, with what it responds to if it says little by itself.
func (s *Selection) LastRequest() []*Candidate {
	for _, m := range slices.Backward(s.Messages) {
		if m.fromOwner && !s.Excluded[m.Event.Line] {
			return s.withResponse(m, s.takeOpening(m))
		}
	}
	return nil
}

// withResponse adds the main point of Claude's last reply to the request, so that it does not look pending.
func (s *Selection) withResponse(m *Message, request []*Candidate) []*Candidate {
	if m.turn.report == nil || len(request) == 0 || s.Excluded[m.turn.report.Event.Line] {
		return request
	}
	reply := m.turn.report.Candidates
	point := mainPoint(reply[:min(len(reply), 2)])
	if point == nil || point.has(openPoint) {
		return request
	}
	s.offer([]*Candidate{point}, "", isShort)
	return append(request, point)
}

func (s *Selection) takeOpening(m *Message) []*Candidate {
	if m == nil {
		return nil
	}
	var group []*Candidate
	for _, c := range m.Candidates {
		if s.Taken(c) || len(group) > 0 && (c.isRaw() || !isShort(append(group, c))) {
			break
		}
		group = append(group, c)
	}
	if len(group) > 0 && m.contentTerms() < minTerms {
		group = s.group(nil, group[0])
	}
	s.offer(group, "", func([]*Candidate) bool { return true })
	return group
}

func (m *Message) contentTerms() int {
	count := 0
	for _, c := range m.Candidates {
		count += c.contentTerms
	}
	return count
}
