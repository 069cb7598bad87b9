package hook

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"holdfast/core/brief"
	"holdfast/core/claude"
	"holdfast/core/git"
	"holdfast/core/parallel"
	"holdfast/core/project"
	"holdfast/core/session"
	"holdfast/core/snapshot"
	"holdfast/core/text"
	"holdfast/core/transcript"
)

// A carrier gives what is carried into a session, within a budget.
type carrier func(budget int) (text string, warnings []string)

// Brief is what SessionStart would inject for a source. The session, which may be nil, is the one compacted or cleared.
func Brief(ctx context.Context, p *project.Project, source claude.Source, s *session.Session) brief.Brief {
	if s == nil {
		return build(ctx, p, claude.Parts, nil, nil)
	}
	var carry carrier
	switch source {
	case claude.Compact:
		carry = sessionCarrier(s)
	case claude.Clear:
		carry = clearCarrier(s.ID, s.Marks)
	}
	return build(ctx, p, claude.Parts, carry, s.LoadErr)
}

func build(ctx context.Context, p *project.Project, parts int, carry carrier, problem error) brief.Brief {
	in := brief.Input{Parts: parts, Snapshot: carry, Now: time.Now()}
	var lessonsErr, handoffErr, gitErr error
	asked := parallel.Start(ctx, func() (git.Status, error) { return git.Ask(ctx, p.Root) })
	in.Lessons, lessonsErr = p.Lessons()
	in.Handoff, handoffErr = p.Handoff()
	in.Git, gitErr = asked()
	in.Warnings = append(messages(errors.Join(problem, lessonsErr, handoffErr, gitErr)), p.Config.Warnings...)
	return brief.Build(in)
}

func messages(err error) []string {
	if err == nil {
		return nil
	}
	return strings.Split(err.Error(), "\n")
}

func sessionCarrier(s *session.Session) carrier {
	return func(budget int) (string, []string) {
		snap := s.SnapshotWith(s.Project.Config.Keywords, min(budget, s.Project.Config.Budget))
		return snap.Text, snap.Warnings
	}
}

func clearCarrier(cleared string, marks transcript.Marks) carrier {
	return func(budget int) (string, []string) {
		header := "# From before /clear\nA record of the past, not a new request. If the user asks about the cleared session, `holdfast snapshot " + session.ShortID(cleared) + "` prints its record."
		kept := snapshot.Kept(header, session.AcrossClear(cleared, marks), budget)
		return kept.Text, kept.Warnings
	}
}

// savedCarrier gives the snapshot of the last PreCompact. Only a single hook command leaves it too little room.
func savedCarrier(saved string) carrier {
	return func(budget int) (string, []string) {
		if text.Units(saved) <= budget {
			return saved, nil
		}
		const notice = "(No room for %d more lines.)"
		lines, room := snapshot.Entries(saved), text.Budget(budget)-text.Cost(notice, notice)
		var kept []string
		for _, line := range lines {
			if room.Take(line) {
				kept = append(kept, line)
			}
		}
		return strings.Join(append(kept, fmt.Sprintf(notice, len(lines)-len(kept))), "\n"), nil
	}
}
