package snapshot

func (b *builder) addWork() {
	room := min(b.share(workShare), maxWork)
	var items []Item
	for _, fact := range b.Work().Facts(int(room-headingCost(Work)), b.Dropped) {
		items = append(items, Item{
			Section: Work,
			Line:    fact.Line,
			Label:   fact.Label,
			Text:    fact.Text,
			Reason:  fact.Reason,
			Quotes:  fact.Quotes,
			Fact:    fact.Kind,
		})
	}
	b.addWithin(room, items)
}
