package rank

import (
	"math"

	"holdfast/core/text/terms"
)

// This file applies the weights to the features.

func sigmoid(x float64) float64 { return 1 / (1 + math.Exp(-x)) }

func (sums *Row) add(weights *Row, value float64) {
	if value == 0 || weights == nil {
		return
	}
	for model := range sums {
		sums[model] += weights[model] * value
	}
}

// models returns the two models that are fitted for the message's speaker.
func (m *Message) models() (matters, fact Model) {
	if m.IsRequest() {
		return UserMatters, UserFact
	}
	return ClaudeMatters, ClaudeFact
}

// wordValue is what one word of a sentence counts for. It keeps a long sentence from winning by its length alone.
func wordValue(words int) float64 {
	const usual = 8
	return math.Sqrt(usual / float64(max(words, usual)))
}

// messageWordValue is the same for a whole message.
func messageWordValue(words int) float64 { return wordValue(words) * wordValue(words) }

func (r *Ranking) messageSums(m *Message) Row {
	var sums Row
	for i := range messageFeatures {
		sums.add(&r.weights.features[i], messageFeatures[i].value(m))
	}
	return sums
}

// scoreMessage estimates whether m still matters, and gives each of its candidates a value.
func (r *Ranking) scoreMessage(m *Message) {
	matters, _ := m.models()
	ofMessage := r.messageSums(m)
	mattersSum := ofMessage[matters]
	for _, c := range m.Candidates {
		var words Row
		for _, id := range c.terms {
			words.add(r.vocabulary.terms[id].weights, 1)
		}
		mattersSum += words[matters] * messageWordValue(m.terms)
		c.sums = ofMessage
		c.sums.add(&words, wordValue(len(c.terms)))
		for i := range sentenceFeatures {
			c.sums.add(&r.weights.features[len(messageFeatures)+i], sentenceFeatures[i].value(c))
		}
	}
	m.matters = sigmoid(mattersSum)
	for _, c := range m.Candidates {
		c.value = c.worth()
	}
}

// Chance is what a model of sentences estimates for c.
func (c *Candidate) Chance(model Model) float64 { return sigmoid(c.sums[model]) }

// An Example is what the models see of a message or a candidate. cmd/fitweights learns from these.
type Example struct {
	Features []float64 // They are in the order of FeatureNames.
	Words    map[terms.Term]float64
}

func messageValues(m *Message) []float64 {
	var values []float64
	for _, f := range messageFeatures {
		values = append(values, f.value(m))
	}
	return values
}

// MessageExample describes a message.
func (r *Ranking) MessageExample(m *Message) Example {
	e := Example{Features: messageValues(m), Words: map[terms.Term]float64{}}
	for _, c := range m.Candidates {
		for _, id := range c.terms {
			e.Words[r.vocabulary.terms[id].term] += messageWordValue(m.terms)
		}
	}
	return e
}

// SentenceExample describes a candidate.
func (r *Ranking) SentenceExample(c *Candidate) Example {
	e := Example{Features: messageValues(c.Message), Words: map[terms.Term]float64{}}
	for _, f := range sentenceFeatures {
		e.Features = append(e.Features, f.value(c))
	}
	for _, id := range c.terms {
		e.Words[r.vocabulary.terms[id].term] = wordValue(len(c.terms))
	}
	return e
}
