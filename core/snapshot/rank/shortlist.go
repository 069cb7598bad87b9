package rank

import (
	"cmp"
	"slices"

	"holdfast/core/conversation"
	"holdfast/core/sys/parallel"
	"holdfast/core/text"
)

// This file bounds the work on a huge session, by ranking whole messages before any is split.

const (
	// maxRankedBytes is the most text that is split without a shortlist. The sessions that were fitted on have less.
	maxRankedBytes = 192 << 10
	// shortlistBytes is the size of the shortlist. It is several times what a snapshot can hold.
	shortlistBytes = 96 << 10
	// messageOverhead makes the bound on text a bound on the number of messages too.
	messageOverhead = 64
	// passingRemark is the length up to which a reply in the middle of an old turn is not even considered.
	passingRemark = 200
	// maxKeywordHits is how many sentences are offered for each of the user's keywords.
	maxKeywordHits = 48
)

func (m *Message) bytes() int { return min(len(m.text()), conversation.HugeMessage) + messageOverhead }

// shortlist marks the messages to rank, and returns them with those that they may need as context.
func (r *Ranking) shortlist() []*Message {
	bytes := map[bool]int{} // by IsRequest
	for _, m := range r.Messages {
		bytes[m.IsRequest()] += m.bytes()
	}
	if bytes[true]+bytes[false] <= maxRankedBytes {
		for _, m := range r.Messages {
			m.isRanked = true
		}
		return r.Messages
	}
	best := r.byPriority()
	listed := make([]bool, len(r.Messages))
	// Requests and replies are judged by different models, so each side has half of the room, and what the other leaves.
	promptRoom := max(shortlistBytes/2, shortlistBytes-bytes[false])
	replyRoom := max(shortlistBytes/2, shortlistBytes-bytes[true])
	list := func(m *Message) {
		m.isRanked = true
		for _, needed := range m.withNeighbours() {
			listed[needed.index] = true
		}
	}
	// A message that must be there takes no room, or one large paste would push out all the others.
	for _, m := range r.wanted() {
		list(m)
	}
	for _, m := range best {
		room := &replyRoom
		if m.IsRequest() {
			room = &promptRoom
		}
		if !listed[m.index] && m.bytes() > *room {
			continue
		}
		cost := 0
		for _, needed := range m.withNeighbours() {
			if !listed[needed.index] {
				cost += needed.bytes()
			}
		}
		if cost <= *room {
			*room -= cost
			list(m)
		}
	}
	return slices.DeleteFunc(slices.Clone(r.Messages), func(m *Message) bool { return !listed[m.index] })
}

// byPriority sorts the messages by the chance that they still matter, with the owner's short rules first.
// It judges a message by its place in the session, and a request by its opening words too, which costs little.
func (r *Ranking) byPriority() []*Message {
	best := slices.DeleteFunc(slices.Clone(r.Messages), func(m *Message) bool {
		return !m.IsRequest() && !m.endsTurn() && m.length <= passingRemark && m.laterMessages >= maxGroup
	})
	// A message's features also look at the cues of its neighbours.
	parallel.Must(len(best), func(i int) {
		if m := best[i]; m.IsRequest() {
			m.cues = cuesIn(firstBytes(m.text(), shortPrompt))
		}
	})
	priority := make([]float64, len(r.Messages))
	parallel.Must(len(best), func(at int) {
		m := best[at]
		i := m.index
		matters, _ := m.models()
		isRule := m.has(firmRule) && m.length <= shortPrompt
		priority[i] = sigmoid(weigh(Row{}, m, messageFeatures, r.options.Weights)[matters])
		priority[i] += flag(m.fromOwner) + flag(isRule)
	})
	slices.SortFunc(best, func(a, b *Message) int {
		return cmp.Or(cmp.Compare(priority[b.index], priority[a.index]), b.index-a.index)
	})
	return best
}

// wanted lists the messages that are required, are pinned, or are the newest with a keyword of the user's.
func (r *Ranking) wanted() []*Message {
	wanted := slices.DeleteFunc(slices.Clone(r.Messages), func(m *Message) bool { return m.required == "" })
	for _, line := range r.options.Pinned {
		wanted = append(wanted, r.messagesAt(line)...)
	}
	for _, word := range r.options.UserKeywords {
		finder := text.NewFinder(word)
		most := len(wanted) + maxKeywordHits
		for _, m := range slices.Backward(r.Messages) {
			if len(wanted) < most && finder.In(m.text()) {
				wanted = append(wanted, m)
			}
		}
	}
	return wanted
}

// withNeighbours lists m and the messages from which context.go may take its context.
func (m *Message) withNeighbours() []*Message {
	messages := []*Message{m}
	if reply := m.previousReply(); reply != nil && m.mayReactTo(reply) {
		messages = append(messages, reply)
	}
	if report := m.finalReply(); m.IsRequest() && report != nil {
		messages = append(messages, report)
	}
	for _, said := range messages {
		next := said.turn.nextPrompt
		isAnswer := said.endsTurn() && (said.asks() || next.size() <= shortPrompt)
		if next != nil && (isAnswer || next.has(retraction)) && !slices.Contains(messages, next) {
			messages = append(messages, next)
		}
	}
	return messages
}

// mayReactTo guesses, before either is split, whether a request means little without the reply before it.
func (m *Message) mayReactTo(reply *Message) bool {
	if m.length > shortAnswer {
		return m.has(assent | objection)
	}
	return m.has(assent|objection|pointing) || reply.asks() || len(namedLabels(m.text())) > 0
}
