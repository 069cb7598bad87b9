package snapshot

import "holdfast/core/work"

// These labels are kept until the UI goes by work.Kind.
const (
	FailingLabel   = "Still failing"
	RunningLabel   = "Still running"
	UncheckedLabel = "Changed since the last passing check"
	PassedLabel    = "Passed"
)

// An Edit is kept until its callers use work.Edit.
type Edit = work.Edit

// Relative is kept until its callers use work.Relative.
func Relative(path, dir string) string { return work.Relative(path, dir) }

func (b *builder) addWork() {
	room := min(b.share(workShare), maxWork)
	var items []Item
	for _, fact := range b.Work.Facts(int(room-headingCost(Work)), b.Dropped) {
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
