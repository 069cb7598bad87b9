package snapshot

import (
	"fmt"
	"slices"
	"strings"

	"holdfast/core/claude/transcript"
	"holdfast/core/conversation/redact"
	"holdfast/core/snapshot/rank"
	"holdfast/core/text"
)

// Sentences splits a message into the parts that can be pinned alone.
func Sentences(message string) []string { return rank.Sentences(message) }

func (b *builder) findDrops() {
	for _, drop := range b.Marks.Drops {
		for _, e := range b.Transcript.Range(drop.Line, drop.LastLine()) {
			b.Dropped[e.Line] = true
		}
		if drop.ByModel {
			b.modelDrops = append(b.modelDrops, drop)
		}
	}
}

// someLines names the lines of the first few marks, and counts the rest.
func someLines(marks []transcript.Mark) string {
	const most = 5
	var names []string
	for _, mark := range marks[:min(len(marks), most)] {
		name := fmt.Sprint("L", mark.Line)
		if mark.LastLine() > mark.Line {
			name += fmt.Sprint("-", mark.LastLine())
		}
		names = append(names, name)
	}
	if len(marks) > most {
		return strings.Join(names, ", ") + " and " + text.Number(len(marks)-most) + " more"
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
	original := map[*transcript.Mark]int{}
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

func pinItem(pin transcript.Mark) Item {
	item := Item{Section: Pinned, Line: pin.Line, Speaker: pin.Source, Label: pin.Label, Reason: "pinned", Mark: &pin}
	item.Text = redact.Quote(pin.Text)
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

func noteItem(note transcript.Mark) Item {
	item := Item{Section: Pinned, Speaker: transcript.User, Label: User + "'s note", Reason: "your note", Mark: &note}
	item.Text = redact.Quote(note.Text)
	if note.ByModel {
		item.Speaker = transcript.Claude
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
	}
}

// addInstruction puts the text that the user gave to /compact on top, if it was given to this very compaction.
// The text of an earlier one is ranked like any other prompt.
func (b *builder) addInstruction() {
	item := Item{Section: Pinned, Speaker: transcript.User, Label: User + ", to /compact"}
	item.Reason = "your text for this /compact"
	if !b.compactedSince(b.Instruction.Line) {
		item.Text = b.Instruction.Text
	}
	for _, e := range slices.Backward(b.Transcript.Events) {
		if isWork(&e) {
			break
		}
		if e.Via == transcript.CompactText && e.Speech() && e.Line > b.Instruction.Line {
			item.Line = e.Line
			item.Text = e.Text
			break
		}
	}
	item.Text = redact.Excerpt(item.Text, b.Input.Budget)
	if item.Text == "" || b.Dropped[item.Line] || b.wholePins[item.Line] {
		return
	}
	const least = 200
	whole, _ := b.addWithin(max(b.share(instructionShare), min(b.room-b.reserve, least)), []Item{item})
	if whole > 0 && item.Line > 0 {
		b.wholePins[item.Line] = true
	}
}

func isWork(e *transcript.Event) bool {
	return !e.Sidechain && (e.Kind == transcript.Reply || e.Kind == transcript.ToolCall)
}
