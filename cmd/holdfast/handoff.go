package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/aymanbagabas/go-udiff"
	"github.com/spf13/cobra"

	"holdfast/core/conversation"
	"holdfast/core/conversation/redact"
	"holdfast/core/project"
	"holdfast/core/search/recall"
	"holdfast/core/session"
	"holdfast/core/sys/editor"
	"holdfast/core/sys/hint"
	"holdfast/core/sys/safefile"
	"holdfast/core/text"
)

func (a app) handoff() *cobra.Command {
	var fromStdin, edit, dryRun, printOnly bool
	cmd := &cobra.Command{
		Use:   "handoff [SESSION]",
		Short: "Add today's summary to next-session.md",
		Long: "Draft a summary of the latest day's sessions, or of one session, and add it to\n" +
			"docs/session/next-session.md under today's date. Secrets are masked.\n" +
			"Summaries before the newest three move to the archive.\n" +
			"Running it again on the same day updates that summary and keeps your edits.\n\n" +
			"In a terminal, the draft first opens in $VISUAL or $EDITOR. Delete all its text to save nothing.",
		Example: "holdfast handoff\nholdfast handoff --stdin < summary.md",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			var p *project.Project
			var summary project.Summary
			var err error
			if fromStdin {
				p, summary, err = a.readHandoff(cmd, first(args))
			} else {
				p, summary, err = a.draftHandoff(cmd.Context(), first(args))
			}
			if err != nil {
				return err
			}
			if err := a.refuseOtherProject(p); err != nil {
				return err
			}
			if !cmd.Flags().Changed("edit") {
				edit = onTerminal() && !fromStdin
			}
			switch {
			case printOnly:
				return say(cmd, "%s", redact.Safe(summary.Text))
			case dryRun:
				return a.planHandoff(cmd, p, summary)
			case edit:
				return editThen(summary.Text, func(edited string) error {
					summary.Text = edited
					return a.saveHandoff(cmd, p, summary)
				})
			}
			return a.saveHandoff(cmd, p, summary)
		},
	}
	cmd.Flags().BoolVar(&fromStdin, "stdin", false, "read the summary from standard input, not from a session")
	cmd.Flags().BoolVar(&edit, "edit", false, "open the draft in your editor first (the default in a terminal)")
	cmd.Flags().BoolVar(&dryRun, "dry-run", false, "print a diff and write nothing")
	cmd.Flags().BoolVar(&printOnly, "print", false, "print the draft and write nothing")
	cmd.MarkFlagsMutuallyExclusive("stdin", "edit")
	return cmd
}

// refuseOtherProject keeps Claude to its session's project, because /write-handoff runs this command without asking.
func (a app) refuseOtherProject(p *project.Project) error {
	if !a.env.InsideHost {
		return nil
	}
	own, err := recall.OwnProject(a.env)
	if err == nil && !own.HoldsInAnyWorktree(project.PlaceOf(a.env, p.Root)) {
		err = hint.Errorf("the user can run this in a terminal of their own",
			"inside Claude Code, a handoff covers only the session's own project")
	}
	return err
}

// draftHandoff drafts the summary, and returns it with the project to save it in.
func (a app) draftHandoff(ctx context.Context, name string) (*project.Project, project.Summary, error) {
	p, day, err := a.handoffDay(name)
	if err != nil {
		return nil, project.Summary{}, err
	}
	summary := day.Draft(ctx, p, time.Now())
	if summary.Text == "" {
		err = hint.Errorf("name a session, or write the summary yourself with --stdin", "there is nothing to summarize")
	}
	return p, summary, err
}

func (a app) handoffDay(name string) (*project.Project, session.Day, error) {
	if name == "" {
		p, err := a.project()
		if err != nil {
			return nil, session.Day{}, err
		}
		if day, err := session.LastDay(p); err != nil || day.Sessions != nil {
			return p, day, err
		}
	}
	s, err := a.edit(name)
	if err != nil {
		return nil, session.Day{}, err
	}
	p, err := a.projectFor(s)
	return p, session.Only(s), err
}

// readHandoff reads the user's own summary from standard input. It belongs to the session that is named or that runs
// this command. No other is guessed, because the text would replace that session's summary.
func (a app) readHandoff(cmd *cobra.Command, name string) (*project.Project, project.Summary, error) {
	p, err := a.project()
	if err != nil {
		return nil, project.Summary{}, err
	}
	day, err := session.LastDay(p)
	if err != nil {
		return nil, project.Summary{}, err
	}
	id, secrets := a.env.SessionID, day.Secrets
	if name != "" || id != "" {
		s, err := a.edit(name)
		if err != nil && name != "" {
			return nil, project.Summary{}, err
		}
		if s != nil {
			id, secrets = s.ID, conversation.Join(secrets, s.Conversation.Secrets)
		}
	}
	typed, err := readStdin(cmd)
	return p, p.TypedSummary(session.ShortID(id), secrets.Mask(typed).String(), time.Now()), err
}

func (a app) planHandoff(cmd *cobra.Command, p *project.Project, summary project.Summary) error {
	change, archived, err := p.PlanSummary(summary, time.Now())
	if err != nil {
		return err
	}
	name := a.near(change.Path)
	diff := udiff.Unified(name, name, redact.Safe(string(change.Before)), redact.Safe(string(change.After)))
	if archived > 0 {
		diff += fmt.Sprintf("%d of the older summaries would move to the archive", archived)
	}
	return say(cmd, "%s", cmp.Or(diff, name+" already has this summary"))
}

func (a app) saveHandoff(cmd *cobra.Command, p *project.Project, summary project.Summary) error {
	saved, err := p.SaveSummary(summary, time.Now())
	if err != nil {
		return err
	}
	if len(saved.Changes) == 0 {
		return say(cmd, "today's summary is already up to date")
	}
	written := saved.Changes[len(saved.Changes)-1]
	warnIfMasked(cmd, summary.Text, string(written.After))
	receipt := "added today's summary to " + a.near(written.Path)
	if saved.Replaced {
		receipt = "updated today's summary in " + a.near(written.Path)
	}
	if saved.Archived > 0 {
		receipt += "\nmoved older summaries to " + a.near(saved.Changes[0].Path)
	}
	return say(cmd, "%s", receipt)
}

// editThen lets the user edit a draft, and then saves it. Their text stays in a temporary file if saving fails.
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
		return hint.Errorf(kept, "the editor that $VISUAL or $EDITOR names failed: %w", err)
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
