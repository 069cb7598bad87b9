package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"holdfast/core/config"
)

func (a app) snapshot() *cobra.Command {
	var at string
	var budget int
	cmd := withJSON(&cobra.Command{
		Use:               "snapshot [SESSION]",
		Short:             "Print what a compaction would carry",
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: a.completeSession,
		RunE: func(cmd *cobra.Command, args []string) error {
			s, err := a.read(cmd, first(args))
			if err != nil {
				return err
			}
			if at != "" {
				line, err := parseLine(at)
				if err != nil {
					return err
				}
				if line > s.Transcript.Lines {
					return fmt.Errorf("--at is L%d, and the transcript ends at L%d", line, s.Transcript.Lines)
				}
				s = s.At(line)
			}
			if !cmd.Flags().Changed("budget") {
				budget = s.Project.Config.Budget
			} else if budget < config.MinBudget {
				return fmt.Errorf("--budget is %d, and must be at least %d", budget, config.MinBudget)
			}
			snap := s.SnapshotWith(s.Project.Config.Keywords, budget)
			warn(cmd, append(snap.Warnings, s.Project.Config.Warnings...)...)
			return show(cmd, snap, func() string { return snap.Text })
		},
	})
	cmd.Flags().StringVar(&at, "at", "", "as the session stood at this line, such as L120")
	cmd.Flags().IntVar(&budget, "budget", 0, "the most it may take, in UTF-16 units, in place of the configured budget")
	return cmd
}
