package main

import (
	"errors"
	"os"
	"strings"

	"github.com/charmbracelet/x/term"
	"github.com/spf13/cobra"

	"holdfast/core/hint"
	"holdfast/core/session"
	"holdfast/tui"
)

func (a app) runUI(cmd *cobra.Command, args []string) error {
	project, _ := a.project() // The UI itself shows what is wrong with a config.
	options := tui.Options{Project: project}
	path, err := session.Find(project, first(args))
	_, manyLive := errors.AsType[session.ManyLive](err)
	_, deleted := errors.AsType[session.Deleted](err)
	switch {
	case err == nil:
		options.Path = path
	case manyLive:
		options.Notice = "Several sessions are live here. Pick one."
	case deleted && len(args) > 0:
		return hint.Errorf("holdfast snapshot "+args[0]+" prints them", "%w", err)
	case len(args) > 0:
		cmd.SuggestionsMinimumDistance = 2
		if similar := cmd.SuggestionsFor(args[0]); similar != nil {
			return hint.Errorf("did you mean "+strings.Join(similar, " or ")+"?",
				"%q is neither a command nor a session", args[0])
		}
		return err
	}
	if err := needTerminal(); err != nil {
		return err
	}
	wantsDemo, err := tui.Run(cmd.Context(), options)
	if wantsDemo && err == nil {
		return runDemo(cmd, nil)
	}
	return err
}

func needTerminal() error {
	if term.IsTerminal(os.Stdout.Fd()) {
		return nil
	}
	return hint.Errorf("holdfast snapshot and holdfast brief print the same as text", "the UI needs a terminal")
}
