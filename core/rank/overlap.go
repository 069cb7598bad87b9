package rank

import (
	"math"
	"runtime"
	"slices"

	"holdfast/core/search/terms"
	"holdfast/core/transcript"
)

// This file measures, by shared words alone, what the session comes back to and what later text has overtaken.

const (
	// nearestHolders is how many earlier candidates with the same term a candidate is compared with.
	nearestHolders = 12
	// similarEnough is the cosine similarity from which one candidate makes another less valuable.
	similarEnough = 0.25
	// endBytes is how much of Claude's latest text counts as the end of the session.
	endBytes = 4000
	// referenceBytes bounds what is read of summaries, commit messages and tasks.
	referenceBytes = 32 << 10
)

// A termID is a term's place in the session's vocabulary.
type termID int32

type vocabulary struct {
	ids   map[terms.Term]termID
	terms []termStats
}

type termStats struct {
	term        terms.Term
	weight      float64 // This is the inverse document frequency. It is 0 for a word such as "the".
	isStop      bool
	messages    int
	first, last *Message
	lastPrompt  *Message
	inFirst     bool // The first request has the term.
	inSummary   bool // The summary of an earlier compaction has it.
	inRecord    bool // A commit message, a task or a plan has it.
}

// candidateOverlap holds shares of a candidate's term weight, but for the fields that say otherwise.
type candidateOverlap struct {
	weight         float64 // This is the sum of the weights of its terms.
	norm           float64
	contentTerms   int
	fresh          float64 // No earlier message has these terms.
	final          float64 // No later message has them.
	freshRecurring float64 // They are new here, and later messages use them.
	recurring      float64 // At least three messages have them.
	atEnd          float64
	inPrompts      float64
	inLaterPrompts float64
	inFirst        float64
	inSummary      float64
	inRecord       float64
	inOwnPrompt    float64 // The prompt of the turn has them, or for a prompt, the reply before it.
	inNextPrompt   float64
	inNextReply    float64
	inOwnMessage   float64 // Other candidates of the same message have them.

	mostLikeLater   float64 // These two are cosine similarities.
	mostLikeEarlier float64
	similar         []similarity
}

type similarity struct {
	other  *Candidate
	cosine float64
}

// messageOverlap holds averages over a message's candidates.
type messageOverlap struct {
	fresh, final, atEnd, inLaterPrompts, inNextPrompt, inOwnPrompt, inSummary, inRecord, recurring float64
	mostLikeLater, mostLikeEarlier                                                                 float64
}

func (r *Ranking) measureOverlap(t *transcript.Transcript, messages []*Message) {
	r.indexTerms(len(messages))
	r.markReferences(t)
	r.compareCandidates()
	marks := make([]termMarks, len(r.vocabulary.terms))
	for _, m := range messages {
		r.measureMessage(m, marks)
	}
}

// indexTerms gives each candidate its terms, and counts the messages that have each term.
func (r *Ranking) indexTerms(messages int) {
	type token struct {
		term   terms.Term
		isStop bool
	}
	// Each goroutine tokenizes one stretch of the candidates into one slice.
	stretches := slices.Collect(slices.Chunk(r.candidates, len(r.candidates)/runtime.GOMAXPROCS(0)+1))
	tokens := make([][]token, len(stretches))
	ends := make([][]int, len(stretches))
	each(len(stretches), func(i int) {
		var tokenizer terms.Tokenizer
		for _, c := range stretches[i] {
			for _, t := range tokenizer.Tokens(c.Text) {
				if t.Kind != terms.Character {
					tokens[i] = append(tokens[i], token{t.Term, t.Kind == terms.Stop})
				}
			}
			ends[i] = append(ends[i], len(tokens[i]))
		}
	})
	v := &r.vocabulary
	v.ids = map[terms.Term]termID{}
	var lastHolder []*Candidate
	for i, stretch := range stretches {
		ids := make([]termID, 0, len(tokens[i]))
		start := 0
		for n, c := range stretch {
			first := len(ids)
			for _, t := range tokens[i][start:ends[i][n]] {
				id, known := v.ids[t.term]
				if !known {
					id = termID(len(v.terms))
					v.ids[t.term] = id
					v.terms = append(v.terms, termStats{term: t.term, isStop: t.isStop, first: c.Message})
					lastHolder = append(lastHolder, nil)
				}
				if lastHolder[id] != c {
					lastHolder[id] = c
					ids = append(ids, id)
					v.terms[id].count(c)
				}
			}
			c.terms = ids[first:]
			start = ends[i][n]
		}
	}
	bm25 := terms.BM25{Documents: messages}
	for i := range v.terms {
		if stats := &v.terms[i]; !stats.isStop {
			stats.weight = bm25.IDF(stats.messages)
		}
	}
}

func (s *termStats) count(c *Candidate) {
	m := c.Message
	if s.last != m {
		s.messages++
		s.last = m
	}
	if m.ByUser() && !c.Pasted {
		s.lastPrompt = m
		s.inFirst = s.inFirst || m.turn.number == 1
	}
}

