package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"holdfast/core/project/config"
	"holdfast/core/session"
	"holdfast/core/snapshot"
	"holdfast/core/sys/hint"
)

func (a app) snapshot() *cobra.Command {
	var at string
	var budget int
	var leftOut bool
	cmd := withJSON(&cobra.Command{
		Use:   "snapshot [SESSION]",
		Short: "Print what would be carried across a compaction",
		Args:  cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			s, err := a.read(cmd, first(args))
			if err == nil && at != "" {
				s, err = sessionAt(s, at)
			}
			if err != nil {
				return err
			}
			if !cmd.Flags().Changed("budget") {
				budget = s.Project.Config.Budget
			} else if budget < config.MinBudget {
				return fmt.Errorf("--budget is %d, and must be at least %d", budget, config.MinBudget)
			} else if budget > config.MaxBudget {
				warn(cmd, fmt.Sprintf("--budget is %d, but a hook can carry at most %d", budget, config.MaxBudget))
			}
			snap := s.SnapshotWith(s.Project.Config.Keywords, budget)
			warn(cmd, append(snap.Warnings, s.Project.Config.Warnings...)...)
			if leftOut {
				items := snap.LeftOutItems()
				return show(cmd, items, withReasons(items))
			}
			return showExactly(cmd, snap, snap.Text)
		},
	})
	cmd.Flags().StringVar(&at, "at", "", "as the session stood at this line, such as L120")
	cmd.Flags().IntVar(&budget, "budget", 0, "the most characters to carry, in place of the configured budget")
	cmd.Flags().BoolVar(&leftOut, "left-out", false, "list what is not carried and why, the nearest misses first")
	return cmd
}

func sessionAt(s *session.Session, at string) (*session.Session, error) {
	line, last, err := parseLines(at)
	switch {
	case err != nil:
		return nil, err
	case line != last:
		return nil, hint.Errorf("name one line, as L12", "%q is a range", at)
	case line > s.Conversation.Lines:
		return nil, fmt.Errorf("--at is L%d, and the transcript ends at L%d", line, s.Conversation.Lines)
	}
	return s.At(line), nil
}

func withReasons(items []snapshot.Item) string {
	if len(items) == 0 {
		return "Nothing is left out."
	}
	var out strings.Builder
	for _, item := range items {
		fmt.Fprintf(&out, "%s\n  Why: %s.\n", item, item.Reason)
	}
	return out.String()
}
