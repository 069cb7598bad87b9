package session

import (
	"holdfast/core/claude"
	"holdfast/core/conversation"
	"holdfast/core/conversation/load"
	"holdfast/core/snapshot/work"
)

// Work returns where the session's work stands.
func (s *Session) Work() work.State {
	return work.Of(s.Conversation, work.Options{
		Root:          s.Project.Root,
		ConfigDir:     s.Project.Env.ConfigDir,
		SubagentEdits: s.subagentEdits,
		WithStoredOutput: func(result conversation.Result) conversation.Result {
			return load.WithStoredOutput(claude.StoredOutput(s.Path, result.Stored), result, s.Conversation.Secrets)
		},
	})
}
