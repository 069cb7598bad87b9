package main

import (
	"bufio"
	"os"
	"strings"

	"github.com/charmbracelet/x/term"
	"github.com/spf13/cobra"
)

func (a app) initProject() *cobra.Command {
	var rules bool
	cmd := &cobra.Command{
		Use:   "init",
		Short: "Create the docs/session files",
		Long: "Create next-session.md, lessons.md, environment.md and archive/ in docs/session. Nothing is overwritten.\n\n" +
			"The reading rules for CLAUDE.md give teammates without holdfast the same habits. A terminal is asked; otherwise pass --rules.",
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			project, err := a.project()
			if err != nil {
				return err
			}
			undecided := !cmd.Flags().Changed("rules") && !project.HasReadingRules()
			if undecided && onTerminal() {
				rules, undecided = confirm(cmd, project.ReadingRules()+"\nAdd these reading rules to CLAUDE.md?"), false
			}
			changes, failed := project.Init(rules)
			var receipt []string
			for _, change := range changes {
				if change.Before == nil {
					receipt = append(receipt, "created "+a.near(change.Path))
				} else {
					receipt = append(receipt, "added the reading rules to "+a.near(change.Path))
				}
			}
			if failed == nil && len(changes) == 0 {
				receipt = append(receipt, "nothing to create: the files are there")
			}
			if failed == nil && undecided {
				receipt = append(receipt, "holdfast init --rules adds reading rules to CLAUDE.md, for teammates without holdfast")
			}
			if err := say(cmd, "%s", strings.Join(receipt, "\n")); err != nil {
				return err
			}
			return failed
		},
	}
	cmd.Flags().BoolVar(&rules, "rules", false, "add the reading rules to CLAUDE.md without asking; --rules=false leaves them out")
	return cmd
}

// onTerminal reports whether someone is there to answer.
func onTerminal() bool { return term.IsTerminal(os.Stdin.Fd()) && term.IsTerminal(os.Stdout.Fd()) }

// confirm asks a question whose answer is no unless it is yes, typed with an IME on or off.
func confirm(cmd *cobra.Command, question string) bool {
	if say(cmd, "%s [y/N]", question) != nil {
		return false
	}
	answer, _ := bufio.NewReader(cmd.InOrStdin()).ReadString('\n')
	answer = strings.ToLower(strings.TrimSpace(answer))
	return strings.HasPrefix(answer, "y") || strings.HasPrefix(answer, "ｙ")
}
