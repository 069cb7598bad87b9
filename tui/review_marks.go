package tui

import (
	"fmt"

	"holdfast/core/safefile"
	"holdfast/core/snapshot"
	"holdfast/core/text"
	"holdfast/core/transcript"
)

// This file is the edits to a session: pins, drops and notes.

// selectedItem is the snapshot's item under the cursor, in Review or in Compactions.
func (m *Model) selectedItem() (snapshot.Item, bool) {
	switch l := m.focused(); {
	case l == &m.review.carried && l.Count > 0:
		return m.review.items[l.Cursor], true
	case l == &m.compactions.items && l.Cursor < len(m.compactions.report.Items):
		return m.compactions.report.Items[l.Cursor].Item, true
	}
	return snapshot.Item{}, false
}

// selectedEvent is the event under the cursor, or behind the item under it. Where there is none it says why.
func (m *Model) selectedEvent() (*transcript.Event, bool) {
	if l := m.focused(); l == &m.review.transcript && l.Count > 0 {
		r := m.review.rows[l.Cursor]
		if r.isRun() {
			m.refuse("Press enter to unfold these calls, then choose one.")
		}
		return r.event(), !r.isRun()
	}
	if item, ok := m.selectedItem(); ok && item.Line > 0 {
		e, err := m.session.EventAt(item.Line)
		if err != nil {
			m.fail(err)
		}
		return e, err == nil
	}
	m.refuse("Select a line of the session first.")
	return nil, false
}

// forgetSelected removes the pin or note under the cursor in the snapshot, if that is where the cursor is.
func (m *Model) forgetSelected() bool {
	item, _ := m.selectedItem()
	if s := m.session; item.Mark != nil && m.tab == reviewTab {
		m.save("Removed from Pinned", func() ([]safefile.Change, error) { return s.Forget(*item.Mark) })
		return true
	}
	return false
}

func (m *Model) togglePin() {
	if m.forgetSelected() {
		return
	}
	e, ok := m.selectedEvent()
	if s := m.session; ok && s.Pinned(e.Line) {
		m.save(fmt.Sprintf("Unpinned L%d", e.Line), func() ([]safefile.Change, error) { return s.Reset(e.Line) })
	} else if ok {
		m.pin(e, "")
	}
}

func (m *Model) pin(e *transcript.Event, sentence string) {
	s := m.session
	m.save(fmt.Sprintf("Pinned L%d", e.Line), func() ([]safefile.Change, error) {
		_, changes, err := s.Pin(e, sentence)
		return changes, err
	}, showPin)
}

func (m *Model) pinSentence() {
	e, ok := m.selectedEvent()
	if !ok {
		return
	}
	if sentences := snapshot.Sentences(e.Text); len(sentences) > 1 {
		m.pick(fmt.Sprintf("Pin one sentence of L%d", e.Line), sentences, func(m *Model, row int) { m.pin(e, sentences[row]) })
	} else {
		m.pin(e, "")
	}
}

func (m *Model) toggleDrop() {
	if m.forgetSelected() {
		return
	}
	e, ok := m.selectedEvent()
	if s := m.session; ok && s.Dropped(e.Line) {
		m.save(fmt.Sprintf("Took back the drop of L%d", e.Line), func() ([]safefile.Change, error) { return s.Reset(e.Line) })
	} else if ok {
		m.save(fmt.Sprintf("Dropped L%d", e.Line), func() ([]safefile.Change, error) { return s.Drop(e) })
	}
}

func (m *Model) addNote() {
	if m.session == nil {
		m.refuse(m.noSession())
		return
	}
	m.ask(prompt{title: "A note to carry", verb: "save", multiline: true, confirm: func(m *Model, typed string) {
		s := m.session
		m.save("Added the note", func() ([]safefile.Change, error) { return s.Note(typed) }, showPin)
	}}, "")
}

func (m *Model) draftLesson() {
	const longestDraft = 600
	item, ok := m.selectedItem()
	if !ok {
		e, ok := m.selectedEvent()
		if !ok {
			return
		}
		item.Text = snapshot.PinOf(e, "").Text
	}
	m.askLesson("", true, text.Clip(text.OneLine(item.Text), longestDraft))
}
