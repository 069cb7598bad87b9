package main

import (
	"fmt"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"holdfast/core/session"
	"holdfast/core/text"
)

func (a app) sessions() *cobra.Command {
	var all bool
	cmd := withJSON(&cobra.Command{
		Use:   "sessions",
		Short: "List this project's sessions, the newest first",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			project, err := a.project()
			if err != nil {
				return err
			}
			entries, err := session.List(project, all)
			if err != nil {
				return err
			}
			return show(cmd, entries, func() string {
				if len(entries) == 0 && !all {
					warn(cmd, "no session in "+project.Root+"; --all lists every project's")
				}
				var out strings.Builder
				for _, entry := range entries {
					age, place := humanize.Time(entry.Modified), entry.Branch
					if entry.Live {
						age = "live"
					}
					if all {
						place = strings.TrimSpace(entry.Dir + " " + place)
					}
					fmt.Fprintf(&out, "%s  %-14s %7s  %s", session.ShortID(entry.ID), age, humanize.Bytes(uint64(entry.Size)), text.Clip(entry.Title, 60))
					if place != "" {
						out.WriteString("  (" + place + ")")
					}
					out.WriteString("\n")
				}
				return out.String()
			})
		},
	})
	cmd.Flags().BoolVar(&all, "all", false, "of every project")
	return cmd
}
