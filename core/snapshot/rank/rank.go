// Package rank decides which sentences of a conversation are worth carrying across a compaction. It is pure.
//
// Start with New, then call Ranking.Select. The steps are:
//
//  1. messages.go lists what the user and Claude said, and sentences.go splits each message into candidates.
//  2. words.go and likeness.go find the words and sentences that recur.
//  3. The features (features_message.go, features_sentence.go) turn all this into named numbers.
//  4. Linear models (score.go) estimate whether a message still matters and whether a sentence holds a fact,
//     and value.go makes one value of that.
//  5. select.go offers the candidates with most value for their length. Each comes with the context that it
//     needs (context.go), such as the question that it answers or the option that it chose (choices.go).
//
// The command cmd/fitweights fits the weights in weights.txt.
package rank

import (
	"holdfast/core/conversation"
	"holdfast/core/sys/parallel"
	"holdfast/core/text"
)

// A Ranking is a conversation with a value for each of its candidates.
type Ranking struct {
	// Messages are in the order in which they were said. In a huge session, the least promising have no candidates.
	Messages []*Message

	weights    Weights
	ranked     []*Message // These are the messages on the shortlist.
	candidates []*Candidate
	prompts    int
}

// New ranks the conversation of t. Sentences that hold one of the keywords rank higher.
func New(t *conversation.Conversation, weights Weights, keywords []string) *Ranking {
	r := Split(t, weights, keywords)
	r.Score()
	return r
}

// Split is the first half of New. It finds the candidates, on all cores.
func Split(t *conversation.Conversation, weights Weights, keywords []string) *Ranking {
	r := &Ranking{weights: weights}
	r.listMessages(t)
	r.ranked = r.shortlist()
	hasKeyword := keywordFinder(keywords)
	parallel.Must(len(r.ranked), func(i int) {
		r.ranked[i].isRanked = true
		for _, c := range r.ranked[i].split() {
			c.hasKeyword = hasKeyword(c.Text)
		}
	})
	for _, m := range r.ranked {
		r.candidates = append(r.candidates, m.Candidates...)
	}
	return r
}

// Score is the second half of New. It mostly takes one core, so a caller can do other work meanwhile.
func (r *Ranking) Score() {
	indexWords(r.ranked)
	compareCandidates(r.candidates)
	for _, m := range r.ranked {
		m.measureOverlap()
		// Splitting a reply that is not on the shortlist takes time, so it waits until the prompt is offered.
		if m.length <= terseAnswer || m.previous != nil && m.previous.isRanked {
			m.settleChoices()
		}
		m.wasSentAgain = m.isRepeatedByNext()
	}
	parallel.Must(len(r.ranked), func(i int) { r.ranked[i].score(r.weights) })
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
