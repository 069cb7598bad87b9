package main

import (
	"cmp"
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"holdfast/core/session"
	"holdfast/core/text"
)

// This file is how every command finds its SESSION.

// read loads a session for a command that only looks. Between live sessions it says which it took.
func (a app) read(cmd *cobra.Command, name string) (*session.Session, error) {
	path, err := a.find(name)
	if live, ok := errors.AsType[session.ManyLive](err); ok {
		warn(cmd, text.Count(len(live), "session")+" are live here; this is the latest, "+session.ShortID(live[0].ID))
	} else if err != nil {
		return nil, err
	}
	return a.load(path)
}

// edit loads a session for a command that writes, which never guesses.
func (a app) edit(name string) (*session.Session, error) {
	path, err := a.find(name)
	if id := a.env.SessionID; err != nil && id != "" && cmp.Or(name, id) == id {
		s := session.Unwritten(a.env, id)
		return s, s.LoadErr
	} else if err != nil {
		return nil, err
	}
	return a.load(path)
}

func (a app) find(name string) (string, error) {
	project, _ := a.project() // the session's own project is the one whose config counts
	return session.Find(project, name)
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
func (a app) completeSession(_ *cobra.Command, args []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
	project, _ := a.project()
	entries, _ := session.List(project, false)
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
	_ = cmd.RegisterFlagCompletionFunc("session", func(cmd *cobra.Command, _ []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
		return a.completeSession(cmd, nil, typed)
	})
	return cmd
}
