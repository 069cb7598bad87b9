package hook

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"holdfast/core/brief"
	"holdfast/core/claude"
	"holdfast/core/text"
)

func (h *Hook) sessionStart(asking, reading context.Context) string {
	if h.Part > 1 || h.payload.AgentID != "" {
		lessons, _ := h.project.Lessons() // part 1 tells of problems
		return claude.StartOutput(brief.Build(brief.Input{Parts: h.Parts, Lessons: lessons, Subagent: true}).Parts[h.Part-1], "")
	}
	var carry carrier
	var note string
	problem := h.problem
	switch h.payload.Source {
	case claude.Compact:
		carry, problem = h.afterCompaction(reading, &note)
	case claude.Clear:
		carry, problem = h.afterClear(reading)
	}
	built := build(asking, h.project, h.Parts, carry, errors.Join(problem, h.Env.Export(h.payload.SessionID)))
	h.warnings = built.Warnings
	return claude.StartOutput(built.Parts[0], receipt(note, built.Warnings))
}

// afterCompaction builds the snapshot again, since the transcript was not flushed at PreCompact.
func (h *Hook) afterCompaction(ctx context.Context, note *string) (carrier, error) {
	s, unread := h.load(ctx, h.payload.SessionID, h.payload.Transcript)
	if unread == nil && s.Transcript.Lines < s.Saved.Lines-1 {
		unread = errors.New("the transcript has shrunk")
	}
	carry := sessionCarrier(s)
	if unread != nil && s.Saved.Snapshot != "" {
		carry, unread = savedCarrier(s.Saved.Snapshot), fmt.Errorf("the snapshot is the one saved before compacting, since %w", unread)
	} else if unread != nil {
		unread = fmt.Errorf("nothing that was said is carried, since %w", unread)
	}
	return func(budget int) (string, []string) {
		carried, warnings := carry(budget)
		if carried != "" {
			*note = fmt.Sprintf("carried %s across the compaction, about %s tokens", text.Count(strings.Count(carried, "\n- "), "item"), text.Round(text.Tokens(carried)))
		}
		return carried, warnings
	}, errors.Join(s.LoadErr, unread)
}
