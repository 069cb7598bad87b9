package tui

import (
	"context"
	"errors"

	tea "charm.land/bubbletea/v2"

	"holdfast/core/sys/watch"
)

// Run shows the UI until the user quits, and reports whether they asked for the demo.
func Run(ctx context.Context, options Options, terminal ...tea.ProgramOption) (wantsDemo bool, err error) {
	m := New(options)
	err = run(ctx, m, m, terminal)
	return m.wantsDemo, err
}

// RunBeforeCompact shows the page for a /compact that waits, and reports whether the user cancelled the compaction.
func RunBeforeCompact(ctx context.Context, options Options, terminal ...tea.ProgramOption) (cancelled bool, err error) {
	page := newCompactPage(New(options))
	err = run(ctx, page, page.m, terminal)
	return page.cancelled || errors.Is(err, tea.ErrInterrupted), err
}

// run shows root, and reloads m when its files change.
func run(ctx context.Context, root tea.Model, m *Model, terminal []tea.ProgramOption) error {
	ctx, stop := untilHangup(ctx)
	defer stop()
	program := tea.NewProgram(root, append(terminal, tea.WithContext(ctx), tea.WithFPS(120))...)
	m.data.watch = watch.Start(ctx, func() { program.Send(result(m.data.reload)) })
	_, err := program.Run()
	return err
}
