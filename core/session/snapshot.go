package session

import (
	"holdfast/core/brief"
	"holdfast/core/claude"
	"holdfast/core/conversation"
	"holdfast/core/project/config"
	"holdfast/core/snapshot"
	"holdfast/core/snapshot/audit"
)

// Snapshot is what a compaction would carry.
func (s *Session) Snapshot() snapshot.Snapshot {
	return s.SnapshotWith(s.Project.Config.Keywords, s.Project.Config.Budget)
}

// SnapshotWith is the same under other settings.
func (s *Session) SnapshotWith(keywords []config.Keyword, budget int) snapshot.Snapshot {
	in := s.input()
	in.Keywords, in.UserKeywords = config.InForce(keywords)
	in.Budget = budget
	// A larger budget can come only from the command line, where no hook limits the output.
	if budget <= config.MaxBudget {
		lessons, _ := s.Project.Lessons()
		in.PartSizes = brief.Layout{Parts: claude.Parts, Size: claude.Cap}.SnapshotSizes(lessons)
	}
	return snapshot.Build(in)
}

// SnapshotIn is the snapshot for parts of these sizes.
func (s *Session) SnapshotIn(partSizes []int) snapshot.Snapshot {
	in := s.input()
	in.PartSizes = partSizes
	return snapshot.Build(in)
}

func (s *Session) input() snapshot.Input {
	in := snapshot.Input{
		Session:      ShortID(s.ID),
		Conversation: s.Conversation,
		Marks:        s.Marks,
		Work:         s.Work,
		Budget:       s.Project.Config.Budget,
	}
	if !s.Saved.Instruction.IsEmpty() {
		in.Instruction = conversation.Mark{Line: s.Saved.Lines, Text: s.Saved.Instruction}
	}
	in.Keywords, in.UserKeywords = config.InForce(s.Project.Config.Keywords)
	return in
}

// Audit reports on one of the session's past compactions.
func (s *Session) Audit(compaction *conversation.Event) audit.Report {
	return audit.Of(s.Conversation, compaction, s.At(compaction.Line-1).Snapshot())
}

// Prep is the latest prep in full, or "".
func (s *Session) Prep() string { return snapshot.PrepText(s.input()) }
