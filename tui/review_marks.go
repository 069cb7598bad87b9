package tui

import (
	"fmt"

	"holdfast/core/safefile"
	"holdfast/core/session"
	"holdfast/core/snapshot"
	"holdfast/core/text"
	"holdfast/core/transcript"
	"holdfast/tui/widget"
)

// This file edits a session's marks: its pins, drops and notes.

// selectedEvent returns the event under the cursor, or the one that the selected item quotes.
// If there is none, it tells the user why and returns nil.
func (t *reviewTab) selectedEvent() *transcript.Event {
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

// removeSelectedMark removes the pin or the note under the snapshot's cursor, and reports whether there is one.
func (t *reviewTab) removeSelectedMark() bool {
	item, _ := t.snapshot.selected()
	if item.Mark == nil {
		return false
	}
	s := t.m.data.session
	t.m.edits.save("Removed from Pinned", func() ([]safefile.Change, error) { return s.Forget(*item.Mark) })
	return true
}

// saveMark pins, drops or resets a line.
func (t *reviewTab) saveMark(verb string, line int, mark func(first, last int) (session.Receipt, error)) {
	t.m.edits.save(fmt.Sprintf("%s L%d", verb, line), func() ([]safefile.Change, error) {
		receipt, err := mark(line, line)
		return receipt.Changes, err
	})
}

func (t *reviewTab) togglePin() {
	if t.removeSelectedMark() {
		return
	}
	if e := t.selectedEvent(); e != nil {
		t.togglePinOf(e)
	}
}

func (t *reviewTab) togglePinOf(e *transcript.Event) {
	if s := t.m.data.session; s.Pinned(e.Line) {
		t.saveMark("Unpinned", e.Line, s.ResetRange)
	} else {
		t.pin(e, "")
	}
}

func (t *reviewTab) pin(e *transcript.Event, sentence string) {
	s := t.m.data.session
	t.m.edits.save(fmt.Sprintf("Pinned L%d", e.Line), func() ([]safefile.Change, error) {
		if sentence == "" {
			receipt, err := s.PinRange(e.Line, e.Line)
			return receipt.Changes, err
		}
		receipt, err := s.PinSentence(e, sentence)
		return receipt.Changes, err
	}, t.snapshot.showPins)
}

func (t *reviewTab) pinSentence() {
	e := t.selectedEvent()
	if e == nil {
		return
	}
	sentences := snapshot.Sentences(e.Text)
	if len(sentences) <= 1 {
		t.pin(e, "")
		return
	}
	title := fmt.Sprintf("Pin one sentence of L%d", e.Line)
	t.m.dialog.pick(title, widget.Paragraphs(sentences), func(row int) { t.pin(e, sentences[row]) })
}

func (t *reviewTab) toggleDrop() {
	if t.removeSelectedMark() {
		return
	}
	e, s := t.selectedEvent(), t.m.data.session
	switch {
	case e == nil:
	case s.Dropped(e.Line):
		t.saveMark("Restored", e.Line, s.ResetRange)
	default:
		t.saveMark("Dropped", e.Line, s.DropRange)
	}
}

func (t *reviewTab) addNote() {
	m := t.m
	if m.data.session == nil {
		m.flash.warn(m.data.whyNoSession())
		return
	}
	save := func(note string) {
		s := m.data.session
		m.edits.save("Added the note", func() ([]safefile.Change, error) { return s.Note(note) }, t.snapshot.showPins)
	}
	m.dialog.ask(prompt{title: "A note to carry", verb: "save", multiline: true, onConfirm: save}, "")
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
		draft = session.QuoteOf(e)
	}
	t.m.lessons.askNewLesson("", true, text.Clip(text.OneLine(draft), maxDraftLength))
}
