package recall

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"holdfast/core/claude"
	"holdfast/core/project"
	"holdfast/core/session"
	"holdfast/core/sys/hint"
	"holdfast/core/sys/safefile"
	"holdfast/core/text"
)

// A scope is the sessions that one request may read.
type scope struct {
	project    *project.Project
	sessions   []session.Entry
	unreadable error         // names the project's transcripts that are not among sessions
	own        string        // the id of the session that asks, if it is known
	target     session.Entry // one of sessions; empty if the session that asks has no transcript yet
	named      bool          // the request named the target
}

func openScope(env claude.Env, name string) (*scope, error) {
	p, err := OwnProject(env)
	if err != nil {
		return nil, err
	}
	s := &scope{project: p, own: env.SessionID, named: name != ""}
	s.sessions, s.unreadable = session.ListUntitled(p, false)
	switch {
	case len(s.sessions) == 0:
		return nil, cmp.Or(s.unreadable, errors.New("this project has no sessions yet"))
	case s.named:
		if s.target, err = s.byID(name); err != nil {
			return nil, errors.Join(err, s.unreadable)
		}
	case s.own != "":
		s.target, _ = s.byID(s.own)
	default:
		s.target = s.defaultSession()
	}
	return s, nil
}

// OwnProject is the project of the session that asks. The working directory is not enough: the model can change it.
// A broken config is no reason to refuse.
func OwnProject(env claude.Env) (*project.Project, error) {
	here, _ := project.Open(env, env.WorkDir)
	if env.SessionID == "" {
		return here, nil
	}
	path := env.Transcript(env.SessionID)
	summary, _ := claude.Peek(path)
	dir, started := env.Started(env.SessionID)
	if summary.LaunchDir != "" {
		dir = here.AfterMove(here.FormerRoots(), project.SessionDir(env, path, summary.LaunchDir, summary.LastDir))
	} else if dir == "" && path != "" {
		dir = claude.FiledAncestor(path, env.WorkDir)
	} else if dir == "" { // Claude Code has written nothing of the session yet.
		return here, nil
	}
	place := project.PlaceOf(env, dir)
	own, _ := project.OpenNear(env, dir)
	// A removed folder has a project only through its repository.
	isKnown := !place.Removed || own.Worktree != "" && own.HoldsInAnyWorktree(place)
	// A variable alone must not open another project. Older versions of Claude Code keep no note of a session's start.
	isAboveOrBelow := safefile.Under(here.Root, place.Dir) || safefile.Under(own.Root, here.Root)
	hasBeenHere := project.ExistingFolder(summary.LastDir) == project.ExistingFolder(env.WorkDir)
	if isKnown && (started || isAboveOrBelow || hasBeenHere || here.HoldsInAnyWorktree(place)) {
		return own, nil
	}
	return nil, hint.Errorf("change back to the session's own folder", "this folder is not in the session's project")
}

// byID never takes a path, and says the same of another project's session as of one that does not exist.
func (s *scope) byID(start string) (session.Entry, error) {
	found := slices.DeleteFunc(slices.Clone(s.sessions), func(e session.Entry) bool {
		return !strings.HasPrefix(strings.ToLower(e.ID), strings.ToLower(start))
	})
	const maxShown = 80
	switch len(found) {
	case 0:
		const fix = "give a session's id as recall prints it, such as 7c9a51f0"
		return session.Entry{}, hint.Errorf(fix, "this project has no session %q", text.Excerpt(start, maxShown))
	case 1:
		return found[0], nil
	}
	return session.Entry{}, hint.Errorf("give more of the id", "%d sessions start with %q", len(found), start)
}

// defaultSession is the one that other commands take when none is named. Every answer names the session that it used.
func (s *scope) defaultSession() session.Entry {
	path, _ := session.Find(s.project, "")
	place := slices.IndexFunc(s.sessions, func(e session.Entry) bool { return e.Path == path })
	return s.sessions[max(place, 0)]
}
