package session

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"holdfast/core/claude/transcript"
	"holdfast/core/conversation"
	"holdfast/core/project"
)

// handoffLine is the most characters that the draft quotes of one message.
const handoffLine = 400

// DraftSummary drafts the session's summary for the handoff file. Project.SaveSummary saves it.
func (s *Session) DraftSummary(now time.Time) project.Summary {
	return s.Project.DraftSummary(ShortID(s.ID), s.HandoffDraft(), now)
}

// HandoffDraft is the body of a summary for next-session.md. That file is shared, so it does not name the home folder.
func (s *Session) HandoffDraft() string {
	var lines []string
	for _, mark := range slices.Concat(s.Marks.Pins, s.Marks.Notes) {
		lines = append(lines, "- Pinned: "+mark.Text.Excerpt(handoffLine))
	}
	last := func(label string, wanted func(*conversation.Event) bool) {
		for _, e := range slices.Backward(s.Conversation.Events) {
			if wanted(e) && !s.Marks.Dropped(e.Line) {
				lines = append(lines, fmt.Sprintf("- %s: %s (L%d)", label, e.Text.Excerpt(handoffLine), e.Line))
				return
			}
		}
	}
	last("Last request", (*conversation.Event).IsRequest)
	last("Last answer", func(e *conversation.Event) bool { return e.Kind == transcript.Reply })
	if len(lines) == 0 {
		return ""
	}
	draft := "This is a record, not a request.\n\n" + strings.Join(lines, "\n")
	if home := s.Project.Env.Home; len(home) > 1 {
		draft = strings.ReplaceAll(draft, home+string(filepath.Separator), "~/")
	}
	return draft
}
