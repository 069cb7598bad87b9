package proposals

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"holdfast/core/conversation"
	"holdfast/core/conversation/load"
	"holdfast/core/lessons/evidence"
	"holdfast/core/project"
	"holdfast/core/session"
)

// History is what the project's sessions hold since a time, which may be zero.
// The error names each session that cannot be read, and comes with the report of the others.
func History(p *project.Project, since time.Time) (evidence.Report, error) {
	entries, listErr := session.ListUntitled(p, false)
	entries = slices.DeleteFunc(entries, func(e session.Entry) bool { return e.LastMessage.Before(since) })
	digests, err := session.Digests(p, entries, "evidence", func(entry session.Entry) (evidence.Digest, error) {
		c, marks, err := entry.Read(p.Env)
		if err != nil {
			return evidence.Digest{}, err
		}
		details := load.DetailsOf(entry.Path, c)
		defer details.Close()
		return evidence.Of(c, marks, func(call *conversation.Event) string {
			printed, _ := details.Printed(call) // A transcript that has changed meanwhile is read again next time.
			return printed.String()
		}), nil
	})
	ids := make([]string, len(entries))
	for i, entry := range entries {
		ids[i] = session.ShortID(entry.ID)
	}
	return evidence.Gather(ids, digests, since), errors.Join(listErr, err)
}

// Evidence is History as Claude reads it, with the proposals that were made before.
func Evidence(p *project.Project, since time.Time) (string, error) {
	const settledUnits = 100
	report, historyErr := History(p, since)
	all, err := p.Store().Proposals(rootOf(p))
	var settled []string
	for _, old := range slices.Backward(masked(p, all)) {
		settled = append(settled, fmt.Sprintf("- %s: %s", old.Status, old.Text.Excerpt(settledUnits)))
	}
	return report.Print(settled), errors.Join(historyErr, err)
}
