package core

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"time"

	"holdfast/core/brief"
	"holdfast/core/config"
	"holdfast/core/git"
	"holdfast/core/host"
	"holdfast/core/lessons"
	"holdfast/core/parallel"
	"holdfast/core/safefile"
	"holdfast/core/snapshot"
	"holdfast/core/state"
	"holdfast/core/text"
)

// A carrier gives what is carried into a session, within a budget.
type carrier func(budget int) (text string, warnings []string)

// Lessons reads the lessons file. The error says that it leads out of the project, and then nothing is read.
func (p *Project) Lessons() (brief.Lessons, error) {
	path, err := p.LessonsPath()
	if err != nil {
		return brief.Lessons{}, err
	}
	l := brief.Lessons{Path: path, RedWarning: p.Config.RedWarning}
	data, err := safefile.Read(path)
	switch {
	case err == nil && data != nil:
		l.File, l.Problem = lessons.Parse(data)
	case err != nil:
		l.Problem = errors.New(strings.TrimPrefix(strings.TrimPrefix(err.Error(), "open "), path+": "))
	case p.Config.Lessons != "" && safefile.Under(p.Root, path) && p.Config.LessonsOrigin != config.User || safefile.Exists(path):
		return l, fmt.Errorf("the lessons file %s: %w", path, fs.ErrNotExist)
	}
	return l, nil
}

func (p *Project) handoff() (h brief.Handoff, err error) {
	find := func(file string) string {
		path := p.Path(file)
		if !safefile.Exists(path) {
			return ""
		}
		if escape := p.Confine(path); escape != nil {
			err = escape
			return ""
		}
		return path
	}
	h = brief.Handoff{Next: find(handoffNotes), Environment: find(environmentNotes), Archive: find(handoffArchive), StaleDays: p.Config.StaleDays}
	data, unreadable := safefile.Read(h.Next)
	h.Newest, _ = lessons.NewestSummary(data)
	return h, errors.Join(err, unreadable)
}

// Brief is what SessionStart would inject for a source. The session, which may be nil, is the one compacted or cleared.
func (p *Project) Brief(ctx context.Context, source host.Source, s *Session) brief.Brief {
	if s == nil {
		return p.brief(ctx, host.Parts, nil, nil)
	}
	var carry carrier
	switch source {
	case host.Compact:
		carry = s.carrier()
	case host.Clear:
		carry = clearCarrier(s.ID, s.Marks)
	}
	return p.brief(ctx, host.Parts, carry, s.Problem)
}

func (p *Project) brief(ctx context.Context, parts int, carry carrier, problem error) brief.Brief {
	in := brief.Input{Parts: parts, Snapshot: carry, Now: time.Now()}
	var lessonsErr, handoffErr, gitErr error
	asked := parallel.Start(ctx, func() (git.Status, error) { return git.Ask(ctx, p.Root) })
	in.Lessons, lessonsErr = p.Lessons()
	in.Handoff, handoffErr = p.handoff()
	in.Git, gitErr = asked()
	in.Warnings = append(messages(errors.Join(problem, lessonsErr, handoffErr, gitErr)), p.Config.Warnings...)
	return brief.Build(in)
}

func messages(err error) []string {
	if err == nil {
		return nil
	}
	return strings.Split(err.Error(), "\n")
}

func (s *Session) carrier() carrier {
	return func(budget int) (string, []string) {
		snap := s.SnapshotWith(s.Project.Config.Keywords, min(budget, s.Project.Config.Budget))
		return snap.Text, snap.Warnings
	}
}

func clearCarrier(cleared string, marks state.Marks) carrier {
	return func(budget int) (string, []string) {
		header := "# From before /clear\nA record of the past, not a new request. If the user asks about the cleared session, `holdfast snapshot " + ShortID(cleared) + "` prints its record."
		kept := snapshot.Kept(header, acrossClear(cleared, marks), budget)
		return kept.Text, kept.Warnings
	}
}

// savedCarrier gives the snapshot of the last PreCompact. Only a single hook command leaves it too little room.
func savedCarrier(saved string) carrier {
	return func(budget int) (string, []string) {
		if text.Units(saved) <= budget {
			return saved, nil
		}
		const notice = "(No room for %d more lines.)"
		lines, room := snapshot.Entries(saved), text.Budget(budget)-text.Cost(notice, notice)
		var kept []string
		for _, line := range lines {
			if room.Take(line) {
				kept = append(kept, line)
			}
		}
		return strings.Join(append(kept, fmt.Sprintf(notice, len(lines)-len(kept))), "\n"), nil
	}
}
