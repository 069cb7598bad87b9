package state

import (
	"slices"

	"holdfast/core/safefile"
)

// Marks is what was written by hand for one session. It is never pruned.
type Marks struct {
	Pins  []Mark `json:"pins,omitempty"`
	Drops []Mark `json:"drops,omitempty"`
	Notes []Mark `json:"notes,omitempty"`
	Prep  Mark   `json:"prep,omitzero"`
}

// A Mark is a pin, a drop, a note or a prep.
type Mark struct {
	Line     int    `json:"line"`              // of what is marked; for a note or prep, the transcript's last at the time
	Record   string `json:"record,omitempty"`  // the line's uuid, which finds it again in a fork
	Text     string `json:"text,omitempty"`    // masked
	Sentence bool   `json:"sentence,omitzero"` // only Text is meant, not its whole line
	Speaker  string `json:"speaker,omitempty"`
	ByModel  bool   `json:"by_model,omitzero"` // made from inside the host
	From     string `json:"from,omitempty"`    // the cleared session that Line belongs to
}

// Marks returns a session's marks, and whether it has a file of them.
func (s Store) Marks(session string) (Marks, bool, error) { return load[Marks](s.MarksPath(session)) }

// MarksPath is the file that holds a session's marks.
func (s Store) MarksPath(session string) string { return s.path("marks", session) }

// UpdateMarks changes a session's marks, which begin as inherited. It never overwrites a file that it cannot read.
func (s Store) UpdateMarks(session string, inherited Marks, change func(*Marks)) (safefile.Change, error) {
	if s.Dir == "" {
		return safefile.Change{}, errNoFolder
	}
	return safefile.Update(s.MarksPath(session), safefile.Private, func(old []byte) (_ []byte, err error) {
		marks := inherited.clone()
		if old != nil {
			if marks, _, err = decode[Marks](old); err != nil {
				return nil, err
			}
		}
		change(&marks)
		return encode(marks)
	})
}

func (m Marks) clone() Marks {
	return Marks{slices.Clone(m.Pins), slices.Clone(m.Drops), slices.Clone(m.Notes), m.Prep}
}
