package hook

import (
	"context"
	"errors"
	"strings"

	"holdfast/core/parallel"
	"holdfast/core/redact"
	"holdfast/core/session"
	"holdfast/core/state"
	"holdfast/core/text"
)

// load gives the session. When its transcript cannot be read, that is an empty one, which still has its marks.
func (h *Hook) load(ctx context.Context, id, path string) (*session.Session, error) {
	follower := session.Follow(h.Env, path)
	follower.ID = id
	s, err := parallel.Start(ctx, follower.Load)()
	if path == "" {
		err = errors.New("the host named no transcript, and none has this session's id")
	}
	if err != nil {
		s = session.Unwritten(h.Env, id)
	}
	return s, err
}

func (h *Hook) preCompact(ctx context.Context) string {
	if h.payload.AgentID != "" {
		return ""
	}
	s, unread := h.load(ctx, h.payload.SessionID, h.payload.Transcript)
	instruction := strings.TrimSpace(redact.Safe(h.payload.Instructions))
	saved := state.Saved{Snapshot: s.Saved.Snapshot, Lines: s.Saved.Lines, Instruction: instruction}
	if unread == nil {
		saved.Lines = s.Transcript.Lines
		s.Saved = saved
		saved.Snapshot = s.Snapshot().Text
	}
	unsaved := h.project.Store().Save(s.ID, func(old *state.Saved) { *old = saved })
	h.warnings = messages(errors.Join(s.LoadErr, unread, unsaved))
	if steering := strings.TrimSpace(text.Clean(h.project.Config.Instructions)); instruction == "" && steering != "" {
		// The opening words keep a project's text from being read as JSON, which could block the compaction.
		return text.Clip("For the summary: "+redact.Defang(steering), steeringUnits)
	}
	return ""
}
