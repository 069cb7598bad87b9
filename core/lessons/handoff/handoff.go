// Package handoff reads and edits next-session.md, the file that tells the next session where the work stands.
//
// Start with Add, which adds today's summary and cuts out the old ones. summaries.go decides which headings are
// summaries, and redraft.go updates a summary that was saved earlier on the same day. The package does no I/O.
package handoff

import (
	"bytes"
	"slices"
	"time"

	"holdfast/core/lessons"
)

// Kept is how many summaries stay in the file.
const Kept = 3

// An Edit is the result of Add.
type Edit struct {
	Updated  []byte
	Archived []string // the summaries that were cut out, oldest first
	Replaced bool     // whether it took an earlier summary's place
}

// Add writes body under a heading with now's date, and cuts out the summaries before the newest three.
// If replaces is the text of a summary that is still in the file unchanged, the new summary takes its place.
func Add(src []byte, body, replaces string, now time.Time) (Edit, error) {
	file, err := lessons.Parse(src)
	if err != nil {
		return Edit{}, err
	}
	existing := pastSummaries(file, now)
	oldestFirst := len(existing) > 1 && existing[0].date.Before(existing[len(existing)-1].date)
	if !oldestFirst {
		slices.Reverse(existing)
	}
	indexOf := func(text string) int {
		return slices.IndexFunc(existing, func(s summary) bool { return s.Text == text })
	}
	replaced := indexOf(replaces)

	// The new summary goes beside the one that it replaces or the newest one, or else at the end of the file.
	const usualLevel = 2
	level := usualLevel
	line := file.Lines
	name := summaryName(src, now)
	if len(existing) > 0 {
		neighbour := existing[len(existing)-1]
		if replaced >= 0 {
			neighbour = existing[replaced]
			name = neighbour.Name
		}
		level = neighbour.Level
		line = neighbour.Start - 1
		if oldestFirst {
			line = neighbour.End
		}
	}
	formatted, err := file.FormatTitle(level, name, body)
	if err != nil {
		return Edit{}, err
	}
	if indexOf(formatted) >= 0 {
		return Edit{Updated: src}, nil
	}

	edit := Edit{Replaced: replaced >= 0}
	var removed []lessons.Title
	if edit.Replaced {
		removed = append(removed, existing[replaced].Title)
		existing = slices.Delete(existing, replaced, replaced+1)
	}
	slices.SortStableFunc(existing, byDate)
	for _, old := range existing[:max(0, len(existing)+1-Kept)] {
		removed = append(removed, old.Title)
		edit.Archived = append(edit.Archived, old.Text)
	}
	edit.Updated, err = file.InsertAndRemove(line, formatted, removed)
	return edit, err
}

// summaryName returns the heading for a new summary, in Japanese if the file already uses the Japanese one.
func summaryName(src []byte, now time.Time) string {
	const japanese = "作業サマリー"
	if bytes.Contains(src, []byte(japanese)) {
		return japanese + "（" + now.Format(time.DateOnly) + "）"
	}
	return "Work summary (" + now.Format(time.DateOnly) + ")"
}
