package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"holdfast/core/project"
	"holdfast/core/project/config"
	"holdfast/core/text"
)

func (a app) keywords() *cobra.Command {
	list := a.inProject(func(cmd *cobra.Command, _ []string, project *project.Project) error {
		warn(cmd, project.Config.Warnings...)
		var out strings.Builder
		for _, k := range project.Config.Keywords {
			state := string(k.Origin)
			if k.Off {
				state = "off"
			}
			fmt.Fprintf(&out, "%-8s %s\n", state, k.Word)
		}
		return show(cmd, project.Config.Keywords, out.String())
	})
	cmd := withJSON(&cobra.Command{
		Use:   "keywords",
		Short: "List and edit the keywords, which bring sentences into the snapshot",
		RunE:  list,
	})
	cmd.AddCommand(
		withJSON(&cobra.Command{Use: "list", Short: "List your keywords and the defaults", RunE: list}),
		a.keywordEdit("add", "Add a keyword, or switch a default on again", true),
		a.keywordEdit("remove", "Remove a keyword, or switch a default off", false),
	)
	return cmd
}

func (a app) keywordEdit(name, short string, adds bool) *cobra.Command {
	var forUser bool
	cmd := &cobra.Command{
		Use:   name + " WORD",
		Short: short,
		Args:  cobra.ExactArgs(1),
		RunE: a.inProject(func(cmd *cobra.Command, args []string, project *project.Project) error {
			// CleanLine would replace bad bytes, and so hide them from SwapKeyword.
			if err := text.CheckUTF8([]byte(args[0])); err != nil {
				return err
			}
			word := text.CleanLine(args[0])
			if word == "" {
				return errors.New("the keyword is empty")
			}
			scope := config.Project
			if forUser {
				scope = config.User
			}
			remove, add := word, ""
			if adds {
				remove, add = "", word
			}
			changes, err := project.SwapKeyword(scope, remove, add)
			switch {
			case err != nil:
				return err
			case len(changes) == 0:
				return say(cmd, "Nothing to change for %q.", word)
			case add == "":
				return say(cmd, "Removed %q in %s", word, changes[0].Path)
			}
			return say(cmd, "Added %q in %s", word, changes[0].Path)
		}),
	}
	cmd.Flags().BoolVar(&forUser, "user", false, "change your own config, which applies to every project")
	return cmd
}
