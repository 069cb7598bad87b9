package rank

import (
	"holdfast/core/claude/transcript"
	"holdfast/core/text/terms"
)

// A termID is a term's place in the session's vocabulary.
type termID int32

// A vocabulary is the terms that a session uses.
type vocabulary struct {
	ids   map[terms.Term]termID
	terms []termStats
}

type termStats struct {
	term       terms.Term
	weights    *Row    // It is nil for a word that the models do not know.
	weight     float64 // This is the inverse document frequency. It is 0 for a word such as "the".
	isStop     bool
	inRecord   bool // A commit message, a task or the path of a changed file has the term.
	messages   int
	last       *Candidate
	lastPrompt *Message
}

// indexTerms gives each candidate its terms, and counts the messages that have each term.
func (r *Ranking) indexTerms(tokenizer *terms.Tokenizer) {
	// These are averages of real sessions, so the tables rarely have to grow.
	const termsPerCandidate, newTermsPerCandidate = 16, 3
	v := &r.vocabulary
	v.ids = make(map[terms.Term]termID, len(r.candidates)*newTermsPerCandidate)
	v.terms = make([]termStats, 0, len(r.candidates)*newTermsPerCandidate)
	ids := make([]termID, 0, len(r.candidates)*termsPerCandidate)
	for _, m := range r.ranked {
		for _, c := range m.Candidates {
			first := len(ids)
			for _, token := range tokenizer.Tokens(c.Text) {
				if token.Kind == terms.Character {
					continue
				}
				id := v.idOf(token, r.weights)
				if v.terms[id].last != c {
					v.terms[id].count(c)
					ids = append(ids, id)
				}
			}
			c.terms = ids[first:len(ids):len(ids)]
			m.terms += len(c.terms)
		}
	}
}

func (v *vocabulary) idOf(token terms.Token, weights *Weights) termID {
	id, known := v.ids[token.Term]
	if !known {
		id = termID(len(v.terms))
		v.ids[token.Term] = id
		v.terms = append(v.terms, termStats{
			term:    token.Term,
			weights: weights.words[token.Term],
			isStop:  token.Kind == terms.Stop,
		})
	}
	return id
}

func (s *termStats) count(c *Candidate) {
	m := c.Message
	if s.last == nil || s.last.Message != m {
		s.messages++
	}
	s.last = c
	if m.IsRequest() && !c.Pasted {
		s.lastPrompt = m
	}
}

// weigh gives each term its weight, once all the messages are counted.
func (v *vocabulary) weigh(messages int) {
	bm25 := terms.BM25{Documents: messages}
	for i := range v.terms {
		if !v.terms[i].isStop {
			v.terms[i].weight = bm25.IDF(v.terms[i].messages)
		}
	}
}

// markRecorded notes the terms of the latest commit messages, tasks and changed paths.
func (v *vocabulary) markRecorded(t *transcript.Transcript, tokenizer *terms.Tokenizer) {
	room := 32 << 10
	mark := func(s string) {
		s = s[:min(len(s), room)]
		room -= len(s)
		for _, token := range tokenizer.Tokens(s) {
			if id, known := v.ids[token.Term]; known {
				v.terms[id].inRecord = true
			}
		}
	}
	for i := len(t.Events) - 1; i >= 0 && room > 0; i-- {
		e := &t.Events[i]
		if e.Kind != transcript.ToolCall || e.Sidechain || e.Abandoned {
			continue
		}
		if e.Result != nil && e.Result.Commit != "" {
			mark(e.Result.Commit)
		}
		for _, task := range e.Call.Tasks {
			mark(task.Subject)
		}
		if e.Did(transcript.EditFile) {
			mark(e.Call.Target)
		}
	}
}
