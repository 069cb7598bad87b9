package session

import (
	"context"
	"errors"
	"slices"
	"time"

	"holdfast/core/conversation"
	"holdfast/core/lessons/handoff"
	"holdfast/core/project"
	"holdfast/core/sys/parallel"
)

// A Day is the sessions that a handoff covers, with the oldest first.
type Day struct {
	Sessions []*Session
	// Secrets also has those of the day's scripted runs and teammates, which are not among Sessions.
	Secrets *conversation.Secrets

	listed map[string]Status // by id; a list knows more than one transcript tells
}

// Only is a Day of one session.
func Only(s *Session) Day { return Day{Sessions: []*Session{s}, Secrets: s.Conversation.Secrets} }

// LastDay loads the worktree's sessions whose last message is from the same day as that of the newest one.
func LastDay(p *project.Project) (Day, error) {
	c := openCatalog(p)
	defer c.save()
	entries, err := c.entries(p.Holds)
	entries = slices.DeleteFunc(entries, func(e Entry) bool { return e.empty })
	if len(entries) == 0 {
		return Day{}, err
	}
	own := usersOwn(slices.Clone(entries))
	// A session that was opened only to write the handoff is no day's work.
	if c.describe(own[:1]); len(own) > 1 && writeHandoff().MatchString(own[0].Title) {
		own = own[1:]
	}
	date := handoff.Day(own[0].LastMessage)
	entries = slices.DeleteFunc(entries, func(e Entry) bool { return !handoff.Day(e.LastMessage).Equal(date) })
	c.describe(entries)

	sessions, errs := make([]*Session, len(entries)), make([]error, len(entries))
	parallel.Must(len(entries), func(i int) {
		if sessions[i], errs[i] = entries[i].load(p.Env); errs[i] == nil {
			errs[i] = sessions[i].LoadErr // Without its marks, a dropped line could be quoted.
		}
	})
	if err := errors.Join(errs...); err != nil {
		return Day{}, err
	}
	day := Day{listed: map[string]Status{}}
	for i, s := range slices.Backward(sessions) {
		day.Secrets = conversation.Join(day.Secrets, s.Conversation.Secrets)
		if slices.ContainsFunc(own, func(e Entry) bool { return e.ID == s.ID }) {
			day.Sessions = append(day.Sessions, s)
			day.listed[s.ID] = entries[i].Status
		}
	}
	return day, nil
}

// Has reports whether a session is among the day's.
func (d Day) Has(id string) bool {
	return slices.ContainsFunc(d.Sessions, func(s *Session) bool { return s.ID == id })
}

// Draft drafts the summary for p's handoff file, which p.SaveSummary saves. Its text is "" if nothing was said.
func (d Day) Draft(ctx context.Context, p *project.Project, now time.Time) project.Summary {
	w := draftWriter{secrets: d.Secrets, root: p.Root, home: p.Env.Home}
	var ids []string
	for _, s := range d.Sessions {
		status, listed := d.listed[s.ID]
		if !listed {
			status = statusOf(s.Path, s.Conversation).ifRunning(s.ID == p.Env.SessionID || s.LiveFile() != "")
		}
		if w.session(s, status) {
			ids = append(ids, ShortID(s.ID))
		}
	}
	if ids == nil {
		return project.Summary{}
	}
	if p.Worktree != "" {
		w.git(p.Pending(ctx))
	}
	return p.DraftSummary(ids, w.String(), now)
}
