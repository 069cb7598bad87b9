package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"
	"github.com/spf13/cobra"

	"holdfast/core/conversation/redact"
	"holdfast/core/setup"
	"holdfast/core/sys/hint"
	"holdfast/core/sys/safefile"
	"holdfast/core/text"
)

func (a app) install() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "install",
		Short: "Connect holdfast to Claude Code",
		Long: "Add holdfast's hooks and skills to Claude Code, or bring them up to date. " +
			"The permission " + setup.RecallRule(setup.Bash) + " is added too, and the same for PowerShell, so that " +
			"Claude can look up this project's earlier conversations without asking you. " +
			"All other settings stay as they are.",
		Example: "holdfast install\nholdfast install --keep-history 365\nholdfast install --scope project --dry-run",
	}
	days := cmd.Flags().Int("keep-history", 0, "make Claude Code keep sessions for this many `days`, in all projects")
	return a.withScope(cmd, func(site setup.Site, dryRun bool) error {
		if cmd.Flags().Changed("keep-history") && (*days < 1 || *days > setup.MaxHistoryDays) {
			return hint.Errorf("365 keeps a year", "--keep-history takes 1 to %d days", setup.MaxHistoryDays)
		}
		result, err := site.Install(setup.FindBinary(), dryRun)
		if err := errors.Join(err, printResult(cmd, result, dryRun)); err != nil {
			return err
		}
		if err := sayInstalled(cmd, site, result, dryRun); err != nil {
			return err
		}
		if err := a.keepHistory(cmd, site, *days, dryRun); err != nil {
			return err
		}
		if problem, fix := site.Inspect().Ignored(); problem != "" {
			warn(cmd, problem+"; "+fix)
		}
		if dryRun {
			return nil
		}
		return say(cmd, "\n`holdfast doctor` checks the setup.\n"+
			"Next, start Claude Code in a project and type /find-lessons to get your first lessons.\n"+
			"In a long session, type /compact to see what holdfast carries across it.")
	})
}

func sayInstalled(cmd *cobra.Command, site setup.Site, result setup.Result, dryRun bool) error {
	recall := "The settings now allow " + setup.RecallRule(setup.Bash) +
		", so Claude can look up earlier conversations without asking."
	if result.Restriction.Restricts() {
		recall = "Your rule stays: " + text.OneLine(result.Restriction.Effect()) + "."
	}
	switch {
	case len(result.Changes) == 0:
		return say(cmd, "Already installed in the %s scope.", site.Scope)
	case dryRun:
		return nil
	}
	return say(cmd, "Installed in the %s scope.\n%s", site.Scope, recall)
}

// keepHistory sets how many days Claude Code keeps sessions. With 0 it only tells of the default, and offers a year.
func (a app) keepHistory(cmd *cobra.Command, site setup.Site, days int, dryRun bool) error {
	const year = 365
	if days == 0 {
		if setup.HistoryChosen(setup.Survey(a.env, site.Root)) {
			return nil
		}
		const notice = "\nClaude Code deletes a session %d days after its last use, " +
			"and search and /find-lessons lose it too."
		if err := say(cmd, notice, setup.DefaultHistoryDays); err != nil {
			return err
		}
		if dryRun || !onTerminal() || !confirm(cmd, "Keep sessions for a year?") {
			return say(cmd, "To keep sessions for a year, run `%s --keep-history %d`.", site.InstallCommand(), year)
		}
		days = year
	}
	result, err := site.KeepHistory(days, dryRun)
	if err := errors.Join(err, printResult(cmd, result, dryRun)); err != nil || dryRun {
		return err
	}
	return say(cmd, "Claude Code now keeps sessions for %s.", text.Count(days, "day"))
}

// withScope gives install and uninstall their flags, and runs them on the scope that was chosen.
func (a app) withScope(cmd *cobra.Command, run func(site setup.Site, dryRun bool) error) *cobra.Command {
	const scopeHelp = "user (all your projects), project (shared with the team) or local (only you, only here)"
	scope := cmd.Flags().String("scope", string(setup.User), scopeHelp)
	dryRun := cmd.Flags().Bool("dry-run", false, "print a diff and write nothing")
	scopes := []string{string(setup.User), string(setup.Project), string(setup.Local)}
	_ = cmd.RegisterFlagCompletionFunc("scope", cobra.FixedCompletions(scopes, cobra.ShellCompDirectiveNoFileComp))
	cmd.RunE = func(*cobra.Command, []string) error {
		// Only the project's root is needed, and a broken config must not stop an uninstall.
		project, _ := a.project()
		site, err := setup.Locate(a.env, project.Root, setup.Scope(*scope))
		if err != nil {
			return err
		}
		return run(site, *dryRun)
	}
	return cmd
}

func printResult(cmd *cobra.Command, result setup.Result, dryRun bool) error {
	var out strings.Builder
	for i, change := range result.Changes {
		sameFile := func(other safefile.Change) bool { return other.Path == change.Path }
		switch {
		case dryRun:
			before := string(setup.AsUTF8(change.Before))
			after := string(setup.AsUTF8(change.After))
			// The lines around a change in the settings can hold an API key.
			out.WriteString(redact.Mask(udiff.Unified(change.Path, change.Path, before, after)))
		case change.Before == nil:
			fmt.Fprintln(&out, "created", change.Path)
		case change.After == nil:
			fmt.Fprintln(&out, "removed", change.Path)
		case !slices.ContainsFunc(result.Changes[:i], sameFile): // git's exclude file is edited in steps
			fmt.Fprintln(&out, "changed", change.Path)
		}
	}
	warn(cmd, result.Warnings...)
	return sayExactly(cmd, out.String())
}
