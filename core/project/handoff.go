package project

import (
	"time"

	"holdfast/core/handoff"
	"holdfast/core/lessons"
	"holdfast/core/redact"
	"holdfast/core/safefile"
	"holdfast/core/state"
)

const (
	handoffNotes     = HandoffDir + "/next-session.md"
	environmentNotes = HandoffDir + "/environment.md"
	handoffArchive   = HandoffDir + "/" + archiveDir
)

// A Summary is the text for today's entry in the handoff file. The user may change Text before it is saved.
type Summary struct {
	Text string

	session  string // "" if the text was not drafted from a session
	drafted  string // the draft, without the user's edits
	replaces string // the summary in the file that Text is a new version of
}

// A SavedSummary says what saving a summary changed.
type SavedSummary struct {
	Changes  []safefile.Change // the archive's, if any, and then the handoff file's; none if the summary was there
	Archived int               // how many older summaries moved to the archive
	Replaced bool              // the summary took the place of the same session's earlier one
}

// DraftSummary masks a session's draft for the handoff file, which is shared. If the session already has a summary
// from today, the result will replace that one, and carries over what the user changed in it.
func (p *Project) DraftSummary(session, draft string, now time.Time) Summary {
	draft = redact.Shared(draft)
	var earlier []handoff.Draft
	for _, stored := range p.Store().Drafts(session, now) {
		earlier = append(earlier, handoff.Draft(stored))
	}
	src, _ := p.readNotes(handoffNotes) // SaveSummary reports a file that cannot be read.
	body, replaces := handoff.Redraft(src, session, earlier, draft, now)
	return Summary{Text: body, session: session, drafted: draft, replaces: replaces}
}

// SaveSummary adds a summary under now's date, and moves the summaries before the newest three to the archive.
func (p *Project) SaveSummary(summary Summary, now time.Time) (SavedSummary, error) {
	path := p.Path(handoffNotes)
	if err := p.Confine(path); err != nil {
		return SavedSummary{}, err
	}
	var edit handoff.Edit
	changes, err := p.updateAndArchive(path, func(src []byte) ([]byte, []string, error) {
		var err error
		edit, err = summary.addTo(src, now)
		return edit.Updated, edit.Archived, err
	})
	if err != nil {
		return SavedSummary{}, err
	}
	if summary.session != "" {
		// Without this record the next run adds a summary and replaces none, so a failure here loses nothing.
		draft := state.Draft{Drafted: summary.drafted, Saved: redact.Mask(summary.Text)}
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
	return handoff.Add(src, s.Text, s.replaces, now)
}
