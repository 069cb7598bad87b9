package snapshot

import (
	"cmp"
	"maps"
	"slices"

	"holdfast/core/claude/transcript"
	"holdfast/core/conversation"
	"holdfast/core/conversation/redact"
	"holdfast/core/snapshot/rank"
	"holdfast/core/text"
)

// lastReplyShare is the most of the budget, in percent, that the last reply takes before the user's earlier words.
const lastReplyShare = 10

// The user's words are cut last, but they leave some room for what Claude found out: this many characters, or in a
// small snapshot this percentage. Whatever of the user's is left then competes for that room too.
const (
	findingsRoom  = 4500
	findingsShare = 55
)

// A size is what some text takes of the two limits.
type size struct {
	units  text.Budget
	tokens int
}

// A quoter keeps count of the room while the ranking offers it candidates.
type quoter struct {
	*builder
	tokens int // how many are left
	sizes  map[*rank.Message]size
}

func (in Input) rank() *rank.Ranking {
	options := rank.Options{Weights: in.Weights, Keywords: in.Keywords, UserKeywords: in.UserKeywords}
	for _, pin := range in.Marks.Pins {
		options.Pinned = append(options.Pinned, pin.Line)
	}
	return rank.New(in.Conversation.Events, options)
}

// addConversation fills the room that is left with what was said.
func (b *builder) addConversation(ranking *rank.Ranking) {
	b.room -= headingCost(Conversation)
	q := &quoter{builder: b, sizes: map[*rank.Message]size{}}
	q.tokens = b.TokenLimit() - len(b.PartSizes)*text.Tokens(compactionHeader.whole())
	for _, item := range b.Items {
		q.tokens -= text.Tokens(item.String())
	}
	// Pins do not take the conversation's reserve, in tokens either.
	q.tokens = max(q.tokens, maxTokens*conversationShare/100)

	excluded := maps.Clone(b.Dropped)
	maps.Copy(excluded, b.wholePins)
	selection := ranking.Select(excluded)
	b.selection = selection
	for _, item := range b.Items {
		if item.Section == Pinned {
			selection.Exclude(item.Text)
		}
	}
	b.isWhole = selection.TakeAll(q.take)
	if b.isWhole {
		selection.TakeKeywords(q.take) // even in narration
	} else {
		q.choose()
	}
	for _, m := range ranking.Messages {
		if q.sizes[m].units == 0 {
			b.countLeftOut(m)
			continue
		}
		for _, item := range quote(m, selection.Taken) {
			b.add(explained(item, m, selection))
		}
	}
}

// choose takes what fits of a conversation that is too long. What is taken first would be cut last.
func (q *quoter) choose() {
	for _, line := range slices.Sorted(maps.Keys(q.wholePins)) {
		q.selection.TakeContextOf(line, q.take)
	}
	q.selection.TakeKeywords(q.takeWithin(q.share(keywordShare)))
	q.selection.TakeRequired(q.take)
	q.selection.TakeLastReply(q.takeWithin(q.share(lastReplyShare)))
	besideFindings := q.takeWithin(q.room - min(findingsRoom, q.room*findingsShare/100))
	q.selection.TakeOwnWords(besideFindings)
	q.selection.TakeLastReply(besideFindings)
	q.selection.TakeBest(q.take)
	q.selection.TakeRest(q.take)
}

func (b *builder) countLeftOut(m *rank.Message) {
	if b.wholePins[m.Event.Line] {
		return
	}
	b.LeftOut++
	if m.Event.Speaker == conversation.User {
		b.leftByUser++
	}
}

