package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"holdfast/core/hook"
	"holdfast/core/project"
	"holdfast/core/text"
)

func (a app) lessonsMatch() *cobra.Command {
	return withJSON(&cobra.Command{
		Use:   "match TEXT",
		Short: "Print the reminder that a prompt, path, command or error would bring",
		Long: "Print the reminder that a prompt, path, command or error would bring at the start of a session.\n" +
			"Put a command in quotes, or after --. With - as the text, it is read from standard input.",
		Example: "  holdfast lessons match db/schema.sql\n" +
			"  holdfast lessons match 'git push --force'\n" +
			"  make test 2>&1 | holdfast lessons match -",
		Args: cobra.MinimumNArgs(1),
		RunE: a.inProject(func(cmd *cobra.Command, args []string, project *project.Project) error {
			typed, err := textToMatch(cmd, args)
			if err != nil {
				return err
			}
			read, _, err := readLessons(cmd, project)
			if err != nil {
				return err
			}
			preview := hook.Remind(project, read, typed)
			if preview.Note != "" && !wantsJSON(cmd) {
				warn(cmd, preview.Note)
			}
			return showExactly(cmd, preview, preview.Text)
		}),
	})
}

// textToMatch is like typedText, but takes what the hook takes: a long log, also with bytes that are not text.
func textToMatch(cmd *cobra.Command, words []string) (string, error) {
	typed := strings.Join(words, " ")
	if typed != "-" {
		return typed, nil
	}
	input, err := readAtMost(cmd, 64)
	if err != nil {
		return "", err
	}
	if err := text.RefuseUTF16(input); err != nil {
		return "", fmt.Errorf("standard input is %w", err)
	}
	return strings.TrimPrefix(strings.ToValidUTF8(string(input), "\uFFFD"), text.BOM), nil
}
