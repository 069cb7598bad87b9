package snapshot

import "holdfast/core/snapshot/work"

const (
	// workShare is a percentage of the budget. At the default budget it leaves the commands about 3,000 characters.
	workShare = 17
	// A snapshot of one part has less to spare from the conversation.
	smallWorkShare = 10
	smallBudget    = 10_000
	// maxWork is enough for where the work stands, however large the budget is.
	maxWork = 4600
)

func (b *builder) addWork(state work.State) {
	room := min(b.share(workShare), maxWork)
	if b.Input.Budget <= smallBudget {
		room = b.share(smallWorkShare)
	}
	var items []Item
	for _, fact := range state.Facts(int(room-headingCost(Work)), b.Dropped) {
		items = append(items, Item{
			Section: Work,
			Line:    fact.Line,
			Label:   fact.Label,
			Text:    fact.Text,
			Reason:  fact.Reason,
			Quotes:  fact.Quotes,
			Fact:    fact.Kind,
			Notice:  fact.Kind == work.Note,
		})
	}
	b.addWithin(room, items)
}
