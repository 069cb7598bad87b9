package snapshot

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"holdfast/core/redact"
	"holdfast/core/text"
	"holdfast/core/transcript"
)

func (b *builder) findDrops() {
	for _, drop := range b.Marks.Drops {
		if b.Dropped[drop.Line] = true; drop.ByModel {
			b.modelDrops = append(b.modelDrops, fmt.Sprint("L", drop.Line))
		}
	}
}

// addPins adds notes and pins, the newest first if not all can be there.
func (b *builder) addPins() {
	var items []Item
	for _, note := range slices.Backward(b.Marks.Notes) {
		item := Item{Section: Pinned, Label: User + "'s note", Text: redact.Quote(note.Text), Reason: "your note", Mark: &note}
		if note.ByModel {
			item.Label, item.Reason = Claude+"'s note", "a note made from inside Claude Code"
		}
		items = append(items, item)
	}
	for _, pin := range slices.Backward(b.Marks.Pins) {
		item := Item{Section: Pinned, Line: pin.Line, Label: pin.Speaker, Text: redact.Quote(pin.Text), Reason: "pinned", Mark: &pin}
		if pin.From != "" {
			item.Line, item.Label = 0, fmt.Sprintf("%s, at L%d of session %.8s", pin.Speaker, pin.Line, pin.From)
		} else {
			b.Pinned[pin.Line] = true
		}
		items = append(items, item)
	}
	whole, added := b.addWithin(min(b.share(pinShare), b.room-text.Cost(pinsCut(len(items), len(items)).String())), items)
	for i, item := range b.Items {
		if b.pinnedText[text.DedupKey(item.Text)] = true; item.Text == items[i].Text && !item.Mark.Sentence {
			b.wholePins[item.Line] = true
		}
	}
	slices.Reverse(b.Items)
	if whole < len(items) {
		notice := pinsCut(added-whole, len(items)-added)
		b.Warnings = append(b.Warnings, "pins and notes do not all fit: "+notice.Text+". Pin sentences, not whole messages.")
		b.addWithin(b.room, []Item{notice})
	}
}

func pinsCut(shortened, missing int) Item {
	return Item{Section: Pinned, Label: "No room", Text: fmt.Sprintf("%d shortened, %d left out", shortened, missing), Reason: "the pins do not all fit"}
}

// addInstruction adds the latest text that the user gave to /compact.
func (b *builder) addInstruction() {
	item := Item{Section: Pinned, Label: User + ", to /compact", Text: b.Instruction.Text, Reason: "your latest text for /compact"}
	for _, e := range b.Transcript.Range(b.Instruction.Line+1, b.Transcript.Lines) {
		if e.Via == transcript.CompactText && e.Speech() {
			item.Line, item.Text = e.Line, e.Text
		}
	}
	if item.Text = redact.Excerpt(item.Text, b.Input.Budget); item.Text != "" && !b.Dropped[item.Line] && !b.wholePins[item.Line] {
		b.addWithin(max(b.share(instructionShare), min(b.room-b.reserve, 200)), []Item{item})
	}
}

// PinOf is the mark that pins an event, or with a sentence only that.
func PinOf(e *transcript.Event, sentence string) transcript.Mark {
	const longestPin = 64 << 10
	pin := transcript.Mark{Line: e.Line, Record: e.ID, Text: sentence, Sentence: sentence != "", Speaker: Claude}
	said := e.Text
	switch {
	case e.Kind == transcript.ToolCall:
		pin.Speaker, said = "Tool call", callSummary(e)
	case e.Kind == transcript.Prompt && !e.Sidechain:
		pin.Speaker = label(e)
	case e.Kind != transcript.Reply && e.Kind != transcript.Plan && e.Kind != transcript.Prompt:
		pin.Speaker = "Host"
	}
	if sentence == "" {
		pin.Text = redact.Safe(redact.Head(said, longestPin))
	}
	return pin
}

// label says who spoke, and on what occasion.
func label(e *transcript.Event) string {
	switch {
	case e.Kind != transcript.Prompt:
		return Claude
	case e.Via == transcript.Answer:
		return User + ", asked “" + redact.Excerpt(e.About, 120) + "”"
	case e.Via == transcript.Rejection:
		tool, _, _ := strings.Cut(e.About, " ")
		return User + ", refusing " + cmp.Or(redact.Excerpt(tool, 30), "a call")
	}
	return User
}

func callSummary(e *transcript.Event) string {
	summary := redact.Excerpt(e.Call.ShortName(), 60) + " " + redact.Excerpt(e.Call.Target, 300)
	if e.Result != nil && e.Result.Status == transcript.Failed {
		summary += " → " + redact.Excerpt(e.Result.Failure, failureUnits)
	}
	return summary
}
