package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/aymanbagabas/go-udiff"
	"github.com/spf13/cobra"

	"holdfast/core/conversation/redact"
	"holdfast/core/setup"
)

func (a app) install() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "install",
		Short: "Connect holdfast to Claude Code",
		Long: "Add holdfast's hooks and skills to Claude Code, or bring them up to date. " +
			"One permission is added too, " + setup.RecallRule + ", so that Claude can look up this project's " +
			"earlier conversations without asking you. All other settings stay as they are.",
		Example: "holdfast install\nholdfast install --scope project --dry-run",
	}
	return a.withScope(cmd, func(site setup.Site, dryRun bool) error {
		result, err := site.Install(setup.FindBinary(), dryRun)
		if err := errors.Join(err, printResult(cmd, result, dryRun)); err != nil {
			return err
		}
		switch {
		case len(result.Changes) == 0:
			return say(cmd, "Already installed in the %s scope.", site.Scope)
		case dryRun:
			return nil
		}
		return say(cmd, "Installed in the %s scope.\n"+
			"The settings now allow %s, so Claude can look up earlier conversations without asking.\n"+
			"Start a new Claude Code session. `holdfast doctor` checks the setup.", site.Scope, setup.RecallRule)
	})
}

// withScope gives install and uninstall their flags, and runs them on the scope that was chosen.
func (a app) withScope(cmd *cobra.Command, run func(site setup.Site, dryRun bool) error) *cobra.Command {
	const scopeHelp = "user (all your projects), project (shared with the team) or local (only you, only here)"
	scope := cmd.Flags().String("scope", string(setup.User), scopeHelp)
	dryRun := cmd.Flags().Bool("dry-run", false, "print a diff and write nothing")
	scopes := []string{string(setup.User), string(setup.Project), string(setup.Local)}
	_ = cmd.RegisterFlagCompletionFunc("scope", cobra.FixedCompletions(scopes, cobra.ShellCompDirectiveNoFileComp))
	cmd.Args = cobra.NoArgs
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
	for _, change := range result.Changes {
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
		default:
			fmt.Fprintln(&out, "changed", change.Path)
		}
	}
	warn(cmd, result.Warnings...)
	return say(cmd, "%s", out.String())
}
