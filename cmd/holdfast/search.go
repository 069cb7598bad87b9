package main

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"charm.land/lipgloss/v2"
	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"holdfast/core/session"
	"holdfast/core/text"
)

func (a app) search() *cobra.Command {
	var query session.Search
	cmd := withJSON(&cobra.Command{
		Use:   "search TEXT",
		Short: "Find literal text in this project's sessions, ignoring case",
		Args:  cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			project, err := a.project()
			if err != nil {
				return err
			}
			if query.Text = strings.Join(args, " "); query.Limit <= 0 {
				query.Limit = math.MaxInt32
			}
			asJSON, _ := cmd.Flags().GetBool("json")
			all := []session.Match{}
			more, err := session.RunSearch(cmd.Context(), project, query, func(matches []session.Match) {
				if all = append(all, matches...); !asJSON {
					printMatches(cmd, matches)
				}
			})
			if more {
				warn(cmd, fmt.Sprintf("these are the newest %d matches; --limit 0 prints all", query.Limit))
			} else if len(all) == 0 && err == nil {
				warn(cmd, "no match; --tools also looks in tool calls, and --all in every project")
			}
			return cmp.Or(show(cmd, all, func() string { return "" }), err)
		},
	})
	cmd.Flags().BoolVar(&query.All, "all", false, "in every project")
	cmd.Flags().BoolVar(&query.Tools, "tools", false, "in tool calls and their output too")
	cmd.Flags().IntVar(&query.Limit, "limit", 200, "the most matches to print, or 0 for all")
	return cmd
}

// printMatches prints one session's. Lip Gloss leaves the styles out where the output is no terminal.
func printMatches(cmd *cobra.Command, matches []session.Match) {
	entry, bold := matches[0].Session, lipgloss.NewStyle().Bold(true)
	id := session.ShortID(entry.ID)
	lines := []string{bold.Render(id+"  "+text.Clip(entry.Title, 60)) + "  " + humanize.Time(entry.Modified)}
	for _, m := range matches {
		lines = append(lines, fmt.Sprintf("  L%-5d %-6s %s%s%s", m.Line, m.From, m.Excerpt[:m.Start], bold.Reverse(true).Render(m.Excerpt[m.Start:m.End]), m.Excerpt[m.End:]))
	}
	_, _ = lipgloss.Fprintln(cmd.OutOrStdout(), strings.Join(lines, "\n"))
}
