package session

import (
	"time"

	"holdfast/core/project"
)

// DraftSummary drafts the session's summary for the handoff file. Project.SaveSummary saves it.
func (s *Session) DraftSummary(now time.Time) project.Summary {
	return s.Project.DraftSummary(ShortID(s.ID), s.HandoffDraft(), now)
}
