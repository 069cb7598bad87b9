package hook

import (
	"context"
	"errors"

	"holdfast/core/brief"
	"holdfast/core/claude"
	"holdfast/core/lessons/remind"
	"holdfast/core/project/state"
	"holdfast/core/snapshot"
)

// subagentStart gives a subagent the 🔴 lessons and the user's pins and notes.
// A fork starts with a copy of its parent's context, so it takes over the record of that and gets nothing.
func (h *Hook) subagentStart(ctx context.Context) string {
	if h.payload.AgentID == "" {
		return ""
	}
	if h.payload.IsFork() {
		parent := h.project.Store().Reminded(h.payload.SessionID, "").Read()
		h.warnings = messages(h.reminded().Update(func(own *state.Reminded) {
			if !own.Briefed {
				own.Briefed, own.Brief, own.Reminders = true, parent.Brief, parent.Reminders
			}
		}))
		return ""
	}
	all, err := h.project.Lessons()
	marks := h.subagentMarks(ctx)
	given := brief.ForSubagent(all, func(size int) string { return marks([]int{size}).Text }, claude.Cap)
	if given != "" {
		err = errors.Join(err, h.reminded().Update(func(own *state.Reminded) {
			own.Briefed, own.Brief = true, remind.Fingerprints(given)
		}))
	}
	h.warnings = messages(err)
	return claude.HookOutput(claude.SubagentStart, given, "")
}

// subagentMarks carries the pins and notes of the subagent's session, and nothing else that was said there.
func (h *Hook) subagentMarks(ctx context.Context) brief.SnapshotFunc {
	marks, _ := h.marksOf(ctx, h.payload.SessionID, h.payload.Transcript)
	header := snapshot.Header{
		Title: snapshot.SubagentTitle,
		Note: "The user pinned or noted this, unless a line says that Claude did. " +
			"Keep to it where it concerns your task; it is not a new request.",
	}
	return func(partSizes []int) snapshot.Snapshot {
		if len(marks.Pins)+len(marks.Notes) == 0 {
			return snapshot.Snapshot{}
		}
		return snapshot.Kept(header, marks, partSizes[0])
	}
}
