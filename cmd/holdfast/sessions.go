package main

import (
	"fmt"
	"strings"

	"github.com/charmbracelet/x/ansi"
	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"holdfast/core/project"
	"holdfast/core/session"
	"holdfast/tui/widget"
)

func (a app) sessions() *cobra.Command {
	var all bool
	cmd := withJSON(&cobra.Command{
		Use:   "sessions",
		Short: "List this project's sessions, the newest first",
		Long: "List this project's sessions, grouped by worktree. The one with the latest message is first.\n" +
			"A row shows the session's branch, and its failing checks, open tasks and compactions.",
		Args: cobra.NoArgs,
		RunE: a.inProject(func(cmd *cobra.Command, _ []string, project *project.Project) error {
			entries, err := session.List(project, all)
			if err != nil {
				return err
			}
			return show(cmd, entries, func() string {
				switch {
				case len(entries) > 0:
				case all || !session.HasSessions(project):
					warn(cmd, "Claude Code has no sessions in "+a.env.ConfigDir)
				default:
					warn(cmd, "no session in "+project.Root+"; --all lists those of every project")
				}
				return sessionTable(session.Groups(entries, all, a.env.Home))
			})
		}),
	})
	cmd.Flags().BoolVar(&all, "all", false, "list the sessions of every project, grouped by project")
	return cmd
}

func sessionTable(groups []session.Group) string {
	const titleWidth = 48
	var out strings.Builder
	for i, group := range groups {
		if i > 0 {
			out.WriteString("\n")
		}
		out.WriteString(group.Title + "\n")
		width := 0
		for _, entry := range group.Entries {
			width = min(titleWidth, max(width, ansi.StringWidth(entry.Title)))
		}
		for _, entry := range group.Entries {
			age := humanize.Time(entry.LastMessage)
			if entry.Live {
				age = "live"
			}
			details := widget.Dotted(entry.Branch, entry.Status.String())
			if entry.Scripted {
				details = widget.Dotted(details, "scripted")
			}
			title := widget.Fit(entry.Title, width)
			row := fmt.Sprintf("  %s  %-14s  %s  %s", session.ShortID(entry.ID), age, title, details)
			out.WriteString(strings.TrimRight(row, " ") + "\n")
		}
	}
	return out.String()
}
