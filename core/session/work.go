package session

import (
	"holdfast/core/conversation/load"
	"holdfast/core/snapshot/work"
)

// Work returns where the session's work stands.
func (s *Session) Work() work.State {
	details := load.DetailsOf(s.Path, s.Conversation)
	defer details.Close()
	return work.Of(s.Conversation, work.Options{
		Root:          s.Project.Root,
		SubagentEdits: s.subagentEdits,
		Printed:       details.Printed,
	})
}
