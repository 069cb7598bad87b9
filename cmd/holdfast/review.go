package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"holdfast/core/claude"
	"holdfast/core/conversation"
	"holdfast/core/project"
	"holdfast/core/session"
	"holdfast/tui"
)

// compactTextVariable holds the text given to /compact. As an argument, other users could read it.
const compactTextVariable = "HOLDFAST_COMPACT_TEXT"

// errCancelled makes the program exit as it would on Ctrl-C, which tells the mod not to compact.
var errCancelled = errors.New("cancelled")

func (a app) review() *cobra.Command {
	var prepare bool
	cmd := &cobra.Command{
		Use:   "review [SESSION]",
		Short: "Show the page that /compact opens (Claude Code runs this)",
		Long:  "Show the page that /compact opens. It compacts nothing itself, and exits with 130 if you cancel.",
		Args:  cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			here, _ := a.project() // The page shows what is wrong with a config.
			path, err := session.Find(here, first(args))
			if err != nil {
				return err
			}
			if prepare {
				return a.prepareReview(cmd, path)
			}
			if err := needTerminal(); err != nil {
				return err
			}
			options := tui.Options{Project: here, Path: path, CompactText: new(os.Getenv(compactTextVariable))}
			cancelled, err := tui.RunBeforeCompact(cmd.Context(), options)
			if cancelled {
				return errCancelled
			}
			return err
		},
	}
	cmd.Flags().BoolVar(&prepare, "prepare", false,
		`read the live messages on standard input, and print "open" if the page is wanted`)
	return cmd
}

// prepareReview runs before the mod takes the terminal, so that nothing flickers where the review is switched off.
func (a app) prepareReview(cmd *cobra.Command, path string) error {
	var held []conversation.Held
	if err := json.NewDecoder(cmd.InOrStdin()).Decode(&held); err != nil {
		return fmt.Errorf("standard input is not a list of messages: %w", err)
	}
	// A project that is switched off does not have its transcript read.
	meta, _ := claude.Peek(path)
	own, _ := project.OpenNear(a.env, project.SessionDir(a.env, path, meta.LaunchDir, meta.LastDir))
	if !own.Config.Enabled {
		return nil
	}
	follower := session.Follow(a.env, path)
	follower.Once = true
	s, err := follower.Load()
	if err != nil {
		return err
	}
	if s.Project.Config.Enabled && s.Project.Config.Review {
		fmt.Fprintln(cmd.OutOrStdout(), "open")
	}
	return s.NoteRewind(held)
}
