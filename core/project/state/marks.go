package state

import (
	"strings"

	"holdfast/core/conversation"
	"holdfast/core/sys/safefile"
)

const marksFolder = "marks"

// Marks returns a session's marks, and whether it has a file of them.
func (s Store) Marks(session string) (conversation.Marks, bool, error) {
	marks, found, err := load[conversation.Marks](s.MarksPath(session))
	addSources(marks.Pins)
	return marks, found, err
}

// Secrets are those that only a session's marks have named. Every reading of its transcript needs them.
func (s Store) Secrets(session string) *conversation.Secrets {
	marks, _, _ := s.Marks(session) // Whoever needs the marks themselves reports the error.
	return conversation.Fingerprinted(marks.Secrets)
}

// MarksPath is the file that holds a session's marks.
func (s Store) MarksPath(session string) string { return s.path(marksFolder, session) }

// MarkedSessions lists the ids of the sessions that have a file of marks.
func (s Store) MarkedSessions() []string { return s.names(marksFolder) }

// UpdateMarks changes a session's marks, which begin as initial if it has no file yet. Change must not write into
// their lists before it has copied them, as Marks.Place does.
// It never overwrites a file that it cannot read, and writes nothing if change returns an error.
func (s Store) UpdateMarks(
	session string, initial conversation.Marks, change func(*conversation.Marks) error,
) (safefile.Change, error) {
	return update(s.MarksPath(session), initial, func(marks *conversation.Marks) error {
		addSources(marks.Pins)
		return change(marks)
	})
}

// AdoptMarks stores the marks that a session has taken over from another, unless it has its own already.
func (s Store) AdoptMarks(session string, marks conversation.Marks) error {
	_, err := s.UpdateMarks(session, marks, func(*conversation.Marks) error { return nil })
	return err
}

// addSources upgrades the pins of holdfast 0.1, which stored only a label that began with the speaker's name.
func addSources(pins []conversation.Mark) {
	for i, pin := range pins {
		if pin.Source == "" {
			name, _, _ := strings.Cut(strings.Replace(pin.Label.String(), ",", " ", 1), " ")
			pins[i].Source = conversation.Speaker(strings.ToLower(name))
		}
	}
}
