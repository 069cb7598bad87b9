package main

import (
	"context"
	"os"
	"time"

	"github.com/spf13/cobra"

	"holdfast/cmd/holdfast/demo"
	"holdfast/core/project"
	"holdfast/tui"
)

func (a app) demo() *cobra.Command {
	var compact bool
	cmd := &cobra.Command{
		Use:   "demo",
		Short: "Try the UI on a throwaway project",
		RunE:  func(cmd *cobra.Command, _ []string) error { return runDemo(cmd.Context(), compact) },
	}
	cmd.Flags().BoolVar(&compact, "compact", false,
		"show the page that /compact opens, with a budget too small for the session")
	return cmd
}

func runDemo(ctx context.Context, compact bool) error {
	if err := needTerminal(); err != nil {
		return err
	}
	dir, err := os.MkdirTemp("", "holdfast-demo-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	env, path, err := demo.Create(dir, time.Now())
	if err != nil {
		return err
	}
	show := tui.Run
	options := tui.Options{Path: path, Demo: true}
	if compact {
		show, options.CompactText = tui.RunBeforeCompact, new("")
		if err := demo.ShrinkBudget(env); err != nil {
			return err
		}
	}
	if options.Project, err = project.Open(env, env.WorkDir); err != nil {
		return err
	}
	_, err = show(ctx, options)
	return err
}
