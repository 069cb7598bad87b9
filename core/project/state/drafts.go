package state

import (
	"slices"
	"time"

	"holdfast/core/lessons/handoff"
)

// drafts holds one day's drafts. Older ones are of no use, since only today's summary is ever replaced.
type drafts struct {
	Day   string          `json:"day"`
	Saved []handoff.Draft `json:"saved"`
}

func (s Store) drafts() Record[drafts] { return record[drafts](s, "", "drafts") }

// Drafts returns the drafts that were saved on now's day, oldest first.
func (s Store) Drafts(now time.Time) []handoff.Draft {
	stored := s.drafts().Read()
	if stored.Day != now.Format(time.DateOnly) {
		return nil
	}
	return stored.Saved
}

// AddDraft records a saved draft. It keeps the earlier ones, because the user may undo a save.
func (s Store) AddDraft(draft handoff.Draft, now time.Time) error {
	const kept = 100
	return s.drafts().Update(func(stored *drafts) {
		if today := now.Format(time.DateOnly); stored.Day != today {
			*stored = drafts{Day: today}
		}
		stored.Saved = append(stored.Saved[max(0, len(stored.Saved)+1-kept):], draft)
	})
}

// ForgetDrafts removes the drafts that match. It writes nothing if there are none.
func (s Store) ForgetDrafts(match func(handoff.Draft) bool) {
	if slices.ContainsFunc(s.drafts().Read().Saved, match) {
		_ = s.drafts().Update(func(now *drafts) { now.Saved = slices.DeleteFunc(now.Saved, match) })
	}
}
