package main

import (
	"errors"
	"os"
	"strings"

	"github.com/charmbracelet/x/term"
	"github.com/spf13/cobra"

	"holdfast/core/session"
	"holdfast/core/sys/hint"
	"holdfast/tui"
)

func (a app) runUI(cmd *cobra.Command, args []string) error {
	project, _ := a.project() // The UI itself shows what is wrong with a config.
	options := tui.Options{Project: project}
	if len(args) > 0 {
		path, err := session.Find(project, args[0])
		if err != nil {
			return explainUnknownSession(cmd, args[0], err)
		}
		options.Path = path
	}
	if err := needTerminal(); err != nil {
		return err
	}
	wantsDemo, err := tui.Run(cmd.Context(), options)
	if wantsDemo && err == nil {
		return runDemo(cmd.Context(), false)
	}
	return err
}

// explainUnknownSession adds a hint to the error for an argument that may also be a mistyped command.
func explainUnknownSession(cmd *cobra.Command, name string, err error) error {
	if _, deleted := errors.AsType[session.Deleted](err); deleted {
		return hint.Errorf("holdfast snapshot "+name+" prints them", "%w", err)
	}
	cmd.SuggestionsMinimumDistance = 2
	if similar := cmd.SuggestionsFor(name); similar != nil {
		return hint.Errorf("did you mean "+strings.Join(similar, " or ")+"?",
			"%q is neither a command nor a session", name)
	}
	return err
}

func needTerminal() error {
	if term.IsTerminal(os.Stdout.Fd()) {
		return nil
	}
	return hint.Errorf("holdfast snapshot and holdfast brief print the same as text", "the UI needs a terminal")
}
