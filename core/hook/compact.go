package hook

import (
	"context"
	"errors"
	"strings"

	"holdfast/core/claude"
	"holdfast/core/conversation"
	"holdfast/core/conversation/redact"
	"holdfast/core/project/state"
	"holdfast/core/session"
	"holdfast/core/sys/parallel"
	"holdfast/core/text"
)

// load gives the session. When its transcript cannot be read, that is an empty one, which still has its marks.
func (h *Hook) load(ctx context.Context, id, path string) (*session.Session, error) {
	follower := session.Follow(h.Env, path)
	follower.ID = id
	follower.Once = true
	if h.payload.Instructions != "" {
		follower.CompactText = &h.payload.Instructions
	}
	s, err := parallel.Start(ctx, follower.Load)()
	if path == "" {
		err = errors.New("no transcript was named, and none has this session's id")
	}
	if err != nil {
		s = session.Unwritten(h.Env, id)
	}
	return s, err
}

// marksOf loads a session if any has marks. Only its transcript tells which it inherits, and which words are secret.
func (h *Hook) marksOf(ctx context.Context, id, path string) (conversation.Marks, error) {
	if h.project.Store().MarkedSessions() == nil {
		return conversation.Marks{}, nil
	}
	s, _ := h.load(ctx, id, path)
	return s.Marks, s.LoadErr
}

func (h *Hook) preCompact(ctx context.Context) string {
	if h.payload.AgentID != "" {
		return ""
	}
	lessons, _ := h.project.Lessons() // SessionStart reports an error.
	partSizes := layoutOf(claude.Parts).SnapshotSizes(lessons)
	stamp := h.stamp(partSizes)
	s, readErr := h.load(ctx, h.payload.SessionID, h.payload.Transcript)
	instruction := s.Conversation.Secrets.Mask(strings.TrimSpace(h.payload.Instructions))
	if readErr == nil {
		s.Saved = state.Saved{Lines: s.Conversation.Lines, Instruction: instruction, Stamp: stamp}
		keep(&s.Saved, s, partSizes)
	} else { // An earlier snapshot is better than none.
		s.Saved = state.Saved{Items: s.Saved.Items, Lines: s.Saved.Lines, Instruction: instruction}
	}
	saveErr := h.project.Store().Save(s.ID, func(old *state.Saved) { *old = s.Saved })
	h.warnings = messages(errors.Join(s.LoadErr, readErr, saveErr))

	steering := strings.TrimSpace(text.Clean(h.project.Config.Instructions))
	if steering == "" || !s.Saved.Instruction.IsEmpty() {
		return ""
	}
	// The opening words keep a project's text from being read as JSON, which could block the compaction.
	return text.Clip("For the summary: "+redact.Defang(steering), steeringUnits)
}
