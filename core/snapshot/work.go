package snapshot

import (
	"holdfast/core/transcript"
	"holdfast/core/work"
)

const failureUnits = 120

// An Edit is a change to a file.
type Edit = work.Edit

// These labels are kept until the UI goes by work.Kind.
const (
	FailingLabel   = "Still failing"
	RunningLabel   = "Still running"
	UncheckedLabel = "Changed since the last passing check"
	PassedLabel    = "Passed"
)

// Relative is kept until its callers use work.Relative.
func Relative(path, dir string) string { return work.Relative(path, dir) }

func (b *builder) addWork() {
	room := b.share(workShare)
	state := work.Of(b.Transcript, work.Options{SubagentEdits: b.SubagentEdits})
	var items []Item
	for _, fact := range state.Facts(int(room-headingCost(Work)), b.Dropped) {
		items = append(items, Item{
			Section: Work, Line: fact.Line, Label: fact.Label, Text: fact.Text, Reason: fact.Reason, Pieces: fact.Quotes,
		})
	}
	b.addWithin(room, items)
}

// standing yields the session's own events that no rewind undid.
func (b *builder) standing(yield func(*transcript.Event) bool) {
	for i := range b.Transcript.Events {
		if e := &b.Transcript.Events[i]; !e.Abandoned && !e.Sidechain && !yield(e) {
			return
		}
	}
}
