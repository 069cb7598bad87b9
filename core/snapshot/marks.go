package snapshot

import (
	"fmt"
	"slices"
	"strings"

	"holdfast/core/claude/transcript"
	"holdfast/core/conversation"
	"holdfast/core/text"
)

func (b *builder) findDrops() {
	if len(b.Marks.Drops) == 0 {
		return
	}
	inRun := false
	for _, e := range b.Conversation.Everything {
		if b.Marks.Dropped(e.Line) {
			b.Dropped[e.Line] = true
		}
		byModel := b.Marks.DroppedByModel(e.Line)
		if byModel && !inRun {
			b.modelDrops = append(b.modelDrops, lineRange{first: e.Line})
		}
		if byModel {
			b.modelDrops[len(b.modelDrops)-1].last = e.Line
		}
		inRun = byModel
	}
}

type lineRange struct{ first, last int }

// someLines names the first few ranges, and counts the rest.
func someLines(ranges []lineRange) string {
	const most = 5
	var names []string
	for _, lines := range ranges[:min(len(ranges), most)] {
		name := fmt.Sprint("L", lines.first)
		if lines.last > lines.first {
			name += fmt.Sprint("-", lines.last)
		}
		names = append(names, name)
	}
	if len(ranges) > most {
		return strings.Join(names, ", ") + " and " + text.Number(len(ranges)-most) + " more"
	}
	return strings.Join(names, ", ")
}

// addPins adds the pins and notes. If they do not all fit, the user's come before Claude's, and new before old.
func (b *builder) addPins() {
	all := b.pinItems()
	for _, pin := range b.Marks.Pins {
		if pin.From == "" {
			b.Pinned[pin.Line] = true
		}
	}
	original := map[*conversation.Mark]int{}
	for i, item := range all {
		original[item.Mark] = i
	}
	var byUser, byModel []Item
	for _, item := range slices.Backward(all) {
		if item.Mark.ByModel {
			byModel = append(byModel, item)
		} else {
			byUser = append(byUser, item)
		}
	}

	limit := b.room - min(b.share(pinShare), b.room-text.Cost(pinsCut(len(all), len(all)).String()))
	whole, added := b.addWithin(b.room-limit, byUser)
	moreWhole, moreAdded := b.addWithin(b.room-limit, byModel)
	whole += moreWhole
	added += moreAdded

	slices.SortFunc(b.Items, func(x, y Item) int { return original[x.Mark] - original[y.Mark] })
	for _, item := range b.Items {
		if item.Line > 0 && !item.Mark.Sentence && item.Text == all[original[item.Mark]].Text {
			b.wholePins[item.Line] = true
		}
	}
	for _, item := range all {
		isWhole := func(carried Item) bool { return carried.Mark == item.Mark && carried.Text == item.Text }
		if item.Line == 0 && !slices.ContainsFunc(b.Items, isWhole) {
			item.Reason = "the pins and notes do not all fit"
			b.cutNotes = append(b.cutNotes, item)
		}
	}
	if whole < len(all) {
		notice := pinsCut(added-whole, len(all)-added)
		warning := "pins and notes do not all fit: " + notice.Text + ". Pin sentences, not whole messages."
		b.Warnings = append(b.Warnings, warning)
		b.addWithin(b.room, []Item{notice})
	}
}

func (b *builder) pinItems() []Item {
	var items []Item
	for _, pin := range b.Marks.Pins {
		items = append(items, pinItem(pin))
	}
	for _, note := range b.Marks.Notes {
		items = append(items, noteItem(note))
	}
	return items
}

func pinItem(pin conversation.Mark) Item {
	item := Item{Section: Pinned, Line: pin.Line, Speaker: pin.Source, Reason: "pinned", Mark: &pin}
	item.Label = pin.Label.Quote()
	item.Text = pin.Text.Quote()
	if pin.From != "" {
		item.Line = 0
		item.Label += fmt.Sprintf(", at L%d of session %.8s", pin.Line, pin.From)
	}
	if pin.ByModel {
		item.Label += " (pinned by Claude)"
		item.Reason = "pinned from inside Claude Code"
	}
	return item
}

func noteItem(note conversation.Mark) Item {
	item := Item{Section: Pinned, Speaker: conversation.User, Label: User + "'s note", Reason: "your note", Mark: &note}
	item.Text = note.Text.Quote()
	if note.ByModel {
		item.Speaker = conversation.Claude
		item.Label = Claude + "'s note"
		item.Reason = "a note made from inside Claude Code"
	}
	return item
}

func pinsCut(shortened, missing int) Item {
	return Item{
		Section: Pinned,
		Label:   "No room",
		Text:    fmt.Sprintf("%d shortened, %d left out", shortened, missing),
		Reason:  "the pins do not all fit",
		Notice:  true,
	}
}

// addInstruction puts the text that the user gave to /compact on top, if it was given to this very compaction.
// The text of an earlier one is ranked like any other prompt.
func (b *builder) addInstruction() {
	item := Item{Section: Pinned, Speaker: conversation.User, Label: User + ", to /compact"}
	item.Reason = "your text for this /compact"
	var said conversation.Text
	if !b.compactedSince(b.Instruction.Line) {
		said = b.Instruction.Text
	}
	for _, e := range slices.Backward(b.Conversation.Events) {
		if e.IsWork() {
			break
		}
		if e.Via == transcript.CompactText && e.Line > b.Instruction.Line {
			item.Line, said = e.Line, e.Text
			break
		}
	}
	item.Text = said.Excerpt(b.Input.Budget)
	if item.Text == "" || b.Dropped[item.Line] || b.wholePins[item.Line] {
		return
	}
	const least = 200
	whole, _ := b.addWithin(max(b.share(instructionShare), min(b.room-b.reserve, least)), []Item{item})
	if whole > 0 && item.Line > 0 {
		b.wholePins[item.Line] = true
	}
}
