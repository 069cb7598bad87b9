package main

import (
	"bufio"
	"os"
	"strings"

	"github.com/charmbracelet/x/term"
	"github.com/spf13/cobra"

	"holdfast/core/project"
)

func (a app) initProject() *cobra.Command {
	var rules bool
	cmd := &cobra.Command{
		Use:   "init",
		Short: "Create the docs/session files",
		Long: "Create next-session.md, lessons.md, environment.md and archive/ in docs/session.\n" +
			"Existing files are left as they are, and a project that has lessons elsewhere gets no lessons.md.\n\n" +
			"init can also add rules to CLAUDE.md that tell Claude how to read these files, for teammates who\n" +
			"do not use holdfast. In a terminal it asks first. In a script, pass --rules.",
		RunE: a.inProject(func(cmd *cobra.Command, _ []string, project *project.Project) error {
			undecided := !cmd.Flags().Changed("rules") && !project.HasReadingRules()
			if undecided && onTerminal() {
				rules = confirm(cmd, project.ReadingRules()+"\nAdd these reading rules to CLAUDE.md?")
				undecided = false
			}
			changes, initErr := project.Init(rules)
			var receipt []string
			for _, change := range changes {
				if change.Before == nil {
					receipt = append(receipt, "created "+a.near(change.Path))
				} else {
					receipt = append(receipt, "added the reading rules to "+a.near(change.Path))
				}
			}
			if initErr == nil && len(changes) == 0 {
				receipt = append(receipt, "nothing to create: the files are there")
			}
			if initErr == nil && undecided {
				receipt = append(receipt,
					"holdfast init --rules adds reading rules to CLAUDE.md, for teammates without holdfast")
			}
			if err := say(cmd, "%s", strings.Join(receipt, "\n")); err != nil {
				return err
			}
			return initErr
		}),
	}
	cmd.Flags().BoolVar(&rules, "rules", false,
		"add the reading rules to CLAUDE.md without asking; --rules=false leaves them out")
	return cmd
}

// onTerminal reports whether someone is there to answer.
func onTerminal() bool { return term.IsTerminal(os.Stdin.Fd()) && term.IsTerminal(os.Stdout.Fd()) }

// confirm asks a question whose default answer is no. It also accepts the full-width y of a Japanese keyboard.
func confirm(cmd *cobra.Command, question string) bool {
	if say(cmd, "%s [y/N]", question) != nil {
		return false
	}
	answer, _ := bufio.NewReader(cmd.InOrStdin()).ReadString('\n')
	answer = strings.ToLower(strings.TrimSpace(answer))
	return strings.HasPrefix(answer, "y") || strings.HasPrefix(answer, "ｙ")
}
