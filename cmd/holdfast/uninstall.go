package main

import (
	"errors"

	"github.com/spf13/cobra"

	"holdfast/core/setup"
	"holdfast/core/sys/safefile"
)

func (a app) uninstall() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "uninstall",
		Short: "Disconnect holdfast from Claude Code",
		Long:  "Remove the hooks, skills and permission that install added. Lessons, config, pins and notes stay.",
	}
	return a.withScope(cmd, func(site setup.Site, dryRun bool) error {
		result, err := site.Uninstall(dryRun)
		if err := errors.Join(err, printResult(cmd, result, dryRun)); err != nil {
			return err
		}
		report := ""
		if len(result.Changes) == 0 {
			report = "Nothing is installed in the " + string(site.Scope) + " scope.\n"
		}
		if !dryRun && setup.Installed(a.env, site.Root) {
			report += "Another scope or the plugin still runs the hooks; `holdfast doctor` says which.\n"
		}
		if !dryRun && safefile.Exists(a.env.StateDir) {
			report += "Pins, notes and snapshots remain in " + a.env.StateDir + "; you can delete that folder.\n"
		}
		return say(cmd, "%s", report)
	})
}
