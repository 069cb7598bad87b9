package main

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"holdfast/core/claude"
	"holdfast/core/project"
	"holdfast/core/sys/hint"
)

// An app holds the environment that every command runs in.
type app struct{ env claude.Env }

func newRoot(env claude.Env) *cobra.Command {
	a := app{env}
	root := &cobra.Command{
		Use:   "holdfast [SESSION]",
		Short: "Keep your own words across Claude Code's compactions",
		Long: "See what will be carried across /compact and into new sessions, and change it.\n\n" +
			"SESSION is a session's id, the start of its id, or the path of its transcript. " +
			"If you leave it out, holdfast takes this project's running session, or else its latest.",
		Args: cobra.MaximumNArgs(1),
		RunE: a.runUI,
	}
	root.SetFlagErrorFunc(misused)
	group := func(title string, commands ...*cobra.Command) {
		root.AddGroup(&cobra.Group{ID: title, Title: title})
		for _, command := range commands {
			command.GroupID = title
			root.AddCommand(command)
		}
	}
	group("Read", a.sessions(), a.show(), a.search(), a.recall(), a.snapshot(), a.brief(), a.audit(), a.stats(),
		a.demo())
	group("Choose what is kept", a.pin(), a.drop(), a.reset(), a.note(), a.keywords(), a.lessons(), a.handoff())
	group("Set up", a.install(), a.uninstall(), a.doctor(), a.initProject())
	group("Run by Claude Code", a.hook(), a.prep(), a.review())
	a.setUpArguments(root)
	return root
}

// misused adds a command's usage to an error in its flags or arguments, unless a flag has given a hint of its own.
func misused(cmd *cobra.Command, err error) error {
	if cause := errors.Unwrap(err); err == nil || hint.Of(cause) != "" {
		return cause
	}
	return hint.Errorf("usage: "+cmd.UseLine()+"; see "+cmd.CommandPath()+" --help", "%w", err)
}

// setUpArguments gives every command its defaults: it takes no arguments unless it says so, and completes a SESSION
// if its usage starts with one. An error in the arguments comes with the usage.
func (a app) setUpArguments(cmd *cobra.Command) {
	check := cmd.Args
	if check == nil {
		check = cobra.NoArgs
	}
	cmd.Args = func(cmd *cobra.Command, args []string) error { return misused(cmd, check(cmd, args)) }
	if strings.Contains(cmd.Use, " [SESSION]") {
		cmd.ValidArgsFunction = a.completeSession
	}
	for _, sub := range cmd.Commands() {
		a.setUpArguments(sub)
	}
}

// project opens the project that the working directory belongs to.
func (a app) project() (*project.Project, error) { return project.Open(a.env, a.env.WorkDir) }

type projectCommand func(cmd *cobra.Command, args []string, project *project.Project) error

// inProject makes a command's RunE of a function that needs the project. A broken config stops the command.
func (a app) inProject(run projectCommand) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		opened, err := a.project()
		if err != nil {
			return err
		}
		return run(cmd, args, opened)
	}
}
