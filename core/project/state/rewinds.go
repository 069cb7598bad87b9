package state

import "holdfast/core/conversation"

const rewinds = "rewinds"

// Rewind returns the rewind that was last noted for a session. A damaged file counts as none.
func (s Store) Rewind(session string) conversation.Rewind {
	rewind, _, _ := load[conversation.Rewind](s.path(rewinds, session))
	return rewind
}

// NoteRewind records a rewind that the transcript does not show yet, or that there is none.
func (s Store) NoteRewind(session string, rewind conversation.Rewind) error {
	if rewind == s.Rewind(session) {
		return nil
	}
	return updateCache(s.path(rewinds, session), func(old *conversation.Rewind) { *old = rewind })
}
