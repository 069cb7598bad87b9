package state

import (
	"holdfast/core/safefile"
	"holdfast/core/transcript"
)

// Marks returns a session's marks, and whether it has a file of them.
func (s Store) Marks(session string) (transcript.Marks, bool, error) {
	return load[transcript.Marks](s.MarksPath(session))
}

// MarksPath is the file that holds a session's marks.
func (s Store) MarksPath(session string) string { return s.path("marks", session) }

// UpdateMarks changes a session's marks, which begin as inherited. It never overwrites a file that it cannot read.
func (s Store) UpdateMarks(session string, inherited transcript.Marks, change func(*transcript.Marks)) (safefile.Change, error) {
	if s.Dir == "" {
		return safefile.Change{}, errNoFolder
	}
	return safefile.Update(s.MarksPath(session), safefile.Private, func(old []byte) (_ []byte, err error) {
		marks := inherited.Clone()
		if old != nil {
			if marks, _, err = decode[transcript.Marks](old); err != nil {
				return nil, err
			}
		}
		change(&marks)
		return encode(marks)
	})
}
