// Package rank decides which sentences of a conversation are worth carrying across a compaction. It is pure.
//
// Start with New, then call Ranking.Select. The steps are:
//
//  1. messages.go lists what the user and Claude said, and sentences.go splits each message into candidates.
//  2. overlap.go finds the words and sentences that recur, and features.go turns all this into named numbers.
//  3. Two linear models (weights.go) estimate whether a message still matters and whether a sentence holds a fact.
//  4. select.go offers the candidates with most value for their length. Each comes with the context that it
//     needs (context.go), such as the question that it answers or the option that it chose (choices.go).
//
// The command cmd/fitweights fits the weights in weights.txt.
package rank

import (
	"cmp"
	"slices"

	"holdfast/core/parallel"
	"holdfast/core/text"
	"holdfast/core/transcript"
)

// maxRankedBytes bounds the text that is split into sentences. A session that fills a 40 MB transcript stays below it.
const maxRankedBytes = 768 << 10

// A Ranking is a conversation with a value for each of its candidates.
type Ranking struct {
	// Messages are in the order in which they were said. In a huge session, the least promising have no candidates.
	Messages []*Message

	weights    *Weights
	candidates []*Candidate
	vocabulary vocabulary
	prompts    int
}

// New ranks the conversation of t. Sentences that hold one of the keywords rank higher.
func New(t *transcript.Transcript, weights *Weights, keywords []string) *Ranking {
	r := &Ranking{weights: weights}
	r.listMessages(t)
	ranked := r.shortlist()
	splitAll(ranked)
	for _, m := range ranked {
		m.isRanked = true
		r.candidates = append(r.candidates, m.Candidates...)
	}
	r.measureOverlap(t, ranked)
	hasKeyword := keywordFinder(keywords)
	each(len(ranked), func(i int) { r.score(ranked[i], hasKeyword) })
	return r
}

// shortlist returns the messages to split. When there is too much text, it judges each message by its
// position and its opening words, which costs little, and keeps the best.
func (r *Ranking) shortlist() []*Message {
	total := 0
	for _, m := range r.Messages {
		total += m.rankedBytes()
	}
	if total <= maxRankedBytes {
		return r.Messages
	}
	const openingBytes = 400
	each(len(r.Messages), func(i int) {
		m := r.Messages[i]
		m.cues = cuesIn(m.Event.Text[:min(len(m.Event.Text), openingBytes)])
	})
	each(len(r.Messages), func(i int) {
		m := r.Messages[i]
		m.matters = sigmoid(r.weights.of(m).Message.messageSum(m))
		if m.Required() || m.ByUser() && m.has(firmRule) {
			m.matters++
		}
	})
	best := slices.Clone(r.Messages)
	slices.SortFunc(best, func(a, b *Message) int { return cmp.Or(cmp.Compare(b.matters, a.matters), b.index-a.index) })
	room := maxRankedBytes
	end := slices.IndexFunc(best, func(m *Message) bool {
		room -= m.rankedBytes()
		return room < 0
	})
	best = best[:end]
	slices.SortFunc(best, func(a, b *Message) int { return a.index - b.index })
	return best
}

func splitAll(messages []*Message) {
	each(len(messages), func(i int) { messages[i].split() })
}

// each calls work on all cores. A panic reaches the caller, as if there had been no goroutine.
func each(n int, work func(i int)) {
	if err := parallel.Each(n, work); err != nil {
		panic(err)
	}
}

func keywordFinder(keywords []string) func(string) bool {
	lower := make([]string, len(keywords))
	for i, word := range keywords {
		lower[i] = text.LowerASCII(word)
	}
	phrases := text.NewPhrases(lower)
	return func(s string) bool {
		found := false
		phrases.Find(text.LowerASCII(s), func(int, int) { found = true })
		return found
	}
}
