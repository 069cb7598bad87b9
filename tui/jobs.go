package tui

import (
	"time"

	tea "charm.land/bubbletea/v2"
)

// A job runs off the UI's goroutine, so it may use only the values that it captured. It returns its result.
type job func() result

// A result is a message that applies a job's outcome. Update calls it.
type result func()

type jobName int

const (
	blockingJob jobName = iota // All keys wait for it, because its result moves the cursor or opens a prompt.
	loadJob
	saveJob
	copyJob
	listJob
	searchJob
	previewJob
	renderJob
	mapJob
	briefJob
	lessonsJob
	checkJob
	aboutJob
	remindedJob
	historyJob
	hitsJob
	effectJob
	auditJob
	totalsJob
)

// jobs runs at most one job of each name at a time. Of the jobs that wait, only the newest is run.
type jobs struct {
	commands []tea.Cmd
	next     map[jobName]job // has a name while its job runs
}

// run hands a command to Bubble Tea when the current Update returns.
func (j *jobs) run(command tea.Cmd) { j.commands = append(j.commands, command) }

func (j *jobs) after(delay time.Duration, then result) {
	j.run(tea.Tick(delay, func(time.Time) tea.Msg { return then }))
}

func (j *jobs) drain() tea.Cmd {
	batch := tea.Batch(j.commands...)
	j.commands = nil
	return batch
}

func (j *jobs) running(name jobName) bool {
	_, running := j.next[name]
	return running
}

func (j *jobs) start(name jobName, work job) {
	if j.running(name) {
		j.next[name] = work
		return
	}
	j.next[name] = nil
	j.run(func() tea.Msg {
		apply := work()
		return result(func() {
			next := j.next[name]
			delete(j.next, name)
			if next != nil {
				j.start(name, next)
			}
			apply()
		})
	})
}
