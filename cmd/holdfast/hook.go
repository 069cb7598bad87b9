package main

import (
	"fmt"
	"runtime/debug"

	"github.com/spf13/cobra"

	"holdfast/core/hint"
	"holdfast/core/hook"
	"holdfast/core/parallel"
)

func (a app) hook() *cobra.Command {
	var part string
	cmd := &cobra.Command{
		Use:   "hook",
		Short: "Answer the hook payload on standard input (Claude Code runs this)",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			// What no recover can catch, such as running out of memory, then ends in a signal and not in exit code 2.
			debug.SetTraceback("crash")
			const mostParts = 64
			hook := hook.Hook{Env: a.env, Deadline: hook.Deadline}
			if _, err := fmt.Sscanf(part, "%d/%d", &hook.Part, &hook.Parts); err != nil || hook.Part < 1 || hook.Part > hook.Parts || hook.Parts > mostParts {
				return hint.Errorf("write it as K/N, such as 1/4", "--part %q is not a part", part)
			}
			return parallel.Guard(func() error { return hook.Run(cmd.InOrStdin(), cmd.OutOrStdout()) })
		},
	}
	cmd.Flags().StringVar(&part, "part", "1/1", "which part of the brief to print, as K/N")
	return cmd
}
