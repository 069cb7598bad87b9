// Package rank decides which sentences of a conversation are worth carrying across a compaction. It is pure.
//
// Start with New, then call Ranking.Select. The steps are:
//
//  1. messages.go lists the requests and replies, and candidates.go makes a candidate of each of their sentences.
//     In a huge session, shortlist.go first chooses the messages to look at.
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
	"slices"
	"sync"

	"holdfast/core/conversation"
	"holdfast/core/sys/parallel"
	"holdfast/core/text"
	"holdfast/core/text/terms"
)

// Options say how to rank.
type Options struct {
	Weights  Weights  // nil for those in weights.txt
	Keywords []string // sentences with these words rank higher
	// UserKeywords are the words that Selection.TakeKeywords looks for.
	UserKeywords []string
	// Pinned are the lines that Selection.TakeContextOf may be asked about.
	Pinned []int
}

// A Ranking is a conversation with a value for each of its candidates. Nothing in it changes once New has returned,
// so any number of selections can read it at the same time.
type Ranking struct {
	// Messages are in the order in which they were said. In a huge session, the least promising have no candidates.
	Messages []*Message

	options    Options
	candidates []*Candidate
}

// New ranks the messages among some events.
func New(events conversation.Events, options Options) *Ranking {
	if options.Weights == nil {
		options.Weights = Fitted()
	}
	r := &Ranking{Messages: listMessages(events), options: options}
	listed := r.shortlist()
	splitAll(listed)
	for _, m := range listed {
		r.candidates = append(r.candidates, m.Candidates...)
	}
	indexWords(listed)
	parallel.Both(func() { compareCandidates(r.candidates) }, func() {
		markKeywords(r.candidates, options.Keywords)
		for _, m := range listed {
			m.measureOverlap()
			m.settleChoices()
			m.wasSentAgain = m.isRepeatedByNext()
		}
	})
	parallel.Must(len(listed), func(i int) { listed[i].score(options.Weights) })
	return r
}

// splitAll finds the candidates and their tokens. That is half of the work, so it runs on all cores.
func splitAll(messages []*Message) {
	// A tokenizer remembers the words that it has stemmed, so each core keeps one.
	tokenizers := sync.Pool{New: func() any { return new(terms.Tokenizer) }}
	parallel.Must(len(messages), func(i int) {
		tokenizer := tokenizers.Get().(*terms.Tokenizer)
		defer tokenizers.Put(tokenizer)
		messages[i].split()
		for _, c := range messages[i].Candidates {
			c.tokens = slices.Clone(tokenizer.Tokens(c.Text))
		}
	})
}

func markKeywords(candidates []*Candidate, keywords []string) {
	lower := make([]string, len(keywords))
	for i, word := range keywords {
		lower[i] = text.LowerASCII(word)
	}
	phrases := text.NewPhrases(lower)
	for _, c := range candidates {
		phrases.FindAnyCase(c.Text, func(int, int) { c.hasKeyword = true })
	}
}
