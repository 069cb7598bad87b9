// Package stats adds up what holdfast has done and what that cost. It reads only the transcripts, and keeps no log.
//
// Start with Of for the totals, and with RemindersOf for how often each lesson came.
package stats

import (
	"errors"
	"slices"
	"time"

	"holdfast/core/lessons"
	"holdfast/core/lessons/remind"
	"holdfast/core/project"
	"holdfast/core/session"
	"holdfast/core/text"
)

// Counts are the main figures, of one day or of all.
type Counts struct {
	Compactions int `json:"compactions"`
	Reminders   int `json:"reminders"`
	Recalls     int `json:"recalls"`
	Tokens      int `json:"tokens"`
}

// Totals are what happened in some sessions.
type Totals struct {
	Counts
	Sessions int               `json:"sessions"`
	Since    time.Time         `json:"since,omitzero"`
	With     Loss              `json:"with_snapshot"`
	Without  Loss              `json:"without_snapshot"` // such as before the install
	Cost     Cost              `json:"tokens_by_kind"`
	Days     map[string]Counts `json:"days"` // by local date; a day on which nothing happened is left out

	all bool
}

// Cost divides the tokens by what they were spent on.
type Cost struct {
	Snapshots int `json:"snapshots"`
	Briefs    int `json:"briefs"` // the rest of what a session or a subagent starts with
	Reminders int `json:"reminders"`
	Recalls   int `json:"recalls"`
}

// Of adds up the project's sessions, or those of all projects, since a time that may be zero.
// The error names each session that cannot be read, and comes with the totals of the others.
func Of(p *project.Project, all bool, since time.Time) (Totals, error) {
	entries, records, readErr := history(p, all, since)
	audited, auditErr := audits(p, entries, records, since)
	t := Totals{Since: since, Days: map[string]Counts{}, all: all}
	isRecent := func(r record) bool { return !r.Time.Before(since) }
	for i, entry := range entries {
		if !entry.LastMessage.Before(since) || slices.ContainsFunc(records[i], isRecent) {
			t.Sessions++
		}
	}
	for _, r := range distinct(records) {
		if !isRecent(r) {
			continue
		}
		t.add(r)
		t.Cost.add(r)
		if !r.Time.IsZero() {
			date := r.Time.Local().Format(time.DateOnly)
			day := t.Days[date]
			day.add(r)
			t.Days[date] = day
		}
		if a, found := audited[r.ID]; found {
			loss := &t.Without
			if a.HadSnapshot {
				loss = &t.With
			}
			loss.Compactions++
			loss.Own.add(a.Own)
			loss.Other.add(a.Other)
		}
	}
	return t, errors.Join(readErr, auditErr)
}

func (c *Counts) add(r record) {
	c.Tokens += r.Tokens
	switch r.Kind {
	case compaction:
		c.Compactions++
	case reminder:
		c.Reminders++
	case recall:
		c.Recalls++
	}
}

func (c *Cost) add(r record) {
	switch r.Kind {
	case snapshotPart:
		c.Snapshots += r.Tokens
	case briefPart:
		c.Briefs += r.Tokens
	case reminder:
		c.Reminders += r.Tokens
	case recall:
		c.Recalls += r.Tokens
	}
}

// Reminders are those that a project's sessions were given.
type Reminders []givenReminder

type givenReminder struct {
	time   time.Time
	quoted remind.Context
}

// RemindersOf audits nothing, so it is quicker than Of. Its error is of the same kind.
func RemindersOf(p *project.Project) (given Reminders, err error) {
	entries, listErr := session.ListUntitled(p, false)
	records, err := session.Digests(p, entries, "reminders", readReminders)
	for _, r := range distinct(records) {
		given = append(given, givenReminder{r.Time, remind.NewContext(r.Quoted)})
	}
	return given, errors.Join(listErr, err)
}

// A Use is how often a lesson came as a reminder.
type Use struct {
	Reminded     int       `json:"reminded"`
	LastReminded time.Time `json:"last_reminded,omitzero"`
}

// Of counts the reminders that gave a lesson in its present words.
func (given Reminders) Of(lesson lessons.Lesson) (use Use) {
	if len(given) == 0 {
		return use
	}
	isIn := remind.Finder(lesson)
	for _, r := range given {
		if !isIn(r.quoted) {
			continue
		}
		use.Reminded++
		if r.time.After(use.LastReminded) {
			use.LastReminded = r.time
		}
	}
	return use
}

func (u Use) String() string {
	return "reminded " + text.Count(u.Reminded, "time") + ", last on " + u.LastReminded.Local().Format(time.DateOnly)
}
