package state

import (
	"os"
	"path/filepath"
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

// MarksPath is the file that holds a session's marks.
func (s Store) MarksPath(session string) string { return s.path(marksFolder, session) }

// MarkedSessions lists the ids of the sessions that have a file of marks.
func (s Store) MarkedSessions() (ids []string) {
	if s.Dir == "" {
		return nil
	}
	entries, _ := os.ReadDir(filepath.Join(s.Dir, marksFolder))
	for _, entry := range entries {
		if id, found := strings.CutSuffix(entry.Name(), ".json"); found {
			ids = append(ids, id)
		}
	}
	return ids
}

// UpdateMarks changes a session's marks, which begin as initial if it has no file yet. Change must not write into
// their lists before it has copied them, as Marks.Place does.
// It never overwrites a file that it cannot read, and writes nothing if change returns an error.
func (s Store) UpdateMarks(
	session string, initial conversation.Marks, change func(*conversation.Marks) error,
) (safefile.Change, error) {
	if s.Dir == "" {
		return safefile.Change{}, errNoFolder
	}
	var refusal error
	made, err := safefile.Update(s.MarksPath(session), safefile.Private, func(old []byte) (_ []byte, err error) {
		marks := initial
		if old != nil {
			if marks, _, err = decode[conversation.Marks](old); err != nil {
				return nil, err
			}
			addSources(marks.Pins)
		}
		refusal = change(&marks)
		if refusal != nil {
			return nil, refusal
		}
		return encode(marks)
	})
	if refusal != nil { // The file is not at fault, so the message does not name it.
		return made, refusal
	}
	return made, err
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
