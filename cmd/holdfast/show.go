package main

import (
	"fmt"
	"math"
	"strings"

	"github.com/spf13/cobra"

	"holdfast/core/session"
	"holdfast/core/text"
)

func (a app) show() *cobra.Command {
	var raw bool
	cmd := withJSON(&cobra.Command{
		Use:               "show [SESSION] [L12[-40]]",
		Short:             "Print lines of a session as Markdown",
		Long:              "Print lines of a session as Markdown. Lines that you name come whole, with their tools' input and output; without any, each tool call takes one line.",
		Args:              cobra.MaximumNArgs(2),
		ValidArgsFunction: a.completeSession,
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if len(args) == 1 && strings.HasPrefix(args[0], "L") && !strings.ContainsAny(args[0], `/\.`) {
				args = []string{"", args[0]}
			}
			from, to, named := 1, math.MaxInt, len(args) == 2
			if named {
				if from, to, err = parseLines(args[1]); err != nil {
					return err
				}
			}
			s, err := a.read(cmd, first(args))
			if s == nil { // a broken config has no bearing on what was said
				return err
			}
			lines, err := s.Show(from, to, named, raw)
			if err != nil {
				return err
			}
			if damaged := s.Transcript.Damaged; damaged > 0 {
				warn(cmd, s.Path+": "+text.Count(damaged, "line")+" could not be read in full")
			}
			return show(cmd, lines, func() string { return markdown(lines, named) })
		},
	})
	cmd.Flags().BoolVar(&raw, "raw", false, "leave secrets unmasked")
	return cmd
}

func markdown(lines []session.Line, details bool) string {
	var out strings.Builder
	for i, l := range lines {
		if l.From == "tool" && !details {
			fmt.Fprintf(&out, "- L%d %s: %s\n", l.Line, l.About, l.Text)
			continue
		}
		if i > 0 {
			out.WriteString("\n")
		}
		fmt.Fprintf(&out, "## L%d %s\n", l.Line, strings.TrimSuffix(l.From+", "+l.About, ", "))
		if l.From == "tool" {
			out.WriteString(fenced(l.Text) + fenced(l.Output))
		} else {
			out.WriteString(l.Text + "\n")
		}
	}
	return out.String()
}

// fenced uses a fence that the text cannot close.
func fenced(s string) string {
	if s == "" {
		return ""
	}
	fence := "```"
	for strings.Contains(s, fence) {
		fence += fence
	}
	return fence + "\n" + strings.TrimRight(s, "\n") + "\n" + fence + "\n"
}
