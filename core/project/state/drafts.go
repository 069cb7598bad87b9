package state

import (
	"time"

	"holdfast/core/lessons/handoff"
)

// drafts holds one day's drafts by session. Older ones are of no use, since only today's summary is ever replaced.
type drafts struct {
	Day      string                     `json:"day"`
	Sessions map[string][]handoff.Draft `json:"sessions"`
}

// Drafts returns the drafts that were saved for a session on now's day, oldest first.
func (s Store) Drafts(session string, now time.Time) []handoff.Draft {
	stored, _, _ := load[drafts](s.path("", "drafts"))
	if stored.Day != now.Format(time.DateOnly) {
		return nil
	}
	return stored.Sessions[session]
}

// AddDraft records a saved draft. It keeps a few earlier ones, because the user may undo a save.
func (s Store) AddDraft(session string, draft handoff.Draft, now time.Time) error {
	const kept = 10
	return updateCache(s.path("", "drafts"), func(stored *drafts) {
		today := now.Format(time.DateOnly)
		if stored.Day != today || stored.Sessions == nil {
			*stored = drafts{Day: today, Sessions: map[string][]handoff.Draft{}}
		}
		all := append(stored.Sessions[session], draft)
		stored.Sessions[session] = all[max(0, len(all)-kept):]
	})
}
