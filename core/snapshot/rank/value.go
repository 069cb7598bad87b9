package rank

import (
	"math"
)

// This file turns the models' estimates into what a candidate is worth.
// The numbers here were chosen by the scores that cmd/fitweights reports.

const (
	// mattersPower makes a message that probably no longer matters count a little more than its chance.
	mattersPower = 0.6
	// userBoost says how much more a fact is worth in the user's own words, or in those of another owner.
	userBoost = 1.5
	// keywordBoost raises a sentence that holds a keyword.
	keywordBoost = 1.25
	// choiceFloor is the least chance that an answer such as "2" or "yes" holds a fact. It has no words for the model to go by.
	choiceFloor = 0.15
)

// worth is about how many facts that still matter c is expected to hold.
func (c *Candidate) worth() float64 {
	m := c.Message
	_, fact := m.models()
	value := c.chance(fact) * math.Pow(m.matters, mattersPower)
	if c.isChoice() || m.IsRequest() && isBareAssent(m.text()) && m.previousReply().asks() {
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
