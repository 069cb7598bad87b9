package main

import (
	"fmt"
	"math"
	"strings"

	"github.com/spf13/cobra"

	"holdfast/core/conversation"
	"holdfast/core/session"
	"holdfast/core/text"
)

func (a app) show() *cobra.Command {
	var raw bool
	cmd := withJSON(&cobra.Command{
		Use:   "show [SESSION] [L12[-40]]",
		Short: "Print lines of a session as Markdown",
		Long: "Print lines of a session as Markdown. If you name lines, each tool call on them is printed with all of " +
			"its input and output. If you name none, the whole session is printed, with one line for each tool call.",
		Args: cobra.MaximumNArgs(2),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if len(args) == 1 && strings.HasPrefix(args[0], "L") && !strings.ContainsAny(args[0], `/\.`) {
				args = []string{"", args[0]}
			}
			from, to := 1, math.MaxInt
			named := len(args) == 2
			if named {
				from, to, err = parseLines(args[1])
				if err != nil {
					return err
				}
			}
			s, err := a.read(cmd, first(args))
			if s == nil { // An error that comes with a session, such as a broken config, does not affect what was said.
				return err
			}
			viewer := s.Viewer()
			if raw {
				if viewer, err = viewer.Unmasked(); err != nil {
					return err
				}
			}
			lines, err := viewer.Range(from, to, named)
			if err != nil {
				return err
			}
			if damaged := s.Conversation.Damaged; damaged > 0 {
				warn(cmd, s.Path+": "+text.Count(damaged, "line")+" could not be read in full")
			}
			if raw {
				return showExactly(cmd, lines, markdown(lines, named))
			}
			return show(cmd, lines, markdown(lines, named))
		},
	})
	cmd.Flags().BoolVar(&raw, "raw", false, "show secrets instead of masking them")
	return cmd
}

func markdown(lines []session.Line, details bool) string {
	var out strings.Builder
	for i, l := range lines {
		if l.From == conversation.Tool && !details {
			fmt.Fprintf(&out, "- L%d %s: %s\n", l.Line, l.About, l.Text)
			continue
		}
		if i > 0 {
			out.WriteString("\n")
		}
		fmt.Fprintf(&out, "## L%d %s\n", l.Line, strings.TrimSuffix(string(l.From)+", "+l.About, ", "))
		if l.From != conversation.Tool {
			out.WriteString(l.Text + "\n")
			continue
		}
		for _, code := range []string{l.Text, l.Output.String()} {
			if code != "" {
				out.WriteString(text.Fenced(code) + "\n")
			}
		}
	}
	return out.String()
}
