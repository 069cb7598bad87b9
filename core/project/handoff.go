package project

import (
	"context"
	"time"

	"holdfast/core/conversation/redact"
	"holdfast/core/lessons"
	"holdfast/core/lessons/handoff"
	"holdfast/core/sys/git"
	"holdfast/core/sys/safefile"
)

const (
	handoffNotes     = HandoffDir + "/next-session.md"
	environmentNotes = HandoffDir + "/environment.md"
	handoffArchive   = HandoffDir + "/" + archiveDir
)

// A Summary is the text for today's entry in the handoff file. The user may change Text before it is saved.
type Summary struct {
	Text string

	sessions []string // the ones that it covers
	drafted  string   // without the user's edits; "" if they wrote it all
	replaces string   // the summary in the file that Text is a new version of
	// When merged, Text holds all that a person wrote in the replaced summary, so that need not be archived.
	merged bool
}

// A SavedSummary says what saving a summary changed.
type SavedSummary struct {
	Changes  []safefile.Change // the archive's first; none if the summary was there
	Archived int               // how many older summaries moved to the archive
	Replaced bool              // whether it replaced an earlier summary from today
}

// DraftSummary masks a draft for the handoff file, which is shared. If one of its sessions already has a summary
// from today, the result will replace that one, and carries over what the user changed in it.
func (p *Project) DraftSummary(sessions []string, draft string, now time.Time) Summary {
	draft = redact.Shared(draft)
	replaces, earlier := p.earlierSummary(sessions, now)
	summary := Summary{Text: draft, sessions: sessions, drafted: draft, replaces: replaces, merged: earlier.Saved != ""}
	if summary.merged {
		summary.Text = handoff.Redraft(earlier.Drafted, replaces, draft)
	}
	return summary
}

// TypedSummary is a text that the user or the model wrote for a session. If that session already has a summary from
// today, the result will replace it. The texts that were typed outside any session count as those of the session "".
func (p *Project) TypedSummary(session, typed string, now time.Time) Summary {
	summary := Summary{Text: typed, sessions: []string{session}}
	summary.replaces, _ = p.earlierSummary(summary.sessions, now)
	return summary
}

func (p *Project) earlierSummary(sessions []string, now time.Time) (string, handoff.Draft) {
	src, _ := p.readNotes(handoffNotes) // SaveSummary reports a file that cannot be read.
	return handoff.Earlier(src, sessions, p.Store().Drafts(now), now)
}

// Pending is what the project's worktree has not committed or pushed, apart from what saving a summary writes.
func (p *Project) Pending(ctx context.Context) (git.Pending, error) {
	return git.PendingIn(ctx, p.Root, handoffNotes, handoffArchive+"/next-session.md")
}

// SaveSummary adds a summary under now's date, and moves the summaries before the newest three to the archive.
func (p *Project) SaveSummary(summary Summary, now time.Time) (SavedSummary, error) {
	path := p.Path(handoffNotes)
	if err := p.confineNotes(path); err != nil {
		return SavedSummary{}, err
	}
	var edit handoff.Edit
	changes, err := p.updateAndArchive(path, path, func(src []byte) ([]byte, []string, error) {
		var err error
		edit, err = summary.addTo(src, now)
		return edit.Updated, edit.Archived, err
	})
	if err != nil {
		return SavedSummary{}, err
	}
	if p.Config.Enabled {
		// Without this record the next run archives the summary that it replaces, so a failure here loses nothing.
		_ = p.Store().AddDraft(handoff.Draft{
			Project: p.Root, Sessions: summary.sessions, Drafted: summary.drafted, Saved: redact.Mask(summary.Text),
		}, now)
	}
	return SavedSummary{changes, len(edit.Archived), edit.Replaced}, nil
}

// PlanSummary returns what SaveSummary would do to the handoff file, and how many summaries it would archive.
func (p *Project) PlanSummary(summary Summary, now time.Time) (change safefile.Change, archived int, err error) {
	path := p.Path(handoffNotes)
	if err := p.confineNotes(path); err != nil {
		return safefile.Change{}, 0, err
	}
	change, err = safefile.Plan(path, func(src []byte) ([]byte, error) {
		edit, err := summary.addTo(src, now)
		archived = len(edit.Archived)
		return edit.Updated, err
	})
	return change, archived, err
}

func (s Summary) addTo(src []byte, now time.Time) (handoff.Edit, error) {
	if src == nil {
		src = []byte(lessons.HandoffTemplate)
	}
	edit, err := handoff.Add(src, s.Text, s.replaces, now)
	if edit.Replaced && !s.merged {
		edit.Archived = append(edit.Archived, s.replaces)
	}
	return edit, err
}
