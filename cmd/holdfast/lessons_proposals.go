package main

import (
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"holdfast/core/project"
	"holdfast/core/proposals"
	"holdfast/core/search/recall"
	"holdfast/core/session"
	"holdfast/core/sys/hint"
	"holdfast/core/text"
)

// inOwnProject is inProject for a command that Claude runs without asking. A cd cannot lead it to another project.
func (a app) inOwnProject(run projectCommand) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		own, err := recall.OwnProject(a.env)
		if err != nil {
			return err
		}
		return run(cmd, args, own)
	}
}

func (a app) lessonsEvidence() *cobra.Command {
	var since time.Time
	cmd := &cobra.Command{
		Use:   "evidence",
		Short: "Print what the project's history may teach; made for /find-lessons",
		Long: "Print what you typed that may be a rule, a correction or a fact about your setup, and the errors that " +
			"came back in two or more sessions.\n\n" +
			"It reads only this project, masks secrets, and prints at most 28,000 characters.",
		RunE: a.inOwnProject(func(cmd *cobra.Command, _ []string, project *project.Project) error {
			evidence, err := proposals.Evidence(project, since)
			if err != nil {
				warn(cmd, text.Clip(err.Error(), 1000))
			}
			return say(cmd, "%s", evidence)
		}),
	}
	sinceFlag(cmd, &since, "what happened")
	return cmd
}

func (a app) lessonsPropose() *cobra.Command {
	var request proposals.Request
	var sources []string
	cmd := &cobra.Command{
		Use:     "propose --from SESSION:L12 TEXT",
		Short:   "Propose a lesson for the user to accept; - reads it from standard input",
		Example: `holdfast lessons propose --from 7c9a51f0:L12 --section Setup "Docker runs on the build host"`,
		Args:    cobra.MinimumNArgs(1),
		RunE: a.inOwnProject(func(cmd *cobra.Command, args []string, project *project.Project) (err error) {
			if request.Text, err = typedText(cmd, args); err != nil {
				return err
			}
			for _, arg := range sources {
				name, lines, _ := strings.Cut(strings.Replace(arg, " ", ":", 1), ":")
				first, last, err := parseLines(lines)
				if err != nil || name == "" || first != last {
					return hint.Errorf("write a source as 1a2b3c4d:L12", "%q is not a session and a line", arg)
				}
				request.Sources = append(request.Sources, proposals.Source{Session: name, Line: first})
			}
			proposal, err := proposals.Propose(project, request)
			if err != nil {
				return err
			}
			return show(cmd, proposal, "proposed "+describeProposal(proposal)+"It waits for the user in the Lessons tab.")
		}),
	}
	flags := cmd.Flags()
	flags.StringArrayVar(&sources, "from", nil, "a `SESSION:LINE` of this project that shows it; may be repeated")
	flags.StringVar(&request.Section, "section", "", "the heading to add it under")
	flags.BoolVar(&request.Red, "red", false, "propose it as a 🔴 lesson")
	return withJSON(cmd)
}

func describeProposal(proposal proposals.Proposal) string {
	const quoteUnits = 300
	var out strings.Builder
	fmt.Fprintf(&out, "%s  %s\n", proposal.ID, proposals.Wording(proposal))
	if !proposal.Section.IsEmpty() {
		fmt.Fprintf(&out, "  section: %s\n", proposal.Section.Quote())
	}
	for _, q := range proposal.Sources {
		speaker := strings.TrimSuffix(string(q.Speaker)+", "+q.About.Quote(), ", ")
		fmt.Fprintf(&out, "  %s L%d %s: %s\n", session.ShortID(q.Session), q.Line, speaker, q.Text.Excerpt(quoteUnits))
	}
	return out.String()
}

func (a app) lessonsProposed() *cobra.Command {
	return withJSON(&cobra.Command{
		Use:   "proposed",
		Short: "List the proposals that wait for you, with their quotations",
		RunE: a.inProject(func(cmd *cobra.Command, _ []string, project *project.Project) error {
			waiting, err := proposals.Waiting(project)
			if err != nil {
				return err
			}
			if len(waiting) == 0 {
				return show(cmd, []proposals.Proposal{}, "no proposal is waiting; /find-lessons in Claude Code makes some")
			}
			var out strings.Builder
			for _, proposal := range waiting {
				out.WriteString(describeProposal(proposal) + "\n")
			}
			const advice = "; settle each with holdfast lessons accept ID or dismiss ID"
			return show(cmd, waiting, out.String()+text.Count(len(waiting), "proposal")+advice)
		}),
	})
}

func (a app) lessonsAccept() *cobra.Command {
	var red bool
	cmd := &cobra.Command{
		Use:   "accept ID",
		Short: "Add a proposal to the lessons",
		Args:  cobra.ExactArgs(1),
		RunE: a.inProject(func(cmd *cobra.Command, args []string, project *project.Project) error {
			saved, err := proposals.Accept(project, args[0], red)
			if err != nil {
				return err
			}
			return a.showSaved(cmd, project, saved, "", "added")
		}),
	}
	cmd.Flags().BoolVar(&red, "red", false, "mark it 🔴, even if it was not proposed so")
	return withJSON(cmd)
}

func (a app) lessonsDismiss() *cobra.Command {
	return &cobra.Command{
		Use:   "dismiss ID",
		Short: "Turn a proposal down, so that it is not made again",
		Args:  cobra.ExactArgs(1),
		RunE: a.inProject(func(cmd *cobra.Command, args []string, project *project.Project) error {
			if _, err := proposals.Dismiss(project, args[0]); err != nil {
				return err
			}
			return say(cmd, "dismissed %s", args[0])
		}),
	}
}
