package rank

// This file measures where else in the session the words of a candidate are used.

// endLength is how much of Claude's latest text counts as the end of the session.
const endLength = 4000

// An overlap says, for several places, what share of a text's term weight is found there.
type overlap struct {
	final          float64 // No later message has these terms.
	atEnd          float64
	inLaterPrompts float64
	inRecord       float64
	inOwnPrompt    float64 // The prompt of the turn has them, or for a prompt, the message before it.
	inNextReply    float64
	inOwnMessage   float64 // Other candidates of the same message have them.
	likeLater      float64 // For a message, this is the mean of its candidates' likeness to later ones.
}

// nearbyUse says which of the messages around the current one have a term.
type nearbyUse struct {
	ownPrompt, nextReply, own *Message // Each is the current message if that place has the term.
	ownCount                  int
}

func (r *Ranking) measureOverlap() {
	nearby := make([]nearbyUse, len(r.vocabulary.terms))
	for _, m := range r.ranked {
		cause, effect := m.turn.prompt, m.next
		if m.IsRequest() {
			cause, effect = m.previous, m.turn.report
		}
		eachOpeningTerm(cause, func(id termID) { nearby[id].ownPrompt = m })
		eachOpeningTerm(effect, func(id termID) { nearby[id].nextReply = m })
		total := 0.0
		for _, c := range m.Candidates {
			for _, id := range c.terms {
				if nearby[id].own != m {
					nearby[id].own = m
					nearby[id].ownCount = 0
				}
				nearby[id].ownCount++
				if weight := r.vocabulary.terms[id].weight; weight > 0 {
					c.termWeight += weight
					c.contentTerms++
				}
			}
			total += c.termWeight
		}
		for _, c := range m.Candidates {
			if c.termWeight > 0 {
				r.measureCandidate(c, nearby)
				m.overlap.include(c, c.termWeight/total)
			}
		}
	}
}

// eachOpeningTerm reads only the start of a message, since a huge prompt is read again for each reply of its turn.
func eachOpeningTerm(m *Message, visit func(termID)) {
	const enough = 24
	if m == nil {
		return
	}
	for _, c := range m.Candidates[:min(len(m.Candidates), enough)] {
		for _, id := range c.terms {
			visit(id)
		}
	}
}

func (r *Ranking) measureCandidate(c *Candidate, nearby []nearbyUse) {
	m, o := c.Message, &c.overlap
	for _, id := range c.terms {
		stats, near := &r.vocabulary.terms[id], &nearby[id]
		if stats.weight == 0 {
			continue
		}
		share := stats.weight / c.termWeight
		last := stats.last.Message
		o.final += share * flag(last == m)
		o.atEnd += share * flag(last != m && last.laterLength < endLength)
		o.inLaterPrompts += share * flag(stats.lastPrompt != nil && stats.lastPrompt.index > m.index)
		o.inRecord += share * flag(stats.inRecord)
		o.inOwnPrompt += share * flag(near.ownPrompt == m)
		o.inNextReply += share * flag(near.nextReply == m)
		o.inOwnMessage += share * flag(near.ownCount > 1)
	}
}

// include adds a candidate's share to the overlap of its message.
func (o *overlap) include(c *Candidate, share float64) {
	o.final += share * c.overlap.final
	o.atEnd += share * c.overlap.atEnd
	o.inLaterPrompts += share * c.overlap.inLaterPrompts
	o.inRecord += share * c.overlap.inRecord
	o.inOwnPrompt += share * c.overlap.inOwnPrompt
	o.likeLater += share * c.likeness.later
}
