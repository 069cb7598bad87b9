package tui

import tea "charm.land/bubbletea/v2"

// A finished job is a message: what to do with its result.
type finished func(m *Model)

// work runs off the UI's loop, so it may use nothing of the model but what it was given.
type work func() finished

type jobName int

const (
	loadJob jobName = iota
	saveJob
	renderJob
	findJob
	sessionsJob
	countJob
	previewJob
	briefJob
	handoffJob
	lessonsJob
	checkJob
	hitsJob
	effectJob
	auditJob
)

// jobs runs at most one job of each name at a time. Of those that wait, only the newest is run.
type jobs struct {
	commands []tea.Cmd
	waiting  map[jobName]work // a name is present while its job runs
}

func (j *jobs) run(command tea.Cmd) { j.commands = append(j.commands, command) }

func (j *jobs) drain() tea.Cmd {
	batch := tea.Batch(j.commands...)
	j.commands = nil
	return batch
}

func (j *jobs) busy(name jobName) bool {
	_, running := j.waiting[name]
	return running
}

func (j *jobs) start(name jobName, w work) {
	if j.waiting == nil {
		j.waiting = map[jobName]work{}
	}
	if j.busy(name) {
		j.waiting[name] = w
		return
	}
	j.waiting[name] = nil
	j.run(func() tea.Msg {
		apply := w()
		return finished(func(m *Model) {
			next := j.waiting[name]
			if delete(j.waiting, name); next != nil {
				j.start(name, next)
			}
			apply(m)
		})
	})
}
