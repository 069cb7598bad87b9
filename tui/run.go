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
	watching, stop := context.WithCancel(ctx)
	defer stop()
	setWatched := watch.Start(watching, func() { program.Send(result(m.data.reload)) })
	m.data.watch = func(transcript string, files []string) { setWatched(append(files, transcript)) }
	_, err = program.Run()
	return m.wantsDemo, err
}
