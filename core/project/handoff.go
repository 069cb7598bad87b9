package project

import (
	"time"

	"holdfast/core/conversation/redact"
	"holdfast/core/lessons"
	"holdfast/core/lessons/handoff"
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

	session  string // "" if it belongs to none
	drafted  string // without the user's edits; "" if they wrote it all
	replaces string // the summary in the file that Text is a new version of
	// When merged, Text holds all that a person wrote in the replaced summary, so that need not be archived.
	merged bool
}

// A SavedSummary says what saving a summary changed.
type SavedSummary struct {
	Changes  []safefile.Change // the archive's first; none if the summary was there
	Archived int               // how many older summaries moved to the archive
	Replaced bool              // whether it replaced the session's earlier summary
}

// DraftSummary masks a session's draft for the handoff file, which is shared. If the session already has a summary
// from today, the result will replace that one, and carries over what the user changed in it.
func (p *Project) DraftSummary(session, draft string, now time.Time) Summary {
	if draft == "" {
		return Summary{}
	}
	draft = handoff.Drafted(session, redact.Shared(draft))
	replaces, earlier := p.earlierSummary(session, now)
	summary := Summary{Text: draft, session: session, drafted: draft, replaces: replaces, merged: earlier.Saved != ""}
	if summary.merged {
		summary.Text = handoff.Redraft(earlier.Drafted, replaces, draft)
	}
	return summary
}

// TypedSummary is a text that the user or the model wrote for a session, which may be "". If that session already has
// a summary from today, the result will replace it.
func (p *Project) TypedSummary(session, typed string, now time.Time) Summary {
	replaces, _ := p.earlierSummary(session, now)
	return Summary{Text: typed, session: session, replaces: replaces}
}

func (p *Project) earlierSummary(session string, now time.Time) (string, handoff.Draft) {
	src, _ := p.readNotes(handoffNotes) // SaveSummary reports a file that cannot be read.
	return handoff.Earlier(src, session, p.Store().Drafts(session, now), now)
}

// SaveSummary adds a summary under now's date, and moves the summaries before the newest three to the archive.
func (p *Project) SaveSummary(summary Summary, now time.Time) (SavedSummary, error) {
	path := p.Path(handoffNotes)
	if err := p.Confine(path); err != nil {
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
	if summary.session != "" {
		// Without this record the next run archives the summary that it replaces, so a failure here loses nothing.
		draft := handoff.Draft{Drafted: summary.drafted, Saved: redact.Mask(summary.Text)}
		_ = p.Store().AddDraft(summary.session, draft, now)
	}
	return SavedSummary{changes, len(edit.Archived), edit.Replaced}, nil
}

// PlanSummary returns what SaveSummary would do to the handoff file, and how many summaries it would archive.
func (p *Project) PlanSummary(summary Summary, now time.Time) (change safefile.Change, archived int, err error) {
	path := p.Path(handoffNotes)
	if err := p.Confine(path); err != nil {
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
