package main

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"charm.land/lipgloss/v2"
	"github.com/spf13/cobra"

	"holdfast/core/conversation"
	"holdfast/core/conversation/redact"
	"holdfast/core/project"
	"holdfast/core/search"
	"holdfast/core/session"
	"holdfast/core/sys/hint"
	"holdfast/core/text"
)

// The defaults of --limit. A ranked search has its best matches at the top, so it needs fewer.
const (
	rankedLimit = 20
	exactLimit  = 200
)

func (a app) search() *cobra.Command {
	var query search.Options
	cmd := withJSON(&cobra.Command{
		Use:   "search WORDS",
		Short: "Find what was said in this project's sessions, best match first",
		Long: "Find what was said in this project's sessions, best match first.\n\n" +
			"The words can be in any order or form, and can have a typo. A whole question also works, " +
			"and so does a session's id or branch. Weak matches come last, and are labelled.",
		Example: "holdfast search why did we drop the billing tables\n" +
			"holdfast search --from user --since 7d migration\n" +
			"holdfast search --exact --tools ENOSPC",
		Args: cobra.ArbitraryArgs,
		RunE: a.inProject(func(cmd *cobra.Command, args []string, project *project.Project) error {
			query.Text = strings.Join(args, " ")
			if query.Exact && !cmd.Flags().Changed("limit") {
				query.Limit = exactLimit
			}
			return runSearch(cmd, project, query)
		}),
	})
	speakers := []string{string(conversation.User), string(conversation.Claude)}
	flags := cmd.Flags()
	flags.BoolVar(&query.All, "all", false, "look in every project")
	flags.BoolVar(&query.Tools, "tools", false, "also look in tool calls, their output and subagents' transcripts")
	flags.BoolVar(&query.Exact, "exact", false, "find exactly this text, ignoring case, newest first")
	sinceFlag(cmd, &query.Since, "messages")
	flags.Func("from", "only messages from this `SPEAKER`: user or claude", func(arg string) error {
		query.From = conversation.Speaker(strings.ToLower(arg))
		if arg != "" && !slices.Contains(speakers, string(query.From)) {
			return hint.Errorf("write --from user or --from claude", "--from %q is not a speaker", arg)
		}
		return nil
	})
	flags.IntVar(&query.Limit, "limit", rankedLimit, "the most matches to print, or 0 for all; 200 with --exact")
	_ = cmd.RegisterFlagCompletionFunc("from", cobra.FixedCompletions(speakers, cobra.ShellCompDirectiveNoFileComp))
	return cmd
}

func runSearch(cmd *cobra.Command, project *project.Project, query search.Options) error {
	matches, more, err := search.Find(cmd.Context(), project, query)
	if len(matches) == 0 && err != nil {
		return err
	}
	showErr := showMatches(cmd, matches)
	switch {
	case more:
		warn(cmd, fmt.Sprintf("there are more matches than the limit of %d; --limit 0 prints all", query.Limit))
	case len(matches) == 0:
		warn(cmd, noMatch("no match", query))
	case matches[0].Weak:
		warn(cmd, noMatch("no good match", query))
	}
	if err != nil {
		warn(cmd, "not searched: "+err.Error())
	}
	return showErr
}

// noMatch names only the ways to look further that this search has not used.
func noMatch(outcome string, query search.Options) string {
	advice := []string{outcome}
	if query.Exact {
		advice = append(advice, "without --exact, other forms of the words match too")
	}
	if !query.Since.IsZero() {
		advice = append(advice, "without --since, older messages match too")
	}
	if query.From != "" {
		advice = append(advice, "without --from, any speaker matches")
	}
	if !query.Tools && query.From != conversation.User {
		advice = append(advice, "--tools also looks in tool calls")
	}
	if !query.All {
		advice = append(advice, "--all looks in every project")
	}
	return strings.Join(advice, "; ")
}

// showMatches puts a heading over each run of matches from one session and day.
func showMatches(cmd *cobra.Command, matches []search.Hit) error {
	if wantsJSON(cmd) {
		return show(cmd, matches, "")
	}
	const titleLength = 60
	bold := lipgloss.NewStyle().Bold(true)
	faint := lipgloss.NewStyle().Faint(true)
	var out strings.Builder
	var previous string
	for i, m := range matches {
		if m.Weak && (i == 0 || !matches[i-1].Weak) {
			if i > 0 {
				out.WriteString("\n")
			}
			out.WriteString(faint.Render("Weak matches, with only a small part of the words:") + "\n")
			previous = ""
		}
		name := session.ShortID(m.Session.ID) + "  " + text.Clip(m.Session.Title, titleLength)
		heading := bold.Render(name) + "  " + m.Time.Local().Format(time.DateOnly)
		if heading != previous {
			out.WriteString(heading + "\n")
		}
		previous = heading
		fmt.Fprintf(&out, "  L%-5d %-6s ", m.Line, m.From)
		if m.About != "" {
			out.WriteString(faint.Render("("+m.About+")") + " ")
		}
		printed := 0
		for _, span := range m.Highlights {
			out.WriteString(m.Excerpt[printed:span.Start] + bold.Reverse(true).Render(m.Excerpt[span.Start:span.End]))
			printed = span.End
		}
		out.WriteString(m.Excerpt[printed:] + "\n")
	}
	// Where the output is not a terminal, Lip Gloss leaves the styles out. Until then, a style can split a tag.
	_, err := fmt.Fprint(cmd.OutOrStdout(), redact.Defang(lipgloss.Sprint(out.String())))
	return err
}
