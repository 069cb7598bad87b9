package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"holdfast/core/audit"
	"holdfast/core/parallel"
	"holdfast/core/session"
	"holdfast/core/text"
	"holdfast/core/transcript"
)

type auditOutput struct {
	Session     string           `json:"session"`
	Compactions []audit.Report   `json:"compactions"`
	Earlier     int              `json:"earlier"` // compactions left out
	Cut         []audit.Delivery `json:"cut_hook_outputs"`
	Caveat      string           `json:"caveat"`
}

func (a app) audit() *cobra.Command {
	var last int
	cmd := withJSON(&cobra.Command{
		Use:               "audit [SESSION]",
		Short:             "Show what past compactions lost, and what the hooks delivered",
		Long:              "Show what past compactions lost, and what the hooks delivered. With no SESSION it is this project's latest session that was compacted.",
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: a.completeSession,
		RunE: func(cmd *cobra.Command, args []string) error {
			s, err := a.read(cmd, first(args))
			if err == nil && len(args) == 0 && len(audit.Compactions(s.Transcript)) == 0 {
				if path := session.LastCompacted(s.Project); path != "" {
					s, err = a.load(path)
				}
			}
			if err != nil {
				return err
			}
			compactions := audit.Compactions(s.Transcript)
			out := auditOutput{Session: s.ID, Cut: audit.CutOutputs(s.Transcript), Caveat: audit.Caveat}
			if last > 0 {
				out.Earlier = max(0, len(compactions)-last)
			}
			out.Compactions = make([]audit.Report, len(compactions)-out.Earlier)
			if err := parallel.Each(len(out.Compactions), func(i int) { out.Compactions[i] = s.Audit(compactions[out.Earlier+i]) }); err != nil {
				return err
			}
			return show(cmd, out, out.String)
		},
	})
	cmd.Flags().IntVar(&last, "last", 20, "how many of the latest compactions, or 0 for all")
	return cmd
}

// String ends on the latest compaction's verdict, which is what stays on the screen.
func (o auditOutput) String() string {
	var out strings.Builder
	line := func(format string, args ...any) { fmt.Fprintf(&out, format+"\n", args...) }
	line("# Session %s: %s", session.ShortID(o.Session), text.Count(o.Earlier+len(o.Compactions), "compaction"))
	if o.Earlier > 0 {
		line("The first %d are left out; --last 0 shows them.", o.Earlier)
	}
	if len(o.Cut) > 0 {
		line("\n## Hook output that the host cut")
	}
	for _, cut := range o.Cut {
		line("- %s", cut)
	}
	for _, r := range o.Compactions {
		line("\n## L%d %s", r.Line, audit.Heading(transcript.Boundary{Trigger: r.Trigger, TokensBefore: r.TokensBefore, TokensAfter: r.TokensAfter}))
		line("\n### The summary\n> %s", strings.ReplaceAll(strings.TrimSpace(r.Summary), "\n", "\n> "))
		for _, found := range []bool{true, false} {
			heading := map[bool]string{true: "\n### Found in the summary\n", false: "\n### Not found in the summary\n"}[found]
			for _, item := range r.Items {
				if item.InSummary == found {
					line("%s%s%s", heading, item.Item, map[bool]string{true: " (delivered by a hook)"}[item.Delivered])
					heading = ""
				}
			}
		}
		if len(r.Deliveries) > 0 {
			line("\n### Delivered by hooks")
		}
		for _, delivery := range r.Deliveries {
			line("- %s", delivery)
		}
		line("\n%s\n%s", r.Verdict(), o.Caveat)
	}
	return out.String()
}
