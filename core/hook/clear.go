package hook

import (
	"cmp"
	"context"
	"errors"
	"time"

	"holdfast/core/brief"
	"holdfast/core/claude"
	"holdfast/core/project/state"
	"holdfast/core/session"
)

// afterClear hands the cleared session's pins and notes to the new one, where they outlast its compactions too.
func (h *Hook) afterClear(ctx context.Context) (brief.SnapshotFunc, error) {
	store := h.project.Store()
	cleared, found := store.JustCleared(h.Env.PID, time.Now())
	if h.Env.PID == "" || !found {
		return nil, h.configErr
	}
	marks, err := h.marksOf(ctx, cleared.Session, cleared.Transcript)
	if kept := session.AcrossClear(cleared.Session, marks); len(kept.Pins)+len(kept.Notes) > 0 {
		err = errors.Join(err, store.AdoptMarks(h.payload.SessionID, kept))
	}
	return clearCarrier(cleared.Session, marks), cmp.Or(err, h.configErr)
}

func (h *Hook) sessionEnd() {
	store, now := h.project.Store(), time.Now()
	if h.payload.Reason == claude.Clear && h.Env.PID != "" {
		cleared := state.Cleared{Session: h.payload.SessionID, Transcript: h.payload.Transcript, Time: now}
		h.warnings = messages(store.NoteCleared(h.Env.PID, cleared))
	}
	store.Prune(now)
	session.ForgetDeleted(h.project)
}