// take pays for a group of candidates if there is room. It measures the items as they will be printed.
func (q *quoter) take(group []*rank.Candidate) bool {
	// Once the room is nearly full, most groups can be refused without printing them.
	var least text.Budget
	for _, c := range group {
		least += text.Budget(text.Units(c.Text) - longestCutMark)
	}
	if least > q.room {
		return false
	}
	grown := map[*rank.Message]size{}
	var cost size
	offered := make(map[*rank.Candidate]bool, len(group))
	for _, c := range group {
		offered[c] = true
	}
	isQuoted := func(c *rank.Candidate) bool { return offered[c] || q.selection.Taken(c) }
	for _, c := range group {
		m := c.Message
		if grown[m].units > 0 {
			continue
		}
		before, after := q.sizes[m], size{}
		for _, item := range quote(m, isQuoted) {
			printed := item.String()
			after.units += text.Cost(printed)
			after.tokens += text.Tokens(printed) + 1
		}
		grown[m] = after
		cost.units += after.units - before.units
		cost.tokens += after.tokens - before.tokens
		if cost.units > q.room || cost.tokens > q.tokens {
			return false
		}
	}
	q.room -= cost.units
	q.tokens -= cost.tokens
	maps.Copy(q.sizes, grown)
	return true
}

// takeWithin is take, limited to a share of the room.
func (q *quoter) takeWithin(share text.Budget) rank.Taker {
	withheld := q.room - share
	return func(group []*rank.Candidate) bool {
		q.room -= withheld
		defer func() { q.room += withheld }()
		return q.take(group)
	}
}

// explained gives an item the reason and the rank of the first of its candidates that was taken.
func explained(item Item, m *rank.Message, selection *rank.Selection) Item {
	var first *rank.Candidate
	for _, c := range m.Candidates {
		if selection.Taken(c) && (first == nil || selection.Order(c) < selection.Order(first)) {
			first = c
		}
	}
	item.Reason = selection.Reason(first)
	item.Rank = 1 + selection.Order(first)
	return item
}

// LeftOutItems lists what was said and is not carried, the user's own words first, and then the nearest misses.
// Each message that is not whole is there once, by the sentence that came closest.
func (s *Snapshot) LeftOutItems() []Item {
	items := []Item{}
	if s.selection == nil {
		return items
	}
	for _, miss := range s.selection.Misses() {
		e := miss.Message.Event
		item := itemOf(e)
		item.Reason = miss.Reason
		item.Text = redact.Defang(miss.Text)
		if !miss.Whole {
			item.Sentence = miss.Text
		}
		if s.Dropped[e.Line] {
			item.Reason = "dropped"
		}
		if !s.selection.Excluded[e.Line] || s.Dropped[e.Line] {
			items = append(items, item)
		}
	}
	items = slices.Concat(items, s.cutNotes, s.shortenedOptions())
	users := slices.DeleteFunc(slices.Clone(items), func(item Item) bool { return !item.ByUser() })
	return append(append([]Item{}, users...), slices.DeleteFunc(items, Item.ByUser)...)
}

// shortenedOptions lists the carried answers whose option has a longer description than is quoted.
func (s *Snapshot) shortenedOptions() (items []Item) {
	for _, m := range s.selection.Messages {
		option := m.Event.Option
		if text.Units(option.String()) > optionLength && slices.ContainsFunc(m.Candidates, s.selection.Taken) {
			item := itemOf(m.Event)
			item.Text = "(the option read: " + option.Quote() + ")"
			item.Reason = "only the start of an option's description is carried"
			items = append(items, item)
		}
	}
	return items
}

// Why says why an event is carried, or why not.
func (s *Snapshot) Why(e *conversation.Event) (carried bool, reason string) {
	const byNeither = "neither you nor Claude wrote it"
	if reason, carried := s.Reasons[e.Line]; carried {
		return true, reason
	}
	switch {
	case s.Dropped[e.Line]:
		return false, "dropped"
	case s.Pinned[e.Line]:
		return false, "pinned, but the pins do not all fit"
	case e.Rewound:
		return false, "you rewound past it"
	case e.InSubagent:
		return false, "it belongs to a subagent"
	case e.Kind == transcript.ToolCall:
		return false, "it does not change where the work stands now"
	case s.selection != nil && e.IsMessage():
		return false, cmp.Or(s.selection.WhyNot(e.Line), byNeither)
	}
	return false, byNeither
}
