package tui

import (
	"context"

	tea "charm.land/bubbletea/v2"

	"holdfast/core/sys/watch"
)

// Run shows the UI until the user quits, and reports whether they asked for the demo.
func Run(ctx context.Context, options Options, terminal ...tea.ProgramOption) (wantsDemo bool, err error) {
	m := New(options)
	program := tea.NewProgram(m, append(terminal, tea.WithContext(ctx), tea.WithFPS(120))...)
	watcher := watch.Start(func() { program.Send(result(m.data.reload)) })
	defer watcher.Stop()
	m.data.watch = watcher.Set
	_, err = program.Run()
	return m.wantsDemo, err
}
