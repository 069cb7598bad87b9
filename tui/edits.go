package tui

import (
	"errors"
	"strings"

	"holdfast/core/project"
	"holdfast/core/sys/safefile"
	"holdfast/core/text"
)

const (
	maxUndo  = 50
	undoHint = "Press u to undo."
)

// edits saves the user's changes and undoes them. Keys wait for an edit, so edits come one at a time.
type edits struct {
	m                     *Model
	history               []savedEdit
	started, saved, shown int    // counts of the edits that have reached each stage
	onShown               func() // if set, called once, when the last edit has been loaded and is on the screen
}

type savedEdit struct {
	message string
	changes []safefile.Change
}

// pending reports whether the screen does not show the last edit yet.
func (e *edits) pending() bool { return e.shown < e.started }

// markShown records that the edits up to a given one are on the screen.
func (e *edits) markShown(number int) {
	e.shown = number
	if !e.pending() && e.onShown != nil {
		e.onShown()
		e.onShown = nil
	}
}

// write changes files and then reloads. A failure cancels the keys typed since, even q, so that the user sees it.
func (e *edits) write(change func() error, done func(error)) {
	m := e.m
	e.started++
	number := e.started
	m.jobs.start(saveJob, func() result {
		err := change()
		return func() {
			e.saved = number
			done(err)
			if err != nil {
				m.flash.fail(err)
				m.quitting = false
				m.keyQueue = nil
			}
			m.data.reload()
		}
	})
}

// save makes an edit that u can undo, and then calls onSuccess. An open prompt closes only once its text is saved.
func (e *edits) save(message string, edit func() ([]safefile.Change, error), onSuccess ...func()) {
	var changes []safefile.Change
	closePrompt := e.m.dialog.holdPrompt()
	e.write(func() (err error) {
		changes, err = edit()
		return err
	}, func(err error) {
		closePrompt(err)
		if len(changes) == 0 {
			e.m.flash.say("Nothing changed.")
		} else {
			e.history = append(e.history[max(0, len(e.history)-maxUndo+1):], savedEdit{message, changes})
			e.m.flash.say(message + ". " + undoHint)
		}
		if err != nil {
			return
		}
		for _, then := range onSuccess {
			then()
		}
	})
}

func (e *edits) undo() {
	if len(e.history) == 0 {
		e.m.flash.warn("Nothing to undo.")
		return
	}
	last := e.history[len(e.history)-1]
	e.history = e.history[:len(e.history)-1]
	e.write(func() error { return safefile.Undo(last.changes) }, func(error) {
		e.m.flash.say("Undone: " + strings.ToLower(last.message[:1]) + last.message[1:] + ".")
	})
}

// saveEach changes several things as one edit, which u undoes together. If one change fails, none is kept.
func saveEach[T any](
	m *Model, message string, all []T, change func(*project.Project, T) ([]safefile.Change, error), onSuccess ...func(),
) {
	current := m.data.project
	m.edits.save(message, func() (made []safefile.Change, _ error) {
		for _, each := range all {
			changes, err := change(current, each)
			if made = append(made, changes...); err != nil {
				return nil, errors.Join(err, safefile.Undo(made))
			}
		}
		return made, nil
	}, onSuccess...)
}

// counted is "the lesson" for one, and "3 lessons" for more.
func counted(n int, noun string) string {
	if n == 1 {
		return "the " + noun
	}
	return text.Count(n, noun)
}
