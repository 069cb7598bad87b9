package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"holdfast/core/claude"
	"holdfast/core/hook"
	"holdfast/core/session"
	"holdfast/core/text"
)

func (a app) brief() *cobra.Command {
	type part struct {
		Part  int    `json:"part"`
		Units int    `json:"units"`
		Text  string `json:"text"`
	}
	type output struct {
		Parts    []part   `json:"parts"`
		Warnings []string `json:"warnings,omitempty"`
	}
	var source, name string
	cmd := withJSON(&cobra.Command{
		Use:   "brief",
		Short: "Print what Claude would be given when a session starts",
		RunE: func(cmd *cobra.Command, _ []string) error {
			source := claude.Source(source)
			if !slices.Contains(claude.Sources, source) {
				return fmt.Errorf("--source %q is none of %v", source, claude.Sources)
			}
			var s *session.Session
			project, err := a.project()
			if name != "" || source == claude.Compact || source == claude.Clear {
				s, err = a.read(cmd, name)
				if err == nil {
					project = s.Project
				}
			}
			if err != nil {
				return err
			}
			built := hook.Brief(cmd.Context(), project, source, s)
			out := output{Parts: []part{}, Warnings: built.Warnings}
			var texts []string
			for i, content := range built.Parts {
				if content != "" {
					out.Parts = append(out.Parts, part{i + 1, text.Units(content), content})
					texts = append(texts, content)
				}
			}
			return showExactly(cmd, out, strings.Join(texts, "\n\n"))
		},
	})
	cmd.Flags().StringVar(&source, "source", string(claude.Startup),
		"why the session starts: startup, compact, resume, clear or fork")
	return a.withSessionFlag(cmd, &name)
}
