package decode

import (
	"fmt"
	"hash/crc32"
	"slices"
	"strings"
	"time"

	"holdfast/core/claude/transcript"
)

// This file follows messages through Claude Code's queue. A queued message is an event from the moment it is queued,
// because some versions never record its delivery. If they do, the delivered message takes its place.

// maxWaiting bounds the search: messages that were answered straight from the queue never leave it.
const maxWaiting = 32

// A queuedID tells a queue record from its copy, because such a record has no uuid.
type queuedID struct {
	time        time.Time
	about, text string
}

func (a *assembler) enqueue(e *transcript.Event) {
	id := queuedID{e.Time.UTC(), e.About, e.Text}
	if a.everQueued[id] && !e.Time.IsZero() {
		return
	}
	a.everQueued[id] = true
	if e.ID == "" {
		e.ID = fmt.Sprintf("queued %d %08x", e.Time.UnixMilli(), crc32.ChecksumIEEE([]byte(e.About+e.Text)))
	}
	a.waiting = append(a.waiting[max(0, len(a.waiting)-maxWaiting):], len(a.events))
	a.appendPrompt(e)
}

// appendPrompt adds a prompt, as the timer's if Claude scheduled those very words and no record says otherwise.
func (a *assembler) appendPrompt(e *transcript.Event) {
	if e.Kind == transcript.Prompt && a.scheduled[e.Text] && !a.byPerson {
		e.Kind = transcript.Automated
		e.Via = transcript.FromSchedule
	}
	a.append(e)
}

// take removes the oldest waiting message that is the same as e, and notes in e where it was queued.
func (a *assembler) take(e *transcript.Event) {
	for i, at := range a.waiting {
		queued := a.events[at]
		isOtherJob := queued.Kind == transcript.JobEnd && queued.About != e.About
		if queued.Text == e.Text && !isOtherJob {
			queued.Kind = removed
			a.waiting = slices.Delete(a.waiting, i, i+1)
			e.QueuedAt, e.QueuedID = queued.Line, queued.ID
			return
		}
	}
}

// takeAllIn removes the waiting messages that stand in a text as whole lines, and returns their events.
func (a *assembler) takeAllIn(text string) (taken []transcript.Event) {
	for _, at := range slices.Clone(a.waiting) {
		queued := *a.events[at]
		rest, found := cutLines(text, queued.Text)
		if found && queued.Kind != transcript.JobEnd {
			a.take(&queued)
			taken = append(taken, queued)
			text = rest
		}
	}
	return taken
}

// cutLines removes some lines from a text, if they stand in it whole.
func cutLines(text, lines string) (rest string, found bool) {
	for tail := text; tail != ""; _, tail, _ = strings.Cut(tail, "\n") {
		after, isPrefix := strings.CutPrefix(tail, lines)
		if isPrefix && (after == "" || after[0] == '\n') {
			return text[:len(text)-len(tail)] + after, true
		}
	}
	return text, false
}

// withdraw removes a message that the user took back. With no text, that is the last one.
func (a *assembler) withdraw(text string) {
	for _, at := range slices.Backward(a.waiting) {
		if text == "" && a.events[at].Kind == transcript.Prompt {
			text = a.events[at].Text
		}
	}
	a.takeAllIn(text)
}

// block removes a prompt that another hook kept from the model. The notice may quote it in another form, or not at all.
func (a *assembler) block(quoted string) {
	if len(a.takeAllIn(quoted)) == 0 {
		a.withdraw("")
	}
}

// deliverPrompt adds a prompt in place of the queued messages that it holds. Claude Code joins the messages that
// waited together; each stays an event of its own.
func (a *assembler) deliverPrompt(e *transcript.Event) {
	taken := a.takeAllIn(e.Text)
	if len(taken) == 0 && e.Via == transcript.Typed {
		// A new turn has begun, so a prompt that was read from the queue in an earlier one will get no record.
		a.waiting = slices.DeleteFunc(a.waiting, func(at int) bool {
			return at < a.queueReadAt && a.events[at].Kind == transcript.Prompt
		})
	}
	if !isJoined(e.Text, taken) {
		if len(taken) > 0 {
			e.QueuedAt, e.QueuedID = taken[0].Line, taken[0].ID
		}
		a.appendPrompt(e)
		return
	}
	for _, queued := range taken {
		part := *e
		part.Text = queued.Text
		part.Pasted = queued.Pasted
		part.QueuedAt, part.QueuedID = queued.Line, queued.ID
		a.appendPrompt(&part)
	}
}

// isJoined reports whether a text is several messages and nothing else.
func isJoined(text string, messages []transcript.Event) bool {
	for _, message := range messages {
		text = strings.TrimSpace(strings.TrimPrefix(text, message.Text))
	}
	return text == "" && len(messages) > 1
}

// deliverHidden handles a text that Claude Code flags as not the user's. If it came through the queue, the queued
// message was not the user's either. It is shown only if a timer sent it.
func (a *assembler) deliverHidden(e *transcript.Event) {
	a.take(e)
	if a.scheduled[e.Text] {
		e.Kind = transcript.Prompt
		a.appendPrompt(e)
	}
}
