package tui

import (
	"strings"

	"holdfast/core/safefile"
)

const maxUndo = 50

// edits is what the user has changed on disk. Keys wait for an edit (mustWait), so they come one at a time.
type edits struct {
	undo                 []undoable
	begun, ended, loaded int
}

type undoable struct {
	what    string
	changes []safefile.Change
}

// unseen reports whether the screen is yet to show an edit.
func (e *edits) unseen() bool { return e.loaded < e.begun }

// write changes files, and then reloads. A failure cancels the keys typed since, q among them, so that it is seen.
func (m *Model) write(change func() error, done func(m *Model, err error)) {
	m.edits.begun++
	begun := m.edits.begun
	m.jobs.start(saveJob, func() finished {
		err := change()
		return func(m *Model) {
			m.edits.ended = begun
			if done(m, err); err != nil {
				m.fail(err)
				m.quitting, m.typedAhead = false, nil
			}
			m.reload()
		}
	})
}

// save makes an edit that u can undo. An open prompt closes only once its text is safe.
func (m *Model) save(what string, edit func() ([]safefile.Change, error), then ...finished) {
	asking := m.prompt
	if asking != nil {
		asking.saving = true
	}
	var changes []safefile.Change
	m.write(func() (err error) {
		changes, err = edit()
		return err
	}, func(m *Model, err error) {
		if asking != nil {
			asking.saved(m, err)
		}
		if m.say("Nothing changed."); len(changes) > 0 {
			m.edits.undo = append(m.edits.undo[max(0, len(m.edits.undo)-maxUndo+1):], undoable{what, changes})
			m.say(what + ". u undoes it.")
		}
		if err == nil {
			for _, apply := range then {
				apply(m)
			}
		}
	})
}

func (m *Model) undoLast() {
	undo := m.edits.undo
	if len(undo) == 0 {
		m.refuse("Nothing to undo.")
		return
	}
	last := undo[len(undo)-1]
	m.edits.undo = undo[:len(undo)-1]
	m.write(func() error { return safefile.Undo(last.changes) }, func(m *Model, _ error) {
		m.say("Undone: " + strings.ToLower(last.what[:1]) + last.what[1:] + ".")
	})
}
