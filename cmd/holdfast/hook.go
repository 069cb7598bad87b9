package main

import (
	"fmt"
	"runtime/debug"

	"github.com/spf13/cobra"

	"holdfast/core/hook"
	"holdfast/core/sys/hint"
	"holdfast/core/sys/parallel"
)

func (a app) hook() *cobra.Command {
	var partFlag string
	var index bool
	cmd := &cobra.Command{
		Use:   "hook",
		Short: "Answer the hook payload on standard input (Claude Code runs this)",
		RunE: func(cmd *cobra.Command, _ []string) error {
			// Go exits with 2 on a fatal error, such as running out of memory, and that would block a compaction.
			// With this setting, a signal ends the process instead.
			debug.SetTraceback("crash")
			part, parts, err := parsePart(partFlag)
			if err != nil {
				return err
			}
			run := hook.Hook{Env: a.env, Part: part, Parts: parts, Timeouts: hook.DefaultTimeouts()}
			if index {
				return parallel.Guard(func() error { return run.Index(cmd.Context(), cmd.InOrStdin()) })
			}
			return parallel.Guard(func() error { return run.Run(cmd.InOrStdin(), cmd.OutOrStdout()) })
		},
	}
	cmd.Flags().StringVar(&partFlag, "part", "1/1", "which part of the brief to print, as K/N")
	cmd.Flags().BoolVar(&index, "index", false, "update the search cache, and print nothing")
	return cmd
}

func parsePart(flag string) (part, parts int, err error) {
	const maxParts = 64
	_, err = fmt.Sscanf(flag, "%d/%d", &part, &parts)
	if err != nil || part < 1 || part > parts || parts > maxParts {
		return 0, 0, hint.Errorf("write it as K/N, such as 1/4", "--part %q is not a part", flag)
	}
	return part, parts, nil
}
