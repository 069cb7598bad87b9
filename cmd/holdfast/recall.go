package main

import (
	"strings"

	"github.com/spf13/cobra"

	"holdfast/core/search/recall"
)

// recall has one flag on purpose. Claude Code runs it without asking the user, so nothing may widen what it prints.
func (a app) recall() *cobra.Command {
	var request recall.Request
	cmd := &cobra.Command{
		Use:   "recall [WORDS | L12-40]",
		Short: "Quote what was said or run earlier in this project; made for Claude to run",
		Long: "Quote what was said or run earlier in this project. It is made for Claude to run after a compaction.\n\n" +
			"With words, it prints the best few exchanges: this session's first, then those of the project's other " +
			"sessions. It also finds commands and their errors. " +
			"With lines, it prints what was said there. With nothing, it lists the session's requests.\n\n" +
			"It reads only this project, masks secrets, and prints at most 10,000 characters.",
		Example: "holdfast recall why not kafka\n" +
			"holdfast recall L12-40\n" +
			"holdfast recall --session 7c9a51f0",
		Args:              cobra.ArbitraryArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, args []string) error {
			request.Text = strings.Join(args, " ")
			answer, err := recall.Run(cmd.Context(), a.env, request)
			if err != nil {
				return err
			}
			return say(cmd, "%s", answer)
		},
	}
	a.withSessionFlag(cmd, &request.Session)
	cmd.Flags().Lookup("session").Usage = "another session of this project: its `ID`, or the start of it"
	return cmd
}
