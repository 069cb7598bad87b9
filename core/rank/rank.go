// Package rank decides which sentences of a conversation are worth carrying across a compaction. It is pure.
//
// Start with New, then call Ranking.Select. The steps are:
//
//  1. messages.go lists what the user and Claude said, and sentences.go splits each message into candidates.
//  2. overlap.go and likeness.go find the words and sentences that recur.
//  3. The features (features_message.go, features_sentence.go) turn all this into named numbers.
//  4. Linear models (score.go) estimate whether a message still matters and whether a sentence holds a fact,
//     and value.go makes one value of that.
//  5. select.go offers the candidates with most value for their length. Each comes with the context that it
//     needs (context.go), such as the question that it answers or the option that it chose (choices.go).
//
// The command cmd/fitweights fits the weights in weights.txt.
package rank

import (
	"cmp"
	"slices"

	"holdfast/core/parallel"
	"holdfast/core/search/terms"
	"holdfast/core/text"
	"holdfast/core/transcript"
)

// maxRankedBytes bounds the text that is split into sentences. The longest sessions that were fitted on stay below it.
const maxRankedBytes = 192 << 10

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
	r := &Ranking{weights: weights, vocabulary: vocabulary{ids: map[terms.Term]termID{}}}
	r.listMessages(t)
	ranked := r.shortlist()
	hasKeyword := keywordFinder(keywords)
	each(len(ranked), func(i int) {
		ranked[i].isRanked = true
		for _, c := range ranked[i].split() {
			c.hasKeyword = hasKeyword(c.Text)
		}
	})
	for _, m := range ranked {
		r.candidates = append(r.candidates, m.Candidates...)
	}
	var tokenizer terms.Tokenizer
	r.indexTerms(ranked, &tokenizer)
	r.vocabulary.weigh(len(ranked))
	r.vocabulary.markRecorded(t, &tokenizer)
	r.compareCandidates()
	r.measureOverlap(ranked)
	for _, m := range ranked {
		// Splitting a reply that is not on the shortlist takes time, so that waits until the prompt is about to be taken.
		if m.length <= terseAnswer || m.previous != nil && m.previous.isRanked {
			m.settleChoices()
		}
		m.wasSentAgain = m.isRepeatedByNext()
	}
	each(len(ranked), func(i int) { r.score(ranked[i]) })
	return r
}

// shortlist returns the messages to split. When there is too much text, it judges each message by its place
// in the session, and a prompt by its opening words too, which costs little. Then it keeps the best.
func (r *Ranking) shortlist() []*Message {
	total := 0
	for _, m := range r.Messages {
		total += m.rankedBytes()
	}
	if total <= maxRankedBytes {
		return r.Messages
	}
	each(len(r.Messages), func(i int) {
		if m := r.Messages[i]; m.IsRequest() {
			m.cues = cuesIn(m.Event.Text[:min(len(m.Event.Text), shortPrompt)])
		}
	})
	type entry struct {
		index    int
		priority float64
	}
	entries := make([]entry, len(r.Messages))
	each(len(entries), func(i int) { entries[i] = entry{i, r.priority(r.Messages[i])} })
	slices.SortFunc(entries, func(a, b entry) int { return cmp.Or(cmp.Compare(b.priority, a.priority), b.index-a.index) })
	// Prompts and replies are judged by different models, so each side has half of the room, and what the other leaves.
	promptBytes := 0
	for _, m := range r.Messages {
		if m.IsRequest() {
			promptBytes += m.rankedBytes()
		}
	}
	promptRoom := min(promptBytes, max(maxRankedBytes/2, maxRankedBytes-(total-promptBytes)))
	replyRoom := maxRankedBytes - promptRoom
	var best []*Message
	for _, e := range entries {
		m := r.Messages[e.index]
		room := &replyRoom
		if m.IsRequest() {
			room = &promptRoom
		}
		if m.rankedBytes() <= *room {
			*room -= m.rankedBytes()
			best = append(best, m)
		}
	}
	slices.SortFunc(best, func(a, b *Message) int { return a.index - b.index })
	return best
}

// priority is the chance that a message still matters, with required prompts first and short rules next.
func (r *Ranking) priority(m *Message) float64 {
	if m.Required() {
		return 3 + m.position
	}
	matters, _ := m.models()
	return sigmoid(r.messageSums(m)[matters]) + flag(m.has(firmRule) && m.length <= shortPrompt)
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
