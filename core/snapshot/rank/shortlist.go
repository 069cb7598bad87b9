package rank

import (
	"cmp"
	"slices"

	"holdfast/core/sys/parallel"
)

// This file bounds the work on a huge session, by ranking whole messages before any is split.

const (
	// maxRankedBytes is the most text that is split without a shortlist. The sessions that were fitted on have less.
	maxRankedBytes = 192 << 10
	// shortlistBytes is the size of the shortlist. It is five times what a snapshot can hold.
	shortlistBytes = 96 << 10
	// passingRemark is the length up to which a reply in the middle of an old turn is not even considered.
	passingRemark = 200
)

type shortlisted struct {
	*Message
	priority float64
}

// shortlist returns the messages to split. When there is too much text, it judges each message by its place
// in the session, and a prompt by its opening words too, which costs little. Then it keeps the best.
func (r *Ranking) shortlist() []*Message {
	promptBytes, replyBytes := 0, 0
	var entries []shortlisted
	for _, m := range r.Messages {
		if m.IsRequest() {
			promptBytes += m.rankedBytes()
		} else {
			replyBytes += m.rankedBytes()
		}
		if m.IsRequest() || m.endsTurn() || m.length > passingRemark || m.laterMessages < maxGroup {
			entries = append(entries, shortlisted{Message: m})
		}
	}
	if promptBytes+replyBytes <= maxRankedBytes {
		return r.Messages
	}
	parallel.Must(len(entries), func(i int) {
		if m := entries[i]; m.IsRequest() {
			m.cues = cuesIn(m.Event.Text.String()[:min(len(m.Event.Text.String()), shortPrompt)])
		}
	})
	parallel.Must(len(entries), func(i int) { entries[i].priority = r.priority(entries[i].Message) })
	slices.SortFunc(entries, func(a, b shortlisted) int {
		if a.priority != b.priority {
			return cmp.Compare(b.priority, a.priority)
		}
		return b.index - a.index
	})

	// Prompts and replies are judged by different models, so each side has half of the room, and what the other leaves.
	promptRoom := min(promptBytes, max(shortlistBytes/2, shortlistBytes-replyBytes))
	replyRoom := shortlistBytes - promptRoom
	var best []*Message
	for _, m := range entries {
		room := &replyRoom
		if m.IsRequest() {
			room = &promptRoom
		}
		// A required prompt takes no room, or one large paste would push out all the others.
		if m.Required() {
			best = append(best, m.Message)
		} else if m.rankedBytes() <= *room {
			*room -= m.rankedBytes()
			best = append(best, m.Message)
		}
	}
	slices.SortFunc(best, func(a, b *Message) int { return a.index - b.index })
	return best
}

// priority is the chance that a message still matters, with short rules first.
func (r *Ranking) priority(m *Message) float64 {
	matters, _ := m.models()
	return sigmoid(weigh(Row{}, m, messageFeatures, r.weights)[matters]) + flag(m.has(firmRule) && m.length <= shortPrompt)
}
