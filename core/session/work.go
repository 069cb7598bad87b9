package session

import (
	"holdfast/core/claude"
	"holdfast/core/claude/decode"
	"holdfast/core/claude/transcript"
	"holdfast/core/snapshot/work"
)

// Work returns where the session's work stands.
func (s *Session) Work() work.State {
	return work.Of(s.Transcript, work.Options{
		Root:          s.Project.Root,
		ConfigDir:     s.Project.Env.ConfigDir,
		SubagentEdits: s.subagentEdits,
		WithStoredOutput: func(result transcript.Result) transcript.Result {
			return decode.WithStoredOutput(claude.StoredOutput(s.Path, result.Stored), result)
		},
	})
}
