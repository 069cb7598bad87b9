package rank

import (
	"cmp"
	"slices"
	"strings"

	"holdfast/core/conversation"
	"holdfast/core/text"
)

// This file explains the ranking in plain words.

// A Miss is text that was not taken: a short message, or the candidate of a longer one that came closest.
type Miss struct {
	Message *Message
	Text    string
	Whole   bool // Text stands for the whole message
	Reason  string
	density float64
}

// Reason says why c was taken.
func (s *Selection) Reason(c *Candidate) string {
	if reason := s.taken[c].reason; reason != "" {
		return reason
	}
	reasons := s.strongest(c, +1)
	if c.hasKeyword {
		reasons = append(reasons[:min(1, len(reasons))], "it has a keyword")
	}
	if c.Message.Event.Speaker == conversation.User && !c.Pasted {
		reasons = append([]string{"your own words"}, reasons...)
	}
	return cmp.Or(strings.Join(reasons[:min(2, len(reasons))], "; "), "likely to hold a fact")
}

// strongest gives the reasons of the two features that moved c's value most, up for a sign of +1 and down for -1.
func (s *Selection) strongest(c *Candidate, sign float64) []string {
	type effect struct {
		reason string
		size   float64
	}
	var effects []effect
	// A reason is given only where it clearly holds.
	const clearly = 0.5
	add := func(r reason, value, weight float64) {
		if r.strength*sign > 0 && value >= clearly && sign*weight > 0 {
			effects = append(effects, effect{r.text, r.strength * weight * value})
		}
	}
	matters, fact := c.Message.models()
	weights := s.options.Weights
	for i, f := range messageFeatures {
		// Near an even chance, a change in the sum moves the logarithm of the chance half as much.
		add(f.reason, f.value(c.Message), weights[i][fact]+weights[i][matters]/2)
	}
	for i, f := range sentenceFeatures {
		add(f.reason, f.value(c), weights[len(messageFeatures)+i][fact])
	}
	slices.SortStableFunc(effects, func(a, b effect) int { return cmp.Compare(b.size, a.size) })
	var reasons []string
	for _, e := range effects {
		if len(reasons) < 2 && !slices.Contains(reasons, e.reason) {
			reasons = append(reasons, e.reason)
		}
	}
	return reasons
}

// Misses lists, for each message that is not carried whole, the candidate that came closest.
// The user's own words are first, and then the closest.
func (s *Selection) Misses() []Miss {
	var misses []Miss
	for _, m := range s.Messages {
		if miss, found := s.missOf(m); found {
			misses = append(misses, miss)
		}
	}
	slices.SortStableFunc(misses, func(a, b Miss) int {
		byUser := func(miss Miss) float64 { return flag(miss.Message.Event.Speaker == conversation.User) }
		return cmp.Or(cmp.Compare(byUser(b), byUser(a)), cmp.Compare(b.density, a.density))
	})
	return misses
}

// WhyNot says why nothing of a line was taken. It returns "" for a line without a message.
func (s *Selection) WhyNot(line int) string {
	for _, m := range s.messagesAt(line) {
		if miss, found := s.missOf(m); found {
			return miss.Reason
		}
	}
	return ""
}

func (s *Selection) missOf(m *Message) (Miss, bool) {
	miss := Miss{Message: m, density: -1}
	if !m.isRanked {
		miss.Text = m.Event.Text.Excerpt(shortPrompt)
		miss.Whole = true
		miss.Reason = "the session is very long, and other messages are more likely to matter"
		return miss, m.Candidates == nil || slices.ContainsFunc(m.Candidates, func(c *Candidate) bool { return !s.Taken(c) })
	}
	var best *Candidate
	missing := 0
	for _, c := range m.Candidates {
		if s.Taken(c) {
			continue
		}
		missing++
		density := 0.0
		if s.eligible(c) {
			density = s.density(s.group(nil, c))
		}
		if density > miss.density {
			best, miss.density = c, density
		}
	}
	if best == nil {
		miss.Text, miss.Whole = m.Event.Text.Excerpt(shortPrompt), true
		miss.Reason = "only the two ends of so long a message are carried"
		return miss, len(m.text()) > conversation.HugeMessage
	}
	miss.Text = best.Text
	miss.Whole = len(m.Candidates) == 1 || m.IsRequest() && m.length <= shortPrompt && !s.opened[m]
	if miss.Whole && m.IsRequest() {
		miss.Text = m.Event.Text.Quote()
	}
	miss.Reason = s.reasonAgainst(best)
	if missing > 1 && !miss.Whole {
		miss.Reason += "; also left out: " + text.Count(missing-1, "other sentence")
	}
	return miss, true
}

func (s *Selection) reasonAgainst(c *Candidate) string {
	switch {
	case c.choice.passedOver:
		return "an option that you did not choose"
	case c.Message.wasSentAgain:
		return "you sent it again"
	case s.said[c.dedupKey()]:
		return "another line says the same"
	case c.isNarration():
		return "it announces a step"
	case !c.standsAlone():
		return "it says little by itself"
	case s.discount[c] >= 0.5:
		return "a carried line says nearly the same"
	}
	return strings.Join(append([]string{"no room"}, s.strongest(c, -1)...), "; ")
}
