package session

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"holdfast/core/claude/transcript"
	"holdfast/core/conversation"
	"holdfast/core/conversation/load"
	"holdfast/core/sys/hint"
	"holdfast/core/text"
)

const (
	// maxPinBytes limits what one command stores. It is more than the largest snapshot can hold in any script.
	maxPinBytes = 64 << 10
	// pinOverhead is about what a stored pin takes besides its text.
	pinOverhead = 150
	// maxCallsInRange is how many tool calls a pinned range may bring along. More would crowd out its messages.
	maxCallsInRange = 10

	// A pin quotes this many characters of a tool's output, or of a subagent's report.
	outputChars = 600
	reportChars = 1500
)

// Pin puts the lines from first to last into every snapshot, and removes their drops.
// If they are far more than a snapshot can hold, it pins the newest and counts the others in the receipt.
func (k Marker) Pin(first, last int) (Receipt, error) {
	events, receipt, err := k.selectLines(first, last)
	if err != nil {
		return receipt, err
	}
	events = k.worthPinning(events)
	var pins []conversation.Mark
	size := 0
	for i := range slices.Backward(events) {
		pin := k.pinOf(events[i], k.quoteWithResult(events[i]))
		size += len(pin.Text.String()) + pinOverhead
		if size > maxPinBytes && len(pins) > 0 {
			receipt.TooMany = i + 1
			receipt.First = pins[len(pins)-1].Line
			break
		}
		pins = append(pins, pin)
	}
	slices.Reverse(pins)
	return k.addPins(pins, receipt, k.secretsInResults(events[receipt.TooMany:]))
}

// secretsInResults returns the secrets that the session first learns of from the pinned calls.
func (k Marker) secretsInResults(events conversation.Events) []conversation.Fingerprint {
	details := load.DetailsOf(k.session.Path, k.session.Conversation)
	defer details.Close()
	var named []*conversation.Secrets
	for _, e := range events {
		if e.Kind == transcript.ToolCall {
			named = append(named, details.Secrets(e))
		}
	}
	return conversation.Join(named...).Beyond(k.session.Conversation.Secrets)
}

// PinSentence pins one sentence of a message.
func (k Marker) PinSentence(e *conversation.Event, sentence string) (Receipt, error) {
	pin := k.pinOf(e, k.session.Conversation.Secrets.Mask(sentence))
	pin.Sentence = true
	return k.addPins([]conversation.Mark{pin}, Receipt{First: e.Line, Last: e.Line}, nil)
}

// SentenceWith is the one sentence of a message that holds some words.
func SentenceWith(e *conversation.Event, words string) (string, error) {
	finder := text.NewFinder(words)
	found := slices.DeleteFunc(e.SentenceTexts(), func(sentence string) bool { return !finder.In(sentence) })
	if len(found) != 1 {
		return "", hint.Errorf("give words that are in exactly one sentence",
			"%q is in %s of L%d", words, text.Count(len(found), "sentence"), e.Line)
	}
	return found[0], nil
}

// worthPinning chooses the messages among the selected events, and the tool calls too if there are few.
// If that leaves nothing, the user can only have meant the other events.
func (k Marker) worthPinning(events conversation.Events) conversation.Events {
	if len(events) == 1 && events[0].Via == transcript.Answer { // The answers to several questions share a line.
		events = k.session.Conversation.Everything.Range(events[0].Line, events[0].Line)
	}
	var messages, withCalls conversation.Events
	for _, e := range events {
		switch {
		case !e.IsLive():
		case e.IsMessage():
			messages = append(messages, e)
			withCalls = append(withCalls, e)
		case e.Kind == transcript.ToolCall:
			withCalls = append(withCalls, e)
		}
	}
	switch {
	case len(withCalls) == 0:
		return events
	case len(messages) == 0 || len(withCalls)-len(messages) <= maxCallsInRange:
		return withCalls
	}
	return messages
}

