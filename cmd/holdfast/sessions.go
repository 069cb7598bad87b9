package main

import (
	"fmt"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"
	"github.com/spf13/cobra"

	"holdfast/core/project"
	"holdfast/core/session"
	"holdfast/core/text"
	"holdfast/tui/widget"
)

func (a app) sessions() *cobra.Command {
	var all bool
	var filter session.Filter
	cmd := withJSON(&cobra.Command{
		Use:   "sessions",
		Short: "List this project's sessions, the newest first",
		Long: "List this project's sessions by day. The one with the latest message is first.\n" +
			"An unfinished session is marked with ! and the reason.",
		Example: "holdfast sessions --unfinished --since 7d\nholdfast sessions --file release.sh",
		RunE: a.inProject(func(cmd *cobra.Command, _ []string, project *project.Project) error {
			listed := session.List(project, all)
			entries, err := filter.Apply(project, listed)
			if err != nil {
				warn(cmd, "not read: "+err.Error())
			}
			switch {
			case len(entries) > 0, wantsJSON(cmd):
			case len(listed) > 0:
				warn(cmd, "no match among "+text.Count(len(listed), "session"))
			case !session.HasSessions(project):
				warn(cmd, "Claude Code has no sessions in "+a.env.ConfigDir)
			case all:
				warn(cmd, "the sessions in "+a.env.ConfigDir+" are empty, or belong to projects that are switched off")
			default:
				warn(cmd, "no session in "+project.Root+"; --all lists those of every project")
			}
			return show(cmd, entries, sessionTable(session.Rows(entries, all, time.Now())))
		}),
	})
	flags := cmd.Flags()
	flags.BoolVar(&all, "all", false, "list the sessions of every project")
	flags.BoolVar(&filter.Unfinished, "unfinished", false, "only sessions that are unfinished")
	flags.StringVar(&filter.Branch, "branch", "", "only sessions whose branch has this `NAME`, or part of it")
	flags.StringVar(&filter.File, "file", "", "only sessions that changed the file or folder with this `NAME` or path")
	sinceFlag(cmd, &filter.Since, "sessions used")
	return cmd
}

func sessionTable(rows []session.Row) string {
	const titleWidth = 48
	width := 0
	for _, row := range rows {
		width = min(titleWidth, max(width, ansi.StringWidth(row.Title)))
	}
	var out strings.Builder
	for i, row := range rows {
		if i == 0 || rows[i-1].Day != row.Day {
			out.WriteString("\n" + row.Day + "\n")
		}
		mark, clock, compactions := " ", row.LastMessage.Format("15:04"), ""
		unfinished := strings.Join(row.Status.Unfinished(), ", ")
		if unfinished != "" {
			mark = "!"
		}
		if row.Live {
			clock = "live "
		}
		if row.Status.Compactions > 0 {
			compactions = text.Count(row.Status.Compactions, "compaction")
		}
		details := widget.Dotted(unfinished, row.Place, row.Branch, row.Driver(), compactions)
		line := fmt.Sprintf("%s %s  %s  %s  %s", mark, session.ShortID(row.ID), clock, widget.Fit(row.Title, width), details)
		out.WriteString(strings.TrimRight(line, " ") + "\n")
	}
	return strings.TrimPrefix(out.String(), "\n")
}
