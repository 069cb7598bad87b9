package main

import (
	"strings"
	"time"

	"github.com/spf13/cobra"

	"holdfast/core/project"
	"holdfast/core/session"
	"holdfast/core/stats"
)

func (a app) stats() *cobra.Command {
	var all bool
	var since time.Time
	cmd := withJSON(&cobra.Command{
		Use:   "stats",
		Short: "Show what holdfast has done in this project, and what it cost",
		Long: "Count compactions, reminders and recalls, what holdfast carried that was not found in the summaries,\n" +
			"and the tokens that it added. It reads the transcripts, so it also works on sessions from before the install.",
		Example: "holdfast stats --since 7d",
		RunE: a.inProject(func(cmd *cobra.Command, _ []string, project *project.Project) error {
			totals, err := stats.Of(project, all, since)
			if err != nil {
				warn(cmd, "not read: "+err.Error())
			}
			var sections []string
			for _, section := range totals.Sections() {
				sections = append(sections, section.Title+"\n  "+strings.Join(section.Lines, "\n  "))
			}
			if totals.Sessions == 0 && !all && session.HasSessions(project) {
				sections = append(sections, "--all counts the sessions of every project.")
			}
			return show(cmd, totals, strings.Join(sections, "\n\n"))
		}),
	})
	cmd.Flags().BoolVar(&all, "all", false, "count the sessions of every project")
	sinceFlag(cmd, &since, "what happened")
	return cmd
}
