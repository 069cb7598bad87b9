package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/aymanbagabas/go-udiff"
	"github.com/spf13/cobra"

	"holdfast/core/redact"
	"holdfast/core/setup"
)

func (a app) install() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "install",
		Short:   "Add the hooks and the compact-prep skill to Claude Code",
		Long:    "Add the hooks and the compact-prep skill to Claude Code, or bring them up to date. All other settings stay as they are.",
		Example: "holdfast install\nholdfast install --scope project --dry-run",
	}
	return a.withScope(cmd, func(site setup.Site, dryRun bool) error {
		result, err := site.Install(setup.FindBinary(), dryRun)
		if err = errors.Join(err, printResult(cmd, result, dryRun)); err != nil {
			return err
		}
		switch {
		case len(result.Changes) == 0:
			return say(cmd, "Already installed in the %s scope.", site.Scope)
		case dryRun:
			return nil
		}
		return say(cmd, "Installed in the %s scope. Start a new Claude Code session; `holdfast doctor` checks the setup.", site.Scope)
	})
}

// withScope gives install and uninstall their flags, and runs them on the scope that was chosen.
func (a app) withScope(cmd *cobra.Command, run func(site setup.Site, dryRun bool) error) *cobra.Command {
	scope := cmd.Flags().String("scope", string(setup.User), "whose settings: user, project (shared with the team) or local")
	dryRun := cmd.Flags().Bool("dry-run", false, "print a diff and write nothing")
	scopes := []string{string(setup.User), string(setup.Project), string(setup.Local)}
	_ = cmd.RegisterFlagCompletionFunc("scope", cobra.FixedCompletions(scopes, cobra.ShellCompDirectiveNoFileComp))
	cmd.Args = cobra.NoArgs
	cmd.RunE = func(*cobra.Command, []string) error {
		project, _ := a.project() // only its root is needed, and a broken config must not stand in uninstall's way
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
		case dryRun: // the lines around a change in the settings can hold a key
			out.WriteString(redact.Mask(udiff.Unified(change.Path, change.Path, string(change.Before), string(change.After))))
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
