package session

import (
	"cmp"
	"slices"
	"strings"

	"holdfast/core/claude/transcript"
	"holdfast/core/conversation/redact"
	"holdfast/core/snapshot"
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

// PinRange puts the lines from first to last into every snapshot, and removes their drops.
// If they are far more than a snapshot can hold, it pins the newest and counts the others in the receipt.
func (s *Session) PinRange(first, last int) (Receipt, error) {
	events, receipt, err := s.selectLines(first, last)
	if err != nil {
		return receipt, err
	}
	events = s.worthPinning(events)
	var pins []transcript.Mark
	size := 0
	for i := range slices.Backward(events) {
		pin := s.pinOf(&events[i], s.quoteWithResult(&events[i]))
		size += len(pin.Text) + pinOverhead
		if size > maxPinBytes && len(pins) > 0 {
			receipt.TooMany = i + 1
			receipt.First = pins[len(pins)-1].Line
			break
		}
		pins = append(pins, pin)
	}
	slices.Reverse(pins)
	return s.addPins(pins, receipt)
}

// PinSentence pins one sentence of a message.
func (s *Session) PinSentence(e *transcript.Event, sentence string) (Receipt, error) {
	pin := s.pinOf(e, sentence)
	pin.Sentence = true
	return s.addPins([]transcript.Mark{pin}, Receipt{First: e.Line, Last: e.Line})
}

// SentenceWith is the one sentence of a message that holds some words.
func SentenceWith(e *transcript.Event, words string) (string, error) {
	finder := text.NewFinder(words)
	found := slices.DeleteFunc(snapshot.Sentences(e.Text), func(sentence string) bool { return !finder.In(sentence) })
	if len(found) != 1 {
		return "", hint.Errorf("give words that are in exactly one sentence",
			"%q is in %s of L%d", words, text.Count(len(found), "sentence"), e.Line)
	}
	return found[0], nil
}

// worthPinning chooses the messages among the selected events, and the tool calls too if there are few.
// If that leaves nothing, the user can only have meant the other events.
func (s *Session) worthPinning(events []transcript.Event) []transcript.Event {
	if len(events) == 1 && events[0].Via == transcript.Answer { // The answers to several questions share a line.
		events = s.Transcript.Range(events[0].Line, events[0].Line)
	}
	var messages, withCalls []transcript.Event
	for _, e := range events {
		switch {
		case e.Abandoned || e.Sidechain:
		case e.Speech() || e.Kind == transcript.Plan:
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

func (s *Session) addPins(pins []transcript.Mark, receipt Receipt) (_ Receipt, err error) {
	receipt.Count = len(pins)
	receipt.Text = pins[0].Text
	receipt.Changes, err = s.updateMarks(func(m *transcript.Marks) error {
		if err := s.guard(m.Drops, receipt.First, receipt.Last, "dropped"); err != nil {
			return err
		}
		m.Drops = without(m.Drops, receipt.First, receipt.Last)
		// A whole line replaces its sentences, and a sentence replaces its whole line.
		m.Pins = slices.DeleteFunc(m.Pins, func(old transcript.Mark) bool {
			return s.mayChange(old) && slices.ContainsFunc(pins, func(pin transcript.Mark) bool {
				return old.Overlaps(pin.Line, pin.Line) && (!pin.Sentence || contains(old, pin))
			})
		})
		earlier := m.Pins
		for _, pin := range pins {
			// The model adds nothing that a pin of the user's already carries.
			if !slices.ContainsFunc(earlier, func(old transcript.Mark) bool { return contains(old, pin) }) {
				m.Pins = append(m.Pins, pin)
			}
		}
		return nil
	})
	return receipt, err
}

// contains reports whether the old pin carries all that the new one does.
func contains(old, pin transcript.Mark) bool {
	return old.Overlaps(pin.Line, pin.Line) && (!old.Sentence || old.Text == pin.Text)
}

func (s *Session) pinOf(e *transcript.Event, quote string) transcript.Mark {
	return transcript.Mark{
		Line:    e.Line,
		Record:  e.ID,
		Text:    quote,
		Label:   snapshot.Label(e),
		Source:  e.Speaker(),
		ByModel: s.byModel(),
	}
}

// QuoteOf is what an event says, or what a tool call did, with its secrets masked.
func QuoteOf(e *transcript.Event) string {
	if e.Kind == transcript.ToolCall {
		return redact.Excerpt(e.Call.ShortName(), 60) + " " + redact.Excerpt(e.Call.Target, 300)
	}
	return redact.Safe(redact.Head(e.Text, maxPinBytes))
}

// quoteWithResult adds an excerpt of a tool call's result, which is the usual reason to pin one.
func (s *Session) quoteWithResult(e *transcript.Event) string {
	if e.Kind != transcript.ToolCall || e.Result == nil {
		return QuoteOf(e)
	}
	// If the transcript can no longer be read, the call is still pinned.
	shown, _ := s.ShowEvent(e)
	result, limit := cmp.Or(shown.Output, redact.Safe(e.Result.Failure)), outputChars
	if e.Call.Action == transcript.RunAgent {
		limit = reportChars
		if e.Result.Background { // The result says only that the subagent has started.
			result = cmp.Or(s.backgroundReport(e), "(still running when it was pinned)")
		}
	}
	arrow := " → "
	switch e.Result.Status {
	case transcript.Failed:
		arrow += "failed: "
	case transcript.NotRun:
		arrow += "not run: "
	default:
		if result == "" {
			return QuoteOf(e)
		}
	}
	return QuoteOf(e) + arrow + bothEnds(result, limit)
}

// backgroundReport is what a background subagent reported, or "" if it has not ended.
func (s *Session) backgroundReport(call *transcript.Event) string {
	for _, e := range slices.Backward(s.Transcript.Range(call.Line, s.Transcript.Lines)) {
		if e.Kind == transcript.JobEnd && e.About == call.Result.Ref {
			return QuoteOf(&e)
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
