package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"holdfast/core/claude/transcript"
	"holdfast/core/conversation"
	"holdfast/core/session"
	"holdfast/core/snapshot/audit"
	"holdfast/core/sys/parallel"
	"holdfast/core/text"
)

type auditOutput struct {
	Session     string           `json:"session"`
	Compactions []audit.Report   `json:"compactions"` // newest first
	Earlier     int              `json:"earlier"`     // how many older compactions are left out
	Cut         []audit.Delivery `json:"cut_hook_outputs"`
	Caveat      string           `json:"caveat"`
}

func (a app) audit() *cobra.Command {
	var last int
	var withSummaries bool
	cmd := withJSON(&cobra.Command{
		Use:   "audit [SESSION]",
		Short: "Compare past compactions' summaries with their snapshots",
		Long: "Compare past compactions' summaries with their snapshots, and list what a summary seems to lack.\n\n" +
			"The newest compaction comes first. Without SESSION, it takes this project's latest session that was compacted.",
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			s, err := a.read(cmd, first(args))
			if err == nil && len(args) == 0 && len(s.Conversation.Compactions()) == 0 {
				if path := session.LastCompacted(s.Project); path != "" {
					s, err = a.load(path)
				}
			}
			if err != nil {
				return err
			}
			out, err := auditOf(s, last)
			if err != nil {
				return err
			}
			return show(cmd, out, out.markdown(withSummaries))
		},
	})
	cmd.Flags().IntVar(&last, "last", audit.Latest, "how many of the latest compactions, or 0 for all")
	cmd.Flags().BoolVar(&withSummaries, "summaries", false, "also print each summary, and what it kept")
	return cmd
}

func auditOf(s *session.Session, last int) (auditOutput, error) {
	compactions := s.Conversation.Compactions()
	slices.Reverse(compactions)
	out := auditOutput{Session: s.ID, Cut: audit.CutOutputs(s.Conversation), Caveat: audit.Caveat}
	if last > 0 {
		out.Earlier = max(0, len(compactions)-last)
	}
	out.Compactions = make([]audit.Report, len(compactions)-out.Earlier)
	err := parallel.Each(len(out.Compactions), func(i int) { out.Compactions[i] = s.Audit(compactions[i]) })
	return out, err
}

func (o auditOutput) markdown(withSummaries bool) string {
	var out strings.Builder
	total := o.Earlier + len(o.Compactions)
	fmt.Fprintf(&out, "# Session %s: %s\n", session.ShortID(o.Session), text.Count(total, "compaction"))
	for _, r := range o.Compactions {
		printReport(&out, r, withSummaries)
	}
	printList(&out, "## Hook output that Claude Code cut", "- ", o.Cut)
	if o.Earlier > 0 {
		fmt.Fprintf(&out, "\nThe first %d are left out; --last 0 shows them.\n", o.Earlier)
	}
	if total > 0 {
		fmt.Fprintf(&out, "\n%s\n", o.Caveat)
	}
	if total > 0 && !withSummaries {
		out.WriteString("--summaries also prints each summary, and what it kept.\n")
	}
	return out.String()
}

func printReport(out *strings.Builder, r audit.Report, withSummary bool) {
	boundary := transcript.Boundary{Trigger: r.Trigger, TokensBefore: r.TokensBefore, TokensAfter: r.TokensAfter}
	fmt.Fprintf(out, "\n## L%d %s\n%s\n", r.Line, conversation.DescribeCompaction(boundary), r.Verdict())
	rescued := slices.DeleteFunc(r.Lost(), func(item audit.Item) bool { return !item.Delivered })
	lost := slices.DeleteFunc(r.Lost(), func(item audit.Item) bool { return item.Delivered })
	printList(out, "### Not found in the summary, and delivered by the snapshot", "", rescued)
	printList(out, "### Not found in the summary; a snapshot would have carried it", "", lost)
	printList(out, "### Delivered by hooks", "- ", r.Deliveries)
	if withSummary {
		found := slices.DeleteFunc(slices.Clone(r.Items), audit.Item.Lost)
		printList(out, "### Found in the summary, whole or in part, or too short to tell", "", found)
		printList(out, "### The summary", "> ", strings.Split(strings.TrimSpace(r.Summary), "\n"))
	}
}

func printList[T any](out *strings.Builder, heading, prefix string, entries []T) {
	if len(entries) > 0 {
		fmt.Fprintf(out, "\n%s\n", heading)
	}
	for _, entry := range entries {
		fmt.Fprintf(out, "%s%v\n", prefix, entry)
	}
}
