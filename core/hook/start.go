package hook

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"holdfast/core/brief"
	"holdfast/core/claude"
	"holdfast/core/proposals"
	"holdfast/core/snapshot"
	"holdfast/core/text"
)

func (h *Hook) sessionStart(gitCtx, readCtx context.Context) string {
	if h.Part > 1 || h.payload.AgentID != "" {
		return claude.StartOutput(h.partWithoutStatus(gitCtx, readCtx), "")
	}
	request := briefRequest{project: h.project, parts: h.Parts, source: h.payload.Source, sessionID: h.payload.SessionID}
	loadErr := h.configErr
	switch h.payload.Source {
	case claude.Compact:
		loadErr = nil // The snapshot's warnings have it.
		request.snapshot = func(partSizes []int) snapshot.Snapshot { return h.carried(readCtx, partSizes) }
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
	if h.payload.Source == claude.Startup && !h.Env.Unattended {
		note = proposals.Notice(h.project, func() bool { return !h.isDuplicate() })
	}
	return claude.StartOutput(built.Parts[0], receipt(note, built.Warnings))
}

// partWithoutStatus is any part of a subagent's brief, or one after the first of a session's. It needs no git.
// The first part reports whatever goes wrong.
func (h *Hook) partWithoutStatus(waitCtx, readCtx context.Context) string {
	in := brief.Input{Layout: layoutOf(h.Parts), Subagent: true}
	in.Lessons, _ = h.project.Lessons()
	if h.payload.AgentID != "" && h.Part == 1 {
		in.Snapshot = h.subagentMarks(readCtx)
	}
	if h.payload.Source != claude.Compact || h.payload.AgentID != "" {
		return brief.Build(in).Parts[h.Part-1]
	}
	parts := in.Layout.SnapshotParts(in.Lessons)
	turn := slices.Index(parts, h.Part)
	if turn > 0 {
		in.Snapshot = func(partSizes []int) snapshot.Snapshot { return h.carried(readCtx, partSizes) }
	}
	part := brief.Build(in).Parts[h.Part-1]
	if turn > 0 && part != "" {
		h.awaitPart(waitCtx, parts[turn-1])
	}
	return part
}
