package main

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/aymanbagabas/go-udiff"
	"github.com/spf13/cobra"

	"holdfast/core/editor"
	"holdfast/core/hint"
	"holdfast/core/project"
	"holdfast/core/safefile"
	"holdfast/core/text"
)

func (a app) handoff() *cobra.Command {
	var fromStdin, edit, dryRun bool
	cmd := &cobra.Command{
		Use:   "handoff [SESSION]",
		Short: "Add today's summary to next-session.md",
		Long: "Draft a summary of the session, with secrets masked, and add it to docs/session/next-session.md under today's date.\n" +
			"Summaries before the newest three move to the archive.\n\n" +
			"On a terminal the draft opens in $VISUAL or $EDITOR first. Empty it to save nothing.",
		Example:           "holdfast handoff\nholdfast handoff --stdin < summary.md",
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: a.completeSession,
		RunE: func(cmd *cobra.Command, args []string) error {
			project, body, err := a.draftHandoff(cmd, args, fromStdin)
			if err != nil {
				return err
			}
			if !cmd.Flags().Changed("edit") {
				edit = onTerminal() && !fromStdin
			}
			switch {
			case dryRun:
				return a.planHandoff(cmd, project, body)
			case edit:
				return editThen(body, func(edited string) error { return a.saveHandoff(cmd, project, edited) })
			}
			return a.saveHandoff(cmd, project, body)
		},
	}
	cmd.Flags().BoolVar(&fromStdin, "stdin", false, "take the summary from stdin, not from a session")
	cmd.Flags().BoolVar(&edit, "edit", false, "open the draft in your editor, as on a terminal; --edit=false saves it as it is")
	cmd.Flags().BoolVar(&dryRun, "dry-run", false, "print a diff and write nothing")
	cmd.MarkFlagsMutuallyExclusive("stdin", "edit")
	return cmd
}

// draftHandoff returns the summary, and the project that it is about.
func (a app) draftHandoff(cmd *cobra.Command, args []string, fromStdin bool) (*project.Project, string, error) {
	if !fromStdin {
		session, err := a.edit(first(args))
		if err != nil {
			return nil, "", err
		}
		return session.Project, session.HandoffDraft(), nil
	}
	project, err := a.project()
	if err != nil {
		return nil, "", err
	}
	body, err := typedText(cmd, []string{"-"})
	return project, body, err
}

func (a app) planHandoff(cmd *cobra.Command, project *project.Project, body string) error {
	change, archived, err := project.PlanHandoff(body, time.Now())
	if err != nil {
		return err
	}
	diff := udiff.Unified(a.near(change.Path), a.near(change.Path), string(change.Before), string(change.After))
	if archived > 0 {
		diff += fmt.Sprintf("%d of the older summaries would move to the archive", archived)
	}
	return say(cmd, "%s", diff)
}

func (a app) saveHandoff(cmd *cobra.Command, project *project.Project, body string) error {
	changes, err := project.SaveHandoff(body, time.Now())
	if err != nil {
		return err
	}
	receipt := "added today's summary to " + a.near(changes[len(changes)-1].Path)
	if len(changes) > 1 {
		receipt += "\nmoved older summaries to " + a.near(changes[0].Path)
	}
	return say(cmd, "%s", receipt)
}

// editThen lets the user edit a draft and gives it to save. Their text stays on disk unless that succeeds.
func editThen(draft string, save func(edited string) error) error {
	file, err := os.CreateTemp("", "holdfast-handoff-*.md")
	if err != nil {
		return err
	}
	_, err = file.WriteString(strings.TrimSuffix(draft, "\n") + "\n")
	if err = errors.Join(err, file.Close()); err != nil {
		return errors.Join(err, os.Remove(file.Name()))
	}
	kept := "the text is kept; save it with holdfast handoff --stdin < " + file.Name()
	editor := editor.Command(file.Name(), 1)
	editor.Stdin, editor.Stdout, editor.Stderr = os.Stdin, os.Stdout, os.Stderr
	if err := editor.Run(); err != nil {
		return hint.Errorf(kept, "the editor ($VISUAL, else $EDITOR) failed: %w", err)
	}
	edited, err := safefile.Read(file.Name())
	if err == nil && strings.TrimSpace(text.Clean(string(edited))) == "" {
		return errors.Join(errors.New("the summary is empty, so nothing was saved"), os.RemoveAll(file.Name()))
	}
	if err == nil {
		err = save(string(edited))
	}
	if err != nil {
		return hint.Errorf(kept, "%w", err)
	}
	return os.Remove(file.Name())
}
