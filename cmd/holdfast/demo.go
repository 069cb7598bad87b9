package main

import (
	"os"
	"time"

	"github.com/spf13/cobra"

	"holdfast/cmd/holdfast/demo"
	"holdfast/core/project"
	"holdfast/tui"
)

func (a app) demo() *cobra.Command {
	return &cobra.Command{Use: "demo", Short: "Try the UI on a throwaway project", Args: cobra.NoArgs, RunE: runDemo}
}

func runDemo(cmd *cobra.Command, _ []string) error {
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
	project, err := project.Open(env, env.WorkDir)
	if err != nil {
		return err
	}
	_, err = tui.Run(cmd.Context(), tui.Options{Project: project, Path: path, Demo: true})
	return err
}
