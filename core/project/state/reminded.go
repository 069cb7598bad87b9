package state

const reminded = "reminded"

// A Context names one conversation with the model: a session's own, or that of one of its subagents.
type Context struct {
	Session string
	Agent   string // "" for the session's own conversation
}

// Reminded is what a context holds of the lessons. It has hashes of their lines, and no text.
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

func (s Store) remindedPath(context Context) string {
	if context.Agent == "" {
		return s.path(reminded, context.Session)
	}
	return s.path(reminded, context.Session+"_"+context.Agent)
}

// Reminded returns what the context has been given. A damaged file counts as empty.
func (s Store) Reminded(context Context) Reminded {
	given, _, _ := load[Reminded](s.remindedPath(context))
	return given
}

// UpdateReminded changes what the context has been given. It holds a lock, since tool calls can run in parallel.
func (s Store) UpdateReminded(context Context, change func(*Reminded)) error {
	return updateCache(s.remindedPath(context), change)
}
