package state

const reminded = "reminded"

// Reminded is what one conversation with the model holds of the lessons. It has hashes of their lines, and no text.
type Reminded struct {
	// Briefed is set once a hook has recorded the brief, which may have been empty.
	Briefed   bool       `json:"briefed,omitempty"`
	Brief     []uint64   `json:"brief,omitempty"`
	Reminders []Reminder `json:"reminders,omitempty"`
	// CheckedIn is the last turn in which Reminders was compared with the transcript, or nil.
	CheckedIn *string `json:"checked_in,omitempty"`
	// Withheld is set if the last prompt called for a lesson that an earlier reminder seemed to have given.
	Withheld bool `json:"withheld,omitempty"`
}

// A Reminder is the record of one reminder.
type Reminder struct {
	Lines  []uint64 `json:"lines"`
	Units  int      `json:"units"`
	Turn   string   `json:"turn,omitempty"`
	Offset int64    `json:"offset"` // the size of the transcript at the time
}

// Reminded holds what one of a session's subagents has been given, or the session itself if agent is "".
func (s Store) Reminded(session, agent string) Record[Reminded] {
	if agent != "" {
		session += "_" + agent
	}
	return record[Reminded](s, reminded, session)
}
