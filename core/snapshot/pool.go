package snapshot

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"holdfast/core/parallel"
	"holdfast/core/text"
)

const resolvable = 400 // of the latest prompts, and a quarter as many of the first, are tied to their options

// pool ranks the pieces of every prompt, of the latest replies and of older ones with a keyword. The best come first.
func (s selector) pool(all []message) []*piece {
	hasKeyword := s.keywordFinder()
	prompts, replies := candidates(all, hasKeyword)
	each(replies, func(_ int, m *message) {
		for _, p := range m.cutUp() {
			p.terms, p.keyword = terms(p.text), hasKeyword(p.text)
		}
	})
	// Each prompt answers a reply of its own, so no two goroutines meet.
	each(prompts, func(newer int, m *message) {
		if m.cutUp(); newer < resolvable || m.number < resolvable/4 {
			m.resolve()
		}
		for _, p := range m.pieces {
			p.rank()
		}
	})
	var pool []*piece
	for _, m := range replies {
		pool = append(pool, m.pieces...)
	}
	pool = slices.DeleteFunc(pool, func(p *piece) bool { return !p.standsAlone() })
	markRestated(pool)
	for _, p := range pool {
		p.rank()
	}
	for _, m := range prompts {
		if s.wholePins[m.event.Line] && len(m.pieces) > 0 {
			m.pieces[0].score = math.Inf(1)
		}
		pool = append(pool, m.pieces...)
	}
	slices.SortFunc(pool, func(x, y *piece) int {
		if x.score != y.score {
			return cmp.Compare(y.score, x.score)
		}
		return cmp.Or(y.event.Line-x.event.Line, x.index-y.index, x.number-y.number)
	})
	return pool
}

// candidates are the messages worth ranking, the newest first.
func candidates(all []message, hasKeyword func(string) bool) (prompts, replies []*message) {
	recent, older := recentReplies, keywordReplies
	for i := len(all) - 1; i >= 0; i-- {
		switch m := &all[i]; {
		case m.byUser():
			prompts = append(prompts, m)
		case recent > 0:
			recent, replies = recent-len(m.event.Text), append(replies, m)
		case older > 0 && m.closing && m.age < oldestTurn && hasKeyword(m.event.Text):
			older, replies = older-1, append(replies, m)
		}
	}
	return prompts, replies
}

// each works on all cores. A panic reaches the caller, as if there had been no goroutine.
func each(messages []*message, work func(i int, m *message)) {
	if err := parallel.Each(len(messages), func(i int) { work(i, messages[i]) }); err != nil {
		panic(err)
	}
}

// standsAlone is false for what only leads in to something else, for "Done." and "Good catch.", and for an option that was not chosen.
func (p *piece) standsAlone() bool {
	switch {
	case p.form == heading || p.form == code || p.passedOver:
		return false
	case introduces(p.text) && !p.inProgress:
		return len(p.text) >= 60 && (p.index+1 == len(p.pieces) || p.pieces[p.index+1].form != code || p.has(finding|decision))
	}
	return p.form != prose || len(p.terms) >= telling || p.has(openPoint) || strings.ContainsAny(p.text, "`0123456789")
}

func (s selector) keywordFinder() func(string) bool {
	var words []string
	for _, k := range s.Keywords {
		if !k.Off {
			words = append(words, text.LowerASCII(k.Word))
		}
	}
	finder := text.NewPhrases(words)
	return func(said string) (found bool) {
		finder.Find(text.LowerASCII(said), func(int, int) { found = true })
		return found
	}
}
