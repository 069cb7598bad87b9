package main

import (
	"cmp"
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"holdfast/core/project"
	"holdfast/core/session"
	"holdfast/core/text"
)

// read loads a session for a command that only reads. If several are live, it takes the latest and says so.
func (a app) read(cmd *cobra.Command, name string) (*session.Session, error) {
	path, err := a.find(name)
	if deleted, ok := errors.AsType[session.Deleted](err); ok {
		warn(cmd, deleted.Error())
		return a.marksOnly(deleted.ID)
	}
	if live, ok := errors.AsType[session.ManyLive](err); ok {
		warn(cmd, text.Count(len(live), "session")+" are live here; this is the latest, "+session.ShortID(live[0].ID))
	} else if err != nil {
		return nil, err
	}
	return a.load(path)
}

// edit loads a session for a command that writes. It never guesses between live sessions.
func (a app) edit(name string) (*session.Session, error) {
	path, err := a.find(name)
	if err == nil {
		return a.load(path)
	}
	if deleted, ok := errors.AsType[session.Deleted](err); ok {
		return a.marksOnly(deleted.ID)
	}
	if id := a.env.SessionID; id != "" && cmp.Or(name, id) == id { // The transcript is not written yet.
		return a.marksOnly(id)
	}
	return nil, err
}

// projectFor is the project that a command writes to for a session. That is the worktree that the user is in,
// unless they named a session of another project that still exists.
func (a app) projectFor(s *session.Session) (*project.Project, error) {
	here, err := a.project()
	place := project.PlaceOf(a.env, project.SessionDir(a.env, s.Path, s.Conversation.LaunchDir, s.Conversation.LastDir))
	if place.Removed || here.HoldsInAnyWorktree(place) {
		return here, err
	}
	return s.Project, nil
}

func (a app) find(name string) (string, error) {
	here, _ := a.project() // Only the config of the session's own project counts, and load reports its errors.
	return session.Find(here, name)
}

func (a app) marksOnly(id string) (*session.Session, error) {
	s := session.Unwritten(a.env, id)
	return s, s.LoadErr
}

func (a app) load(path string) (*session.Session, error) {
	s, err := session.Follow(a.env, path).Load()
	if err != nil {
		return nil, err
	}
	return s, s.LoadErr
}

func first(args []string) string {
	if len(args) == 0 {
		return ""
	}
	return args[0]
}

// completeSession offers the project's session ids, with their titles.
func (a app) completeSession(_ *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
	here, _ := a.project()
	entries := session.List(here, false)
	var ids []cobra.Completion
	for _, entry := range entries {
		if len(args) == 0 && strings.HasPrefix(entry.ID, typed) {
			ids = append(ids, cobra.CompletionWithDesc(entry.ID, entry.Title))
		}
	}
	return ids, cobra.ShellCompDirectiveKeepOrder
}

// withSessionFlag adds --session.
func (a app) withSessionFlag(cmd *cobra.Command, name *string) *cobra.Command {
	cmd.Flags().StringVar(name, "session", "", "the session: an id, the start of one, or a transcript's path")
	complete := func(cmd *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
		return a.completeSession(cmd, nil, typed)
	}
	_ = cmd.RegisterFlagCompletionFunc("session", complete)
	return cmd
}
