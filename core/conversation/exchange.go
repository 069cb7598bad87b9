package conversation

import (
	"slices"
	"strings"

	"holdfast/core/claude/transcript"
	"holdfast/core/text"
)

// An Exchange is the last request of some events, with the replies on both sides of it. Each may be nil.
type Exchange struct {
	Before  *Event // the reply that the request follows
	Request *Event
	Reply   *Event // the last one after the request
}

// LastExchange finds the last thing that the model was asked. A message from a program or a teammate counts only
// where no person has asked anything.
func (events Events) LastExchange() Exchange {
	at := lastIndex(events, (*Event).IsOwnersRequest)
	if at < 0 {
		at = lastIndex(events, (*Event).IsRequest)
	}
	if at < 0 {
		return Exchange{Reply: events.lastReply()}
	}
	return Exchange{Before: events[:at].lastReply(), Request: events[at], Reply: events[at:].lastReply()}
}

// IsOwnersRequest reports a request that the user typed, or a plan that they handed over.
func (e *Event) IsOwnersRequest() bool {
	isPrompt := e.Kind == transcript.Prompt && e.Via != transcript.CompactText
	return isPrompt || e.Kind == transcript.Plan || e.Via == transcript.BareCommand
}

// LastCall is the tool call that the events end on, or nil if a message follows it.
func (events Events) LastCall() *Event {
	at := lastIndex(events, func(e *Event) bool { return e.IsWork() || e.IsOwnersRequest() })
	if at < 0 || events[at].Kind != transcript.ToolCall {
		return nil
	}
	return events[at]
}

func (events Events) lastReply() *Event {
	if at := lastIndex(events, func(e *Event) bool { return e.Kind == transcript.Reply }); at >= 0 {
		return events[at]
	}
	return nil
}

func lastIndex[T any](list []T, wanted func(T) bool) int {
	for i, item := range slices.Backward(list) {
		if wanted(item) {
			return i
		}
	}
	return -1
}

// Answered is the part of Before that a short request such as "Y" or "2" responds to: the option that it names,
// or else the closing question, or else the last sentence of prose.
// It is empty for a request that can stand alone.
func (x Exchange) Answered() Text {
	const (
		fewWords = 30 // bytes
		ending   = 8  // sentences; a question is often followed by its options
	)
	if x.Before == nil || x.Request.Kind != transcript.Prompt || x.Request.Via != transcript.Typed {
		return Text{}
	}
	if option := x.chosenOption(); !option.IsEmpty() {
		return option
	}
	said := x.Request.Text.masked
	isBare := isSmallTalk(said)
	if !isBare && len(said) > fewWords {
		return Text{}
	}
	sentences := x.Before.Sentences()
	sentences = sentences[max(0, len(sentences)-ending):]
	if at := lastIndex(sentences, (*Sentence).IsQuestion); at >= 0 {
		return sentences[at].Text
	}
	if at := lastIndex(sentences, func(s *Sentence) bool { return s.Form == Prose }); isBare && at >= 0 {
		return sentences[at].Text
	}
	return Text{}
}

var (
	// A number with a full stop and more text starts the user's own list, and chooses nothing.
	leadingNumber = text.Pattern(`^#?(\d\d?)(?:[.)]?$|[ ,])`)
	numberedEntry = text.Pattern(`^(?:\| *(\d+) *\||(\d+)[.)] ) *([^|]+)`)
)

// chosenOption is the entry of Before's last numbered list or table whose number opens the request.
func (x Exchange) chosenOption() Text {
	number := leadingNumber().FindStringSubmatch(x.Request.Text.masked)
	if number == nil || x.Before == nil {
		return Text{}
	}
	for _, s := range slices.Backward(x.Before.Sentences()) {
		entry := numberedEntry().FindStringSubmatch(s.Text.masked)
		if entry != nil && entry[1]+entry[2] == number[1] {
			return Text{number[1] + ". " + strings.TrimSpace(entry[3])}
		}
	}
	return Text{}
}
