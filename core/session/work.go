package session

import (
	"holdfast/core/conversation/load"
	"holdfast/core/snapshot/work"
)

// Work returns where the session's work stands.
func (s *Session) Work() work.State {
	details := load.DetailsOf(s.Path, s.Conversation)
	defer details.Close()
	options := s.workOptions()
	options.Printed = details.Printed
	return work.Of(s.Conversation, options)
}

// ChangedFiles returns the files that the session changed, the latest first.
func (s *Session) ChangedFiles() []work.File { return work.Files(s.Conversation, s.workOptions()) }

func (s *Session) workOptions() work.Options {
	return work.Options{Root: s.Project.Root, ConfigDir: s.Project.Env.ConfigDir, SubagentEdits: s.subagentEdits}
}
