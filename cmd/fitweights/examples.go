package main

import (
	"math"
	"slices"
	"strings"

	"holdfast/core/rank"
	"holdfast/core/search/terms"
)

// These are the models, in the order of rank.Weights.Columns.
const (
	userMessage = iota
	userSentence
	claudeMessage
	claudeSentence
	claudeStale
	models
)

// An example is what a model sees, with the answer that it should give.
type example struct {
	rank.Example
	target float64
}

func (s *session) makeExamples() {
	// The features do not depend on the weights, so any will do.
	ranking := rank.New(s.transcript, rank.Fitted(), nil)
	s.spellings = map[string]bool{}
	var tokenizer terms.Tokenizer
	for _, m := range ranking.Messages {
		messageModel, sentenceModel := claudeMessage, claudeSentence
		if m.ByUser() {
			messageModel, sentenceModel = userMessage, userSentence
		}
		if slices.Contains(s.labels.Useful, m.Event.Line) {
			s.examples[messageModel] = append(s.examples[messageModel], example{ranking.MessageExample(m), 1})
		} else if slices.Contains(s.labels.Spent, m.Event.Line) {
			s.examples[messageModel] = append(s.examples[messageModel], example{ranking.MessageExample(m), 0})
		}
		stale := s.targets(m, true)
		for i, target := range s.targets(m, false) {
			c := m.Candidates[i]
			s.examples[sentenceModel] = append(s.examples[sentenceModel], example{ranking.SentenceExample(c), target})
			if !m.ByUser() {
				s.examples[claudeStale] = append(s.examples[claudeStale], example{ranking.SentenceExample(c), stale[i]})
			}
			for _, token := range tokenizer.Tokens(c.Text) {
				s.spellings[strings.ToLower(c.Text[token.Start:token.End])] = true
			}
		}
	}
}

// targets says, for each candidate of a message, how much it is needed for the facts that must survive.
// A fact that is said in several places needs each of them less.
func (s *session) targets(m *rank.Message, stale bool) []float64 {
	var joined strings.Builder
	starts := make([]int, len(m.Candidates)+1)
	for i, c := range m.Candidates {
		joined.WriteString(plain(c.Text))
		starts[i+1] = joined.Len()
	}
	targets := make([]float64, len(m.Candidates))
	for _, f := range s.labels.Facts {
		if f.isStale() != stale {
			continue
		}
		for _, wording := range f.Evidence {
			need := math.Pow(float64(len(f.Evidence)), -rank.Knob("TW", 0.5)) * math.Pow(float64(len(wording)), -rank.Knob("TP", 0.5))
			for _, p := range wording {
				if p.line != m.Event.Line {
					continue
				}
				wanted := plain(p.text)
				at := strings.Index(joined.String(), wanted)
				for i := range targets {
					if at >= 0 && at < starts[i+1] && at+len(wanted) > starts[i] {
						targets[i] = min(1, targets[i]+need)
					}
				}
			}
		}
	}
	return targets
}