func (k Marker) addPins(
	pins []conversation.Mark, receipt Receipt, secrets []conversation.Fingerprint,
) (_ Receipt, err error) {
	receipt.Count = len(pins)
	receipt.Text = pins[0].Text
	receipt.Changes, err = k.update(func(m *conversation.Marks) error {
		if err := k.undrop(m, receipt); err != nil {
			return err
		}
		m.Secrets = append(m.Secrets, secrets...)
		// A whole line replaces its sentences, and a sentence replaces its whole line.
		m.Pins = slices.DeleteFunc(m.Pins, func(old conversation.Mark) bool {
			return k.mayChange(old) && slices.ContainsFunc(pins, func(pin conversation.Mark) bool {
				return old.Within(pin.Line, pin.Line) && (!pin.Sentence || contains(old, pin))
			})
		})
		earlier := m.Pins
		for _, pin := range pins {
			// The model adds nothing that a pin of the user's already carries.
			if !slices.ContainsFunc(earlier, func(old conversation.Mark) bool { return contains(old, pin) }) {
				m.Pins = append(m.Pins, pin)
			}
		}
		return nil
	})
	return receipt, err
}

// contains reports whether the old pin carries all that the new one does.
func contains(old, pin conversation.Mark) bool {
	return old.Within(pin.Line, pin.Line) && (!old.Sentence || old.Text == pin.Text)
}

func (k Marker) pinOf(e *conversation.Event, quote conversation.Text) conversation.Mark {
	return conversation.Mark{
		Record:  e.ID,
		Line:    e.Line,
		After:   k.latest(),
		Text:    quote,
		Label:   k.session.Conversation.Secrets.Mask(e.Label()),
		Source:  e.Speaker,
		ByModel: k.byModel,
	}
}

// quote is what an event says, or what a tool call did.
func (k Marker) quote(e *conversation.Event) conversation.Text {
	if e.Kind == transcript.ToolCall {
		return k.session.Conversation.Secrets.Mask(text.Clip(e.Call.Tool, 60) + " " + e.Call.Target.Excerpt(300))
	}
	return e.Text.Head(maxPinBytes)
}

// quoteWithResult adds an excerpt of a tool call's result, which is the usual reason to pin one.
func (k Marker) quoteWithResult(e *conversation.Event) conversation.Text {
	quote := k.quote(e)
	if e.Kind != transcript.ToolCall || e.Result == nil {
		return quote
	}
	// If the transcript can no longer be read, the call is still pinned.
	shown, _ := k.session.Viewer().Event(e)
	result, limit := cmp.Or(shown.Output, e.Failure()).String(), outputChars
	if e.Call.Action == transcript.RunAgent {
		limit = reportChars
		if e.Result.Background { // The result says only that the subagent has started.
			result = cmp.Or(k.backgroundReport(e), "(still running when it was pinned)")
		}
	}
	arrow := " → "
	switch {
	case e.Result.Status == transcript.Failed:
		arrow += "failed: "
	case e.Result.Status == transcript.NotRun:
		arrow += "not run: "
	case result == "":
		return quote
	}
	return k.session.Conversation.Secrets.Mask(quote.String() + arrow + bothEnds(result, limit))
}

// backgroundReport is what a background subagent reported, or "" if it has not ended.
func (k Marker) backgroundReport(call *conversation.Event) string {
	for _, e := range slices.Backward(k.session.Conversation.Everything.Range(call.Line, math.MaxInt)) {
		if e.Kind == transcript.JobEnd && e.About.String() == call.Result.Ref {
			return k.quote(e).String()
		}
	}
	return ""
}

// bothEnds shortens masked output in the middle, because a command's verdict usually comes last.
func bothEnds(output string, limit int) string {
	runes := []rune(text.OneLine(output))
	if len(runes) <= limit {
		return string(runes)
	}
	tail := string(runes[len(runes)-limit/2:])
	if space := strings.IndexByte(tail, ' '); space >= 0 && space < len(tail)/4 {
		tail = tail[space+1:]
	}
	return text.Clip(string(runes[:limit]), limit/2) + " " + tail
}
