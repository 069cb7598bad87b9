package rank

import "math"

// This file turns the models' estimates into what a candidate is worth, and sets the bar that it must pass.
// The numbers here were chosen by the scores that cmd/fitweights reports.

const (
	// mattersPower makes a message that probably no longer matters count a little more than its chance.
	mattersPower = 0.8
	// userBoost says how much more a fact is worth in the user's own words, or in those of another owner.
	userBoost = 2.5
	// keywordBoost raises a sentence that holds a keyword.
	keywordBoost = 1.25
	// choiceFloor is the least chance that an answer such as "2" holds a fact. It has no words for the model to go by.
	choiceFloor = 0.15

	// minDensity is the value for each 1,000 characters that text needs in a session of the usual size.
	minDensity = 0.05
	// usualSession is how many characters Claude has said in such a session.
	usualSession = 50_000
	// barPower says how steeply the bar falls as the session grows.
	barPower = 1.7
	// littleCarried is a length of quotations that costs the model next to nothing.
	littleCarried = 2000
)

// sessionSize is how much Claude has said in the session, from a quarter of the usual to two and a half times that.
func (m *Message) sessionSize() float64 {
	return min(max(float64(m.sessionLength)/usualSession+0.1, 0.25), 2.5)
}

// worth is about how many facts that still matter c is expected to hold.
func (c *Candidate) worth() float64 {
	m := c.Message
	_, fact := m.models()
	value := c.chance(fact) * math.Pow(m.matters, mattersPower)
	if c.isChoice() {
		value = max(value, choiceFloor*math.Sqrt(m.matters))
	}
	if c.hasKeyword {
		value *= keywordBoost
	}
	if !m.fromOwner || c.Pasted || c.isRaw() && m.length > shortPrompt {
		return value
	}
	return value * userBoost
}

// bar is the density that c needs, even where there is room. Most of what a longer snapshot would add to a short
// session is outdated, so a shorter session has a higher bar. The latest turn is exempt, and so are Claude's best
// sentences while little is carried.
func (s *Selection) bar(c *Candidate) float64 {
	m := c.Message
	bar := minDensity / math.Pow(m.sessionSize(), barPower)
	switch {
	case m.turn.age == 0:
		return min(bar, minDensity)
	case !m.IsRequest() && s.carried < littleCarried:
		return min(bar, 3*minDensity)
	}
	return bar
}
