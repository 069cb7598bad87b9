package tui

import (
	"path/filepath"
	"strings"

	tea "charm.land/bubbletea/v2"

	"holdfast/core/hint"
	"holdfast/core/safefile"
	"holdfast/core/text"
)

// A finished job is a message: what to do with its result.
type finished func(m *Model)

// work runs off the UI's loop, so it may use nothing of the model but what it was given.
type work func() finished

// jobs runs at most one job of each name at a time. Of those that wait, only the newest is run; edits all run, in order.
type jobs struct {
	commands []tea.Cmd
	waiting  map[string]work // a name is present while its job runs
	edits    []func()
	editing  bool
}

func (j *jobs) run(command tea.Cmd) { j.commands = append(j.commands, command) }

func (j *jobs) drain() tea.Cmd {
	batch := tea.Batch(j.commands...)
	j.commands = nil
	return batch
}

func (j *jobs) busy(name string) bool {
	_, running := j.waiting[name]
	return running
}

func (j *jobs) start(name string, w work) {
	if j.waiting == nil {
		j.waiting = map[string]work{}
	}
	if j.busy(name) {
		j.waiting[name] = w
		return
	}
	j.waiting[name] = nil
	j.run(func() tea.Msg {
		apply := w()
		return finished(func(m *Model) {
			next := j.waiting[name]
			if delete(j.waiting, name); next != nil {
				j.start(name, next)
			}
			apply(m)
		})
	})
}

// inTurn calls begin once the edits before it have ended. Each must end with nextEdit.
func (j *jobs) inTurn(begin func()) {
	if j.edits = append(j.edits, begin); !j.editing {
		j.nextEdit()
	}
}

func (j *jobs) nextEdit() {
	if j.editing = len(j.edits) > 0; j.editing {
		begin := j.edits[0]
		j.edits = j.edits[1:]
		begin()
	}
}

func (j *jobs) saved() bool { return !j.editing }

// save makes an edit that u can undo. An open prompt closes only once its text is safe.
func (m *Model) save(what string, edit func() ([]safefile.Change, error), then ...finished) {
	asking := m.prompt
	if asking != nil {
		asking.saving = true
	}
	m.jobs.inTurn(func() {
		m.jobs.run(func() tea.Msg {
			changes, err := edit()
			return finished(func(m *Model) {
				defer m.jobs.nextEdit()
				defer m.reload()
				if len(changes) > 0 {
					m.undo = append(m.undo[max(0, len(m.undo)-maxUndo+1):], undoable{what, changes})
				}
				if asking != nil {
					asking.saved(m, err)
				}
				if err != nil {
					m.fail(err)
					m.quitting = false
					return
				}
				if m.say("Nothing changed."); len(changes) > 0 {
					m.say(what + ". u undoes it.")
				}
				for _, apply := range then {
					apply(m)
				}
			})
		})
	})
}

const maxUndo = 50

func (m *Model) undoLast() {
	m.jobs.inTurn(func() {
		if len(m.undo) == 0 {
			m.refuse("Nothing to undo.")
			m.jobs.nextEdit()
			return
		}
		last := m.undo[len(m.undo)-1]
		m.undo = m.undo[:len(m.undo)-1]
		m.jobs.run(func() tea.Msg {
			err := safefile.Undo(last.changes)
			return finished(func(m *Model) {
				if m.say("Undone: " + strings.ToLower(last.what[:1]) + last.what[1:] + "."); err != nil {
					m.fail(err)
				}
				m.reload()
				m.jobs.nextEdit()
			})
		})
	})
}

// explain is an error and its hint on one line. A file goes by its name alone, to leave room for the cause.
func explain(err error) string {
	message := text.OneLine(text.Clean(err.Error()))
	if path, cause, found := strings.Cut(message, ": "); found && filepath.IsAbs(path) {
		message = filepath.Base(path) + ": " + cause
	}
	return strings.TrimSuffix(message+"; "+hint.Of(err), "; ")
}
