package state

import (
	"errors"
	"io/fs"
	"os"
)

const reminded = "reminded"

// A Context names one conversation with the model: a session's own, or that of one of its subagents.
type Context struct {
	Session string
	Agent   string // "" for the session's own conversation
}

// Reminded is what a context has been given since it was last compacted or cleared.
type Reminded struct {
	Lessons []string `json:"lessons,omitempty"` // hashes, so the file holds no text of a lesson
	Units   int      `json:"units"`
	// Briefed is set for a subagent that has been given the brief. A subagent starts without one.
	Briefed bool `json:"briefed,omitempty"`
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

// ResetReminded records that the context holds a new brief, and no reminders.
func (s Store) ResetReminded(context Context) error {
	if context.Agent != "" {
		return s.UpdateReminded(context, func(given *Reminded) { *given = Reminded{Briefed: true} })
	}
	err := os.Remove(s.remindedPath(context))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}
