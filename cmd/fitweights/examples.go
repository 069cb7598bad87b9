package main

import (
	"math"
	"slices"
	"strings"

	"holdfast/core/claude/transcript"
	"holdfast/core/conversation"
	"holdfast/core/snapshot/rank"
)

// An example is what a model sees, with the answer that it should give.
type example struct {
	features []float64
	target   float64
}

func (s *session) makeExamples() {
	ranking := rank.New(s.transcript.Events, rank.Options{})
	for _, m := range ranking.Messages {
		// The labels cover only what the user and Claude said.
		if m.Event.Kind == transcript.Automated {
			continue
		}
		matters, holdsFact := rank.ClaudeMatters, rank.ClaudeFact
		if m.IsRequest() {
			matters, holdsFact = rank.UserMatters, rank.UserFact
		}
		if slices.Contains(s.labels.Useful, m.Event.Line) {
			s.examples[matters] = append(s.examples[matters], example{m.Features(), 1})
		} else if slices.Contains(s.labels.Spent, m.Event.Line) {
			s.examples[matters] = append(s.examples[matters], example{m.Features(), 0})
		}
		targets := s.targets(m)
		for i, c := range m.Candidates {
			s.examples[holdsFact] = append(s.examples[holdsFact], example{c.Features(), min(1, targets[i])})
		}
	}
}

// wantedKinds are the kinds of fact that the models learn from. A stale statement is not among them.
var wantedKinds = []string{"goal", "constraint", "decision", "open", "finding"}

// targets says, for each candidate of a message, how much the labelled facts depend on it.
func (s *session) targets(m *rank.Message) []float64 {
	var joined strings.Builder
	starts := make([]int, len(m.Candidates)+1)
	for i, c := range m.Candidates {
		joined.WriteString(plain(c.Text))
		starts[i+1] = joined.Len()
	}
	targets := make([]float64, len(m.Candidates))
	mark := func(p phrase, need float64) {
		wanted := plain(p.text)
		at := strings.Index(joined.String(), wanted)
		for i := range targets {
			if at >= 0 && at < starts[i+1] && at+len(wanted) > starts[i] {
				targets[i] += need
			}
		}
	}
	for _, f := range s.labels.Facts {
		for _, wording := range f.Evidence {
			for _, p := range wording {
				if p.line == m.Event.Line && slices.Contains(wantedKinds, f.Kind) {
					mark(p, s.need(f, wording, m))
				}
			}
		}
	}
	return targets
}

// need is how much a fact depends on one phrase of a wording in m. It is less where the fact has other wordings
// or the wording has other phrases. It is halved for Claude's wording of what the user said too.
func (s *session) need(f fact, wording []phrase, m *rank.Message) float64 {
	need := 1 / math.Sqrt(float64(len(f.Evidence)*len(wording)))
	saidByUser := slices.ContainsFunc(f.Evidence, func(other []phrase) bool {
		if len(other) != 1 {
			return false
		}
		events := s.transcript.Events.Range(other[0].line, other[0].line)
		return len(events) > 0 && events[0].Speaker == conversation.User
	})
	if saidByUser && !m.IsRequest() {
		return need / 2
	}
	return need
}
