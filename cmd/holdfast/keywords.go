package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"holdfast/core/config"
	"holdfast/core/text"
)

func (a app) keywords() *cobra.Command {
	list := func(cmd *cobra.Command, _ []string) error {
		project, err := a.project()
		if err != nil {
			return err
		}
		warn(cmd, project.Config.Warnings...)
		return show(cmd, project.Config.Keywords, func() string {
			var out strings.Builder
			for _, k := range project.Config.Keywords {
				state := string(k.Origin)
				if k.Off {
					state = "off"
				}
				fmt.Fprintf(&out, "%-8s %s\n", state, k.Word)
			}
			return out.String()
		})
	}
	cmd := withJSON(&cobra.Command{Use: "keywords", Short: "List and edit the words that raise a sentence", Args: cobra.NoArgs, RunE: list})
	cmd.AddCommand(
		withJSON(&cobra.Command{Use: "list", Short: "List them, with the defaults", Args: cobra.NoArgs, RunE: list}),
		a.keywordEdit("add", "Add one, or switch a default on again", func(word string) (string, string) { return "", word }),
		a.keywordEdit("remove", "Remove one, or switch a default off", func(word string) (string, string) { return word, "" }),
	)
	return cmd
}

func (a app) keywordEdit(name, short string, swap func(word string) (remove, add string)) *cobra.Command {
	var forUser bool
	cmd := &cobra.Command{
		Use:   name + " WORD",
		Short: short,
		Args:  cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			project, err := a.project()
			if err != nil {
				return err
			}
			word, scope := text.CleanLine(args[0]), config.Project
			if word == "" {
				return errors.New("the keyword is empty")
			} else if forUser {
				scope = config.User
			}
			remove, add := swap(word)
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
		},
	}
	cmd.Flags().BoolVar(&forUser, "user", false, "in your own config, for every project")
	return cmd
}
