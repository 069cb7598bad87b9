package tui

import (
	"fmt"
	"slices"
	"strings"

	"holdfast/core/conversation"
	"holdfast/core/conversation/redact"
	"holdfast/core/session"
	"holdfast/core/snapshot"
	"holdfast/core/sys/safefile"
	"holdfast/core/text"
	"holdfast/tui/widget"
)

// This file edits a session's marks: its pins, drops and notes.

// selectedEvent returns the event under the cursor, or the one that the selected item quotes.
// If there is none, it tells the user why and returns nil.
func (t *reviewTab) selectedEvent() *conversation.Event {
	flash := &t.m.flash
	if r, ok := t.transcript.selected(); ok && t.focus == 0 {
		if r.isGroup() {
			flash.warn("Press enter to unfold these calls, then choose one.")
			return nil
		}
		return r.event()
	}
	item, _ := t.snapshot.selected()
	if item.Line == 0 {
		flash.warn("Select a line of the session first.")
		return nil
	}
	e, err := t.m.data.session.EventAt(item.Line)
	if err != nil {
		flash.fail(err)
	}
	return e
}

// takeLines returns the selected range and ends it, or else the one selected line. It returns 0, 0 for neither.
func (t *reviewTab) takeLines() (first, last int) {
	if t.transcript.list.Ranged {
		first, last = t.transcript.selectedLines()
		t.transcript.list.Ranged = false
		return first, last
	}
	if e := t.selectedEvent(); e != nil {
		return e.Line, e.Line
	}
	return 0, 0
}

// allMarked reports whether every message on some lines has a mark. If they hold no message, it tests the first line.
func allMarked(s *session.Session, first, last int, marked func(line int) bool) bool {
	hasMessage := false
	for _, e := range s.Conversation.Events.Range(first, last) {
		if e.IsMessage() && !marked(e.Line) {
			return false
		}
		hasMessage = hasMessage || e.IsMessage()
	}
	return hasMessage || marked(first)
}

// removeSelectedMark removes the pin or the note under the snapshot's cursor, and reports whether there is one.
func (t *reviewTab) removeSelectedMark() bool {
	item, _ := t.snapshot.selected()
	if item.Mark == nil || t.snapshot.view != carriedView || t.transcript.list.Ranged {
		return false
	}
	s := t.m.data.session
	t.m.edits.save("Removed from Pinned", func() ([]safefile.Change, error) { return s.Marker().Forget(*item.Mark) })
	return true
}

func (t *reviewTab) togglePin() {
	if t.removeSelectedMark() {
		return
	}
	item, isItem := t.snapshot.selected()
	if !isItem || t.snapshot.view != leftOutView || t.transcript.list.Ranged {
		t.togglePinOf(t.takeLines())
	} else if e := t.selectedEvent(); e != nil {
		t.snapshot.rescued = e.Line
		t.pinPart(e, item.Sentence)
	}
}

func (t *reviewTab) togglePinOf(first, last int) {
	s := t.m.data.session
	switch {
	case first == 0:
	case allMarked(s, first, last, s.Marks.Pinned):
		t.saveMarks("Unpinned", first, last, s.Marker().Reset, nil)
	default:
		t.saveMarks("Pinned", first, last, s.Marker().Pin, t.afterPinning(first, last))
	}
}

func (t *reviewTab) toggleDrop() {
	if t.removeSelectedMark() {
		return
	}
	s := t.m.data.session
	first, last := t.takeLines()
	switch {
	case first == 0:
	case allMarked(s, first, last, s.Marks.Dropped):
		t.saveMarks("Restored", first, last, s.Marker().Reset, nil)
	default:
		t.saveMarks("Dropped", first, last, s.Marker().Drop, nil)
	}
}

func (t *reviewTab) pinSentence() {
	e := t.selectedEvent()
	if e == nil {
		return
	}
	sentences := e.SentenceTexts()
	if len(sentences) <= 1 {
		t.pinPart(e, "")
		return
	}
	title := fmt.Sprintf("Pin one sentence of L%d", e.Line)
	t.m.dialog.pick(title, widget.Paragraphs(sentences), func(row int) { t.pinPart(e, sentences[row]) })
}

// pinPart pins one sentence of a message, or all of it if the sentence is empty.
func (t *reviewTab) pinPart(e *conversation.Event, sentence string) {
	marker := t.m.data.session.Marker()
	verb, pin := "Pinned", marker.Pin
	if sentence != "" {
		verb = "Pinned a sentence of"
		pin = func(int, int) (session.Receipt, error) { return marker.PinSentence(e, sentence) }
	}
	t.saveMarks(verb, e.Line, e.Line, pin, t.afterPinning(e.Line, e.Line))
}

// A markEdit pins, drops or resets some lines.
type markEdit func(first, last int) (session.Receipt, error)

// saveMarks makes an edit, and tells the user what else it did beside what they asked for.
func (t *reviewTab) saveMarks(verb string, first, last int, edit markEdit, onShown func()) {
	var receipt session.Receipt
	m := t.m
	message := verb + " " + session.Receipt{First: first, Last: last}.Lines()
	m.edits.save(message, func() (_ []safefile.Change, err error) {
		receipt, err = edit(first, last)
		return receipt.Changes, err
	}, func() {
		m.edits.onShown = onShown
		switch {
		case receipt.TooMany > 0:
			m.flash.warn(fmt.Sprintf("%s, except for the first %s, which can never fit.",
				message, text.Count(receipt.TooMany, "message")))
		case receipt.Unpinned > 0:
			m.flash.warn(message + " and removed " + text.Count(receipt.Unpinned, "pin") + ". " + undoHint)
		}
	})
}

// afterPinning returns what to do once a pin on some lines is on the screen: scroll to it, and add to the status
// message what the snapshot no longer carries.
func (t *reviewTab) afterPinning(first, last int) func() {
	m, before := t.m, t.m.data.snapshot
	return func() {
		t.snapshot.showPins()
		lost := slices.DeleteFunc(before.Beyond(*m.data.snapshot), func(item snapshot.Item) bool {
			return item.Line >= first && item.Line <= last
		})
		t.snapshot.pushedOut = map[int]bool{}
		for _, item := range lost {
			t.snapshot.pushedOut[item.Line] = true
		}
		t.snapshot.showLeftOut(m)
		done := strings.TrimSuffix(m.flash.message, " "+undoHint)
		if warnings := m.data.snapshot.Warnings; len(warnings) > 0 { // Not even the pins fit.
			m.flash.warn(strings.TrimSpace(done + " " + warnings[0]))
		} else if len(lost) > 0 {
			m.flash.warn(strings.TrimSpace(done + " " + describePushedOut(lost, m.width-len(done)-4)))
		}
	}
}

func (t *reviewTab) addNote() {
	m := t.m
	m.dialog.askText("A note to carry", "", func(note string) {
		s, onShown := m.data.session, t.afterPinning(0, 0)
		m.edits.save("Added the note", func() ([]safefile.Change, error) { return s.Marker().Note(note) }, func() {
			m.edits.onShown = onShown
		})
	})
}

func (t *reviewTab) draftLesson() {
	const maxDraftLength = 600
	item, ok := t.snapshot.selected()
	draft := item.Text
	if !ok {
		e := t.selectedEvent()
		if e == nil {
			return
		}
		draft = e.Subject().Excerpt(maxDraftLength)
	}
	draft = redact.Shared(draft) // The lessons file is committed, so unnamed keys are removed too.
	t.m.lessons.askLessonFor("", "", true, text.Clip(text.OneLine(draft), maxDraftLength))
}
