package session

import (
	"path/filepath"
	"strings"

	"holdfast/core/audit"
	"holdfast/core/config"
	"holdfast/core/snapshot"
	"holdfast/core/text"
	"holdfast/core/transcript"
)

// Snapshot is what a compaction would carry.
func (s *Session) Snapshot() snapshot.Snapshot {
	return s.SnapshotWith(s.Project.Config.Keywords, s.Project.Config.Budget)
}

// SnapshotWith is the same under other settings.
func (s *Session) SnapshotWith(keywords []config.Keyword, budget int) snapshot.Snapshot {
	in := s.input()
	in.Keywords, in.Budget = keywords, budget
	return snapshot.Build(in)
}

func (s *Session) input() snapshot.Input {
	in := snapshot.Input{Session: ShortID(s.ID), Transcript: s.Transcript, Marks: s.Marks, SubagentEdits: s.subagentEdits}
	if s.Saved.Instruction != "" { // a compaction without one leaves the transcript's latest standing
		in.Instruction = transcript.Mark{Line: s.Saved.Lines, Text: s.Saved.Instruction}
	}
	return in
}

// HandoffDraft is the body of a summary for next-session.md. That file is shared, so it does not name the home folder.
func (s *Session) HandoffDraft() string {
	const budget = 4000
	draft := s.SnapshotWith(s.Project.Config.Keywords, budget).Handoff()
	if home := s.Project.Env.Home; len(home) > 1 {
		draft = strings.ReplaceAll(draft, home+string(filepath.Separator), "~/")
	}
	return draft
}

// Audit reports on one of the session's past compactions.
func (s *Session) Audit(compaction *transcript.Event) audit.Report {
	return audit.Of(s.Transcript, compaction, s.At(compaction.Line-1).Snapshot())
}

// KeywordHits counts the messages that hold each keyword.
func (s *Session) KeywordHits(keywords []config.Keyword) map[string]int {
	hits := map[string]int{}
	for _, k := range keywords {
		finder := text.NewFinder(k.Word)
		for i := range s.Transcript.Events {
			if e := &s.Transcript.Events[i]; e.Speech() && finder.In(e.Text) {
				hits[k.Word]++
			}
		}
	}
	return hits
}
