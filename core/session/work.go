package session

import "holdfast/core/work"

// Work returns where the session's work stands.
func (s *Session) Work() work.State {
	return work.Of(s.Transcript, work.Options{SubagentEdits: s.subagentEdits})
}
