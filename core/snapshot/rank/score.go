package rank

import "math"

// This file applies the weights to the features.

func sigmoid(x float64) float64 { return 1 / (1 + math.Exp(-x)) }

// models returns the two models that are fitted for the message's speaker.
func (m *Message) models() (matters, fact Model) {
	if m.IsRequest() {
		return UserMatters, UserFact
	}
	return ClaudeMatters, ClaudeFact
}

// weigh adds the weighted features of a message or a candidate to the sum of each model.
func weigh[T any](sums Row, of *T, features []feature[T], weights []Row) Row {
	for i, f := range features {
		value := f.value(of)
		for model, weight := range weights[i] {
			sums[model] += weight * value
		}
	}
	return sums
}

// score estimates whether m still matters, and gives each of its candidates a value.
func (m *Message) score(weights Weights) {
	matters, _ := m.models()
	sums := weigh(Row{}, m, messageFeatures, weights)
	m.matters = sigmoid(sums[matters])
	for _, c := range m.Candidates {
		c.sums = weigh(sums, c, sentenceFeatures, weights[len(messageFeatures):])
		c.value = c.worth()
	}
}

// chance is what a model of sentences estimates for c.
func (c *Candidate) chance(model Model) float64 { return sigmoid(c.sums[model]) }

// Features is what the models see of m, in the order of FeatureNames. The features of a sentence are 0.
func (m *Message) Features() []float64 {
	values := make([]float64, len(messageFeatures)+len(sentenceFeatures))
	for i, f := range messageFeatures {
		values[i] = f.value(m)
	}
	return values
}

// Features is what the models see of c and its message, in the order of FeatureNames.
func (c *Candidate) Features() []float64 {
	values := c.Message.Features()
	for i, f := range sentenceFeatures {
		values[len(messageFeatures)+i] = f.value(c)
	}
	return values
}
