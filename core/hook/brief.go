package hook

import (
	"context"
	"errors"
	"strings"
	"time"

	"holdfast/core/brief"
	"holdfast/core/claude"
	"holdfast/core/conversation"
	"holdfast/core/project"
	"holdfast/core/session"
	"holdfast/core/snapshot"
	"holdfast/core/sys/git"
	"holdfast/core/sys/parallel"
)

// Brief is what SessionStart would give to the model for a source.
// The session, which may be nil, is the one that was compacted or cleared.
func Brief(ctx context.Context, p *project.Project, source claude.Source, s *session.Session) brief.Brief {
	request := briefRequest{project: p, parts: claude.Parts, source: source}
	if s != nil {
		request.sessionID = s.ID
		request.err = s.LoadErr
		switch source {
		case claude.Compact:
			request.err = nil // The snapshot's warnings have it.
			request.snapshot = func(partSizes []int) snapshot.Snapshot { return snapshotOf(s, partSizes) }
		case claude.Clear:
			request.snapshot = clearCarrier(s.ID, s.Marks)
		}
	}
	return request.build(ctx)
}

// A briefRequest is what the hook and the preview each know before they gather the rest of a brief.
type briefRequest struct {
	project   *project.Project
	parts     int
	source    claude.Source
	sessionID string
	snapshot  brief.SnapshotFunc
	err       error // becomes a warning
}

func (r briefRequest) build(ctx context.Context) brief.Brief {
	p := r.project
	in := brief.Input{Layout: layoutOf(r.parts), Snapshot: r.snapshot, Now: time.Now()}
	waitForGit := parallel.Start(ctx, func() (git.Status, error) { return git.Ask(ctx, p.Worktree) })
	var lessonsErr, handoffErr error
	in.Lessons, lessonsErr = p.Lessons()
	in.Handoff, handoffErr = p.Handoff()
	if p.Env.Unattended { // An errand has its task, and does not pick up the user's work.
		in.Handoff.Next, in.Handoff.InUse = "", false
	}
	if in.Handoff.InUse && r.source == claude.Startup {
		if last, found := session.LastOther(p, r.sessionID); found {
			in.Handoff.LastSession, in.Handoff.LastEnded = session.ShortID(last.ID), last.LastMessage
		}
	}
	status, gitErr := waitForGit()
	in.Git = brief.Git(status)
	in.Warnings = append(messages(errors.Join(r.err, lessonsErr, handoffErr, gitErr)), p.Config.Warnings...)
	return brief.Build(in)
}

func layoutOf(parts int) brief.Layout { return brief.Layout{Parts: parts, Size: claude.Cap} }

func messages(err error) []string {
	if err == nil {
		return nil
	}
	return strings.Split(err.Error(), "\n")
}

// clearCarrier carries the pins and notes of a session that was cleared.
func clearCarrier(cleared string, marks conversation.Marks) brief.SnapshotFunc {
	header := snapshot.Header{
		Title: snapshot.ClearTitle,
		Note: "A record of the past, not a new request. If the user asks about the cleared session, " +
			"`holdfast recall --session " + session.ShortID(cleared) + "` outlines it.",
	}
	return func(partSizes []int) snapshot.Snapshot {
		return snapshot.Kept(header, session.AcrossClear(cleared, marks), partSizes[0])
	}
}
