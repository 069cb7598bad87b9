package hook

import (
	"context"
	"errors"
	"fmt"

	"holdfast/core/brief"
	"holdfast/core/claude"
	"holdfast/core/snapshot"
	"holdfast/core/text"
)

func (h *Hook) sessionStart(gitCtx, readCtx context.Context) string {
	if h.Part > 1 || h.payload.AgentID != "" {
		return claude.StartOutput(h.partWithoutStatus(readCtx), "")
	}
	request := briefRequest{project: h.project, parts: h.Parts, source: h.payload.Source, sessionID: h.payload.SessionID}
	loadErr := h.configErr
	switch h.payload.Source {
	case claude.Compact:
		request.snapshot, loadErr = h.afterCompaction(readCtx)
	case claude.Clear:
		request.snapshot, loadErr = h.afterClear(readCtx)
	}
	request.err = errors.Join(loadErr, h.Env.Export(h.payload.SessionID))
	built := request.build(gitCtx)
	h.warnings = built.Warnings
	note := ""
	if carried := built.Snapshot; h.payload.Source == claude.Compact && len(carried.Items) > 0 {
		note = fmt.Sprintf("carried %s across the compaction, about %s tokens",
			text.Count(len(carried.Items), "item"), text.Round(text.Tokens(carried.Text)))
	}
	return claude.StartOutput(built.Parts[0], receipt(note, built.Warnings))
}

// partWithoutStatus is any part of a subagent's brief, or one after the first of a session's. It needs no git,
// and only the last part can need the transcript. The first part reports whatever goes wrong.
func (h *Hook) partWithoutStatus(readCtx context.Context) string {
	in := brief.Input{Layout: brief.Layout{Parts: h.Parts, Size: claude.Cap}, Subagent: true}
	in.Lessons, _ = h.project.Lessons()
	if h.payload.Source == claude.Compact && h.payload.AgentID == "" && h.Part == h.Parts {
		in.Snapshot = func(partSizes []int) snapshot.Snapshot {
			if len(partSizes) == 1 {
				return snapshot.Snapshot{}
			}
			build, _ := h.afterCompaction(readCtx)
			return build(partSizes)
		}
	}
	return brief.Build(in).Parts[h.Part-1]
}

// afterCompaction builds the snapshot again, since the transcript was not complete at PreCompact.
func (h *Hook) afterCompaction(ctx context.Context) (brief.SnapshotFunc, error) {
	s, readErr := h.load(ctx, h.payload.SessionID, h.payload.Transcript)
	if readErr == nil && s.Conversation.Lines < s.Saved.Lines-1 {
		readErr = errors.New("the transcript has shrunk")
	}
	switch {
	case readErr == nil:
		return s.SnapshotIn, s.LoadErr
	case len(s.Saved.Items) > 0:
		readErr = fmt.Errorf("the snapshot is the one saved before compacting, since %w", readErr)
		return s.SavedSnapshotIn, errors.Join(s.LoadErr, readErr)
	}
	return s.SnapshotIn, errors.Join(s.LoadErr, fmt.Errorf("nothing that was said is carried, since %w", readErr))
}
