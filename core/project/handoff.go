package project

import (
	"time"

	"holdfast/core/lessons"
	"holdfast/core/safefile"
)

const (
	handoffNotes     = HandoffDir + "/next-session.md"
	environmentNotes = HandoffDir + "/environment.md"
	handoffArchive   = HandoffDir + "/" + archiveDir
)

// SaveHandoff adds body to the handoff file as the summary of now's date, and moves the summaries
// before the newest three to the archive. The last change is the handoff file's.
func (p *Project) SaveHandoff(body string, now time.Time) ([]safefile.Change, error) {
	path := p.Path(handoffNotes)
	if err := p.Confine(path); err != nil {
		return nil, err
	}
	return p.archiving(path, func(src []byte) ([]byte, []string, error) { return addSummary(src, body, now) })
}

// PlanHandoff returns what SaveHandoff would do to the handoff file, and how many summaries it would archive.
func (p *Project) PlanHandoff(body string, now time.Time) (change safefile.Change, archived int, err error) {
	path := p.Path(handoffNotes)
	if err := p.Confine(path); err != nil {
		return safefile.Change{}, 0, err
	}
	change, err = safefile.Plan(path, func(src []byte) ([]byte, error) {
		updated, older, err := addSummary(src, body, now)
		archived = len(older)
		return updated, err
	})
	return change, archived, err
}

func addSummary(src []byte, body string, now time.Time) ([]byte, []string, error) {
	if src == nil {
		src = []byte(lessons.HandoffTemplate)
	}
	return lessons.AddSummary(src, body, now)
}
