package main

import (
	"fmt"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"holdfast/core/setup"
	"holdfast/core/setup/doctor"
	"holdfast/core/text"
)

func (a app) doctor() *cobra.Command {
	return withJSON(&cobra.Command{
		Use:   "doctor",
		Short: "Check the setup, and say how to fix it",
		Long: "Check the binary, Claude Code's settings and version, the config, the lessons and the hooks' " +
			"last runs, and try the hooks on a sample session. The exit code is 1 if there is a fault.",
		RunE: func(cmd *cobra.Command, _ []string) error {
			project, configErr := a.project()
			subject := doctor.Subject{Project: project, ConfigErr: configErr, Binary: setup.FindBinary()}
			report := doctor.Examine(cmd.Context(), subject)
			err := show(cmd, report, formatReport(report))
			if err == nil && report.Faulty() {
				return errReported
			}
			return err
		},
	})
}

func formatReport(report doctor.Report) string {
	var out strings.Builder
	table := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	for _, finding := range report.Findings {
		fmt.Fprintf(table, "%s\t%s\t%s\n", finding.Level, finding.Check, text.OneLine(finding.Message))
		if finding.Fix != "" {
			fmt.Fprintf(table, "\t\tfix: %s\n", finding.Fix)
		}
	}
	fmt.Fprintln(table)
	for _, run := range report.Runs {
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\t%s\t%d ms\n",
			run.Time.Local().Format(time.DateTime), run.Event, run.Source, run.Part, run.Session,
			text.Count(run.Units, "character"), run.Millis)
	}
	_ = table.Flush() // Writing to memory cannot fail.
	return out.String()
}
