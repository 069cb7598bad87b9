package hook

import (
	"context"
	"errors"
	"time"

	"holdfast/core/claude"
	"holdfast/core/session"
	"holdfast/core/state"
	"holdfast/core/transcript"
)

// afterClear hands the cleared session's pins and notes to the new one, where they outlast its compactions too.
func (h *Hook) afterClear(ctx context.Context) (carrier, error) {
	store := h.project.Store()
	cleared, found := store.JustCleared(h.Env.PID, time.Now())
	if h.Env.PID == "" || !found {
		return nil, h.problem
	}
	marks, own, err := store.Marks(cleared.Session)
	if glance, _ := claude.Peek(cleared.Transcript); !own && glance.ForkedFrom != "" {
		s, _ := h.load(ctx, cleared.Session, cleared.Transcript)
		marks = s.Marks
	}
	if kept := session.AcrossClear(cleared.Session, marks); len(kept.Pins)+len(kept.Notes) > 0 {
		_, err = store.UpdateMarks(h.payload.SessionID, kept, func(*transcript.Marks) error { return nil })
	}
	return clearCarrier(cleared.Session, marks), errors.Join(h.problem, err)
}

func (h *Hook) sessionEnd() {
	store, now := h.project.Store(), time.Now()
	if h.payload.Reason == claude.Clear && h.Env.PID != "" {
		h.warnings = messages(store.NoteCleared(h.Env.PID, state.Cleared{Session: h.payload.SessionID, Transcript: h.payload.Transcript, Time: now}))
	}
	store.Prune(now)
}
