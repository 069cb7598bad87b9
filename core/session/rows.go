package session

import (
	"cmp"
	"path/filepath"
	"time"

	"holdfast/core/lessons/handoff"
)

// A Row is a session as a list shows it.
type Row struct {
	Entry
	Day   string // the heading that it stands under
	Place string // its project and worktree, as far as the list needs them
}

// Rows gives sorted entries their day and their place.
func Rows(entries []Entry, withProject bool, now time.Time) []Row {
	// Two projects with one name are told apart by the folder above.
	named := map[string]string{}
	ambiguous := map[string]bool{}
	for _, entry := range entries {
		name := filepath.Base(entry.Project)
		named[name] = cmp.Or(named[name], entry.Project)
		ambiguous[name] = ambiguous[name] || named[name] != entry.Project
	}
	rows := make([]Row, len(entries))
	for i, entry := range entries {
		place := filepath.Base(entry.Project)
		if ambiguous[place] {
			place = filepath.Join(filepath.Base(filepath.Dir(entry.Project)), place)
		}
		switch {
		case entry.Worktree != entry.Project && withProject:
			place += ", worktree " + filepath.Base(entry.Worktree)
		case entry.Worktree != entry.Project:
			place = "worktree " + filepath.Base(entry.Worktree)
		case entry.Project == "":
			place = "unknown folder"
		case !withProject:
			place = ""
		}
		if entry.removed && place != "" {
			place += " (no longer there)"
		}
		rows[i] = Row{entry, dayName(entry.LastMessage.In(now.Location()), now), place}
	}
	return rows
}

func dayName(t, now time.Time) string {
	switch handoff.Day(now).Sub(handoff.Day(t)) {
	case 0:
		return "Today"
	case 24 * time.Hour:
		return "Yesterday"
	}
	return t.Format("Monday 2006-01-02")
}

// Driver names what ran the session, unless a person did.
func (e Entry) Driver() string {
	switch {
	case e.Teammate:
		return "teammate"
	case e.Scripted:
		return "scripted"
	}
	return ""
}