// markReferences notes the terms of the latest summary, and of what was written down in commits, tasks and plans.
func (r *Ranking) markReferences(t *transcript.Transcript) {
	var tokenizer terms.Tokenizer
	room := referenceBytes
	mark := func(s string, set func(*termStats)) {
		s = s[:min(len(s), room)]
		room -= len(s)
		for _, token := range tokenizer.Tokens(s) {
			if id, known := r.vocabulary.ids[token.Term]; known {
				set(&r.vocabulary.terms[id])
			}
		}
	}
	recorded := func(s *termStats) { s.inRecord = true }
	for i := len(t.Events) - 1; i >= 0 && room > 0; i-- {
		e := &t.Events[i]
		if e.Kind != transcript.ToolCall || e.Sidechain || e.Abandoned {
			continue
		}
		if e.Result != nil {
			mark(e.Result.Commit, recorded)
		}
		for _, task := range e.Call.Tasks {
			mark(task.Subject, recorded)
		}
		if e.Did(transcript.EditFile) {
			mark(e.Call.Target, recorded)
		}
	}
}

// compareCandidates finds, for each candidate, the ones that say nearly the same.
func (r *Ranking) compareCandidates() {
	stats := r.vocabulary.terms
	holders := make([][]int32, len(stats))
	products := make([]float64, len(r.candidates))
	var touched []int32
	for i, c := range r.candidates {
		touched = touched[:0]
		squares := 0.0
		for _, id := range c.terms {
			weight := stats[id].weight
			if weight == 0 {
				continue
			}
			c.overlap.contentTerms++
			c.overlap.weight += weight
			squares += weight * weight
			for _, other := range holders[id][max(0, len(holders[id])-nearestHolders):] {
				if products[other] == 0 {
					touched = append(touched, other)
				}
				products[other] += weight * weight
			}
			holders[id] = append(holders[id], int32(i))
		}
		c.overlap.norm = math.Sqrt(squares)
		for _, at := range touched {
			earlier := r.candidates[at]
			link(earlier, c, products[at]/(c.overlap.norm*earlier.overlap.norm))
			products[at] = 0
		}
	}
}

func link(earlier, later *Candidate, cosine float64) {
	if earlier.Message != later.Message {
		earlier.overlap.mostLikeLater = max(earlier.overlap.mostLikeLater, cosine)
		later.overlap.mostLikeEarlier = max(later.overlap.mostLikeEarlier, cosine)
	}
	if cosine >= similarEnough {
		earlier.overlap.similar = append(earlier.overlap.similar, similarity{later, cosine})
		later.overlap.similar = append(later.overlap.similar, similarity{earlier, cosine})
	}
}

// termMarks says which of the messages around the current one have a term.
type termMarks struct {
	ownPrompt, nextPrompt, nextReply, own *Message
	ownCount                              int
}

func eachTerm(m *Message, visit func(termID)) {
	if m == nil {
		return
	}
	// A huge neighbour would be read again for each reply of its turn.
	const enough = 24
	for _, c := range m.Candidates[:min(len(m.Candidates), enough)] {
		for _, id := range c.terms {
			visit(id)
		}
	}
}

func (r *Ranking) measureMessage(m *Message, marks []termMarks) {
	cause, effect := m.turn.prompt, m.next
	if m.ByUser() {
		cause, effect = m.previous, m.turn.report
	}
	eachTerm(cause, func(id termID) { marks[id].ownPrompt = m })
	eachTerm(effect, func(id termID) { marks[id].nextReply = m })
	eachTerm(m.nextPrompt(), func(id termID) { marks[id].nextPrompt = m })
	for _, c := range m.Candidates {
		for _, id := range c.terms {
			if marks[id].own != m {
				marks[id].own = m
				marks[id].ownCount = 0
			}
			marks[id].ownCount++
		}
	}
	total := 0.0
	for _, c := range m.Candidates {
		total += c.overlap.weight
	}
	for _, c := range m.Candidates {
		if c.overlap.weight > 0 {
			r.measureCandidate(c, marks)
			m.overlap.add(&c.overlap, c.overlap.weight/total)
		}
	}
}

func (r *Ranking) measureCandidate(c *Candidate, marks []termMarks) {
	m, o := c.Message, &c.overlap
	for _, id := range c.terms {
		stats, near := &r.vocabulary.terms[id], &marks[id]
		share := stats.weight / o.weight
		add := func(to *float64, holds bool) {
			if holds {
				*to += share
			}
		}
		add(&o.fresh, stats.first == m)
		add(&o.final, stats.last == m)
		add(&o.freshRecurring, stats.first == m && stats.last != m)
		add(&o.recurring, stats.messages >= 3)
		add(&o.atEnd, stats.last != m && stats.last.laterBytes < endBytes)
		add(&o.inPrompts, stats.lastPrompt != nil && stats.lastPrompt != m)
		add(&o.inLaterPrompts, stats.lastPrompt != nil && stats.lastPrompt.index > m.index)
		add(&o.inFirst, stats.inFirst && stats.first != m)
		add(&o.inSummary, stats.inSummary)
		add(&o.inRecord, stats.inRecord)
		add(&o.inOwnPrompt, near.ownPrompt == m)
		add(&o.inNextPrompt, near.nextPrompt == m)
		add(&o.inNextReply, near.nextReply == m)
		add(&o.inOwnMessage, near.ownCount > 1)
	}
}

func (o *messageOverlap) add(c *candidateOverlap, share float64) {
	o.fresh += share * c.fresh
	o.final += share * c.final
	o.atEnd += share * c.atEnd
	o.recurring += share * c.recurring
	o.inLaterPrompts += share * c.inLaterPrompts
	o.inNextPrompt += share * c.inNextPrompt
	o.inOwnPrompt += share * c.inOwnPrompt
	o.inSummary += share * c.inSummary
	o.inRecord += share * c.inRecord
	o.mostLikeLater += share * c.mostLikeLater
	o.mostLikeEarlier += share * c.mostLikeEarlier
}
