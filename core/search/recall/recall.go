// Package recall answers the model's questions about what was said earlier in a project. Start with Run.
//
// Claude Code runs "holdfast recall" without asking the user, so every answer is limited in the same ways:
// it comes only from this project's sessions, it is masked and disarmed like a brief, it is marked as a record,
// and it is never longer than MaxLength. Nothing in a Request can lift one of these limits.
//
// words.go answers a question, lines.go prints lines, and outline.go lists a session's requests.
// quote.go prints a message for all three. conversation.go reads the messages that words.go quotes.
package recall

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"holdfast/core/claude"
	"holdfast/core/conversation/redact"
	"holdfast/core/project"
	"holdfast/core/session"
	"holdfast/core/sys/hint"
	"holdfast/core/sys/safefile"
)

// MaxLength is the most characters that an answer has, with its final newline, as Claude Code counts them.
const MaxLength = 10_000

// A Request is the command line of "holdfast recall".
type Request struct {
	Text    string // It holds words, or lines such as "L12-40". It is "" for the outline.
	Session string // It is the start of a session's id, or "" for the current session.
}

// A scope is the sessions that one request may read.
type scope struct {
	project  *project.Project
	sessions []session.Entry
	own      string         // This is the id of the session that asks, if Claude Code has told us.
	target   *session.Entry // It is one of sessions, or is empty if the session that asks has no transcript yet.
	named    bool           // The request named the target.
}

// Run returns the answer to a request, without a final newline.
func Run(ctx context.Context, env claude.Env, request Request) (string, error) {
	s, err := openScope(env, request.Session)
	if err != nil {
		return "", err
	}
	ranges, err := parseRanges(request.Text)
	switch {
	case err != nil:
		return "", err
	case len(ranges) == 0 && strings.TrimSpace(request.Text) != "":
		return s.words(ctx, request.Text)
	case s.target.Path == "":
		return "", hint.Errorf("give words to look for in other sessions", "this session has no transcript yet")
	}
	t, err := s.target.Read()
	if err != nil {
		return "", err
	}
	if len(ranges) == 0 {
		return s.outline(t), nil
	}
	return s.lines(t, ranges)
}

func openScope(env claude.Env, name string) (*scope, error) {
	p, err := ownProject(env)
	if err != nil {
		return nil, err
	}
	s := &scope{project: p, own: env.SessionID, named: name != ""}
	if s.sessions, err = session.ListUntitled(p); err != nil {
		return nil, err
	}
	if len(s.sessions) == 0 {
		return nil, errors.New("this project has no sessions yet")
	}
	switch {
	case s.named:
		s.target, err = s.byID(name)
	case s.own != "":
		own, _ := s.byID(s.own)
		s.target = cmp.Or(own, new(session.Entry))
	default:
		s.target = s.defaultSession()
	}
	return s, err
}

// ownProject is the project of the session that asks. The working directory is not enough: the model can change it.
// A broken config is no reason to refuse, because recall uses none of it.
func ownProject(env claude.Env) (*project.Project, error) {
	here, _ := project.Open(env, env.WorkDir)
	if env.SessionID == "" {
		return here, nil
	}
	path := env.Transcript(env.SessionID)
	summary, _ := claude.Peek(path)
	if summary.LaunchDir == "" { // The transcript is not written yet.
		return here, nil
	}
	dir := project.SessionDir(env, path, summary.LaunchDir, summary.LastDir)
	if here.HoldsInAnyWorktree(project.PlaceOf(env, dir)) {
		return here, nil
	}
	// A variable alone must not open another project, so the session must be running or the folder within its project.
	own, _ := project.Open(env, dir)
	if safefile.Exists(dir) && (env.Live()[env.SessionID] != "" || safefile.Under(own.Root, here.Root)) {
		return own, nil
	}
	return nil, hint.Errorf("change back to the session's own folder", "this folder is not in the session's project")
}

// byID never takes a path, and says the same of another project's session as of one that does not exist.
func (s *scope) byID(start string) (*session.Entry, error) {
	var found []*session.Entry
	for i, entry := range s.sessions {
		if strings.HasPrefix(strings.ToLower(entry.ID), strings.ToLower(start)) {
			found = append(found, &s.sessions[i])
		}
	}
	const maxShown = 80
	switch len(found) {
	case 0:
		const fix = "give a session's id as recall prints it, such as 7c9a51f0"
		return nil, hint.Errorf(fix, "this project has no session %q", redact.Excerpt(start, maxShown))
	case 1:
		return found[0], nil
	}
	return nil, hint.Errorf("give more of the id", "%d sessions start with %q", len(found), start)
}

// defaultSession is the one that other commands take when none is named. Every answer names the session that it used.
func (s *scope) defaultSession() *session.Entry {
	path, _ := session.Find(s.project, "")
	place := slices.IndexFunc(s.sessions, func(e session.Entry) bool { return e.Path == path })
	return &s.sessions[max(place, 0)]
}

// name says which session a text is from.
func (s *scope) name(entry *session.Entry) string {
	if entry.ID == s.own {
		return "This session"
	}
	const titleLength = 70
	return "Session " + session.ShortID(entry.ID) + " “" + redact.Excerpt(entry.Title, titleLength) + "”"
}

// command is the command that recalls lines of a session.
func (s *scope) command(entry *session.Entry, lines string) string {
	if entry.ID == s.own {
		return "`holdfast recall " + lines + "`"
	}
	return "`holdfast recall --session " + session.ShortID(entry.ID) + " " + lines + "`"
}
