package tui

import (
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/dustin/go-humanize"

	"holdfast/core/project"
	"holdfast/core/session"
	"holdfast/core/setup"
)

// openSession shows a session in Review.
func (m *Model) openSession(path string) {
	if m.follower == nil || m.follower.Path != path {
		m.follower, m.loaded, m.asOf, m.Path = session.Follow(m.Project.Env, path), loaded{installed: m.installed}, 0, path
		m.review, m.compactions, m.keywords = reviewPane{}, compactionsPane{}, keywordsPane{}
		m.loading = make(chan struct{})
		m.reload()
		m.showProgress()
	}
	m.showTab(reviewTab)
}

// showProgress wakes the UI until the session has loaded.
func (m *Model) showProgress() {
	loading := m.loading
	m.jobs.run(func() tea.Msg {
		select {
		case <-loading:
			return nil
		case <-time.After(100 * time.Millisecond):
			return finished(func(m *Model) {
				if m.loading == loading {
					m.showProgress()
				}
			})
		}
	})
}

// reload reads what has changed: the transcript's new bytes, the marks and the config.
func (m *Model) reload() {
	follower, current, asOf, loading, demo, edits := m.follower, m.Project, m.asOf, m.loading, m.Demo, m.edits.ended
	m.jobs.start(loadJob, func() finished {
		var now loaded
		var liveFile string
		if follower == nil {
			current, now.problem = project.Open(current.Env, current.Root)
		} else if now.session, now.problem = follower.Load(); now.problem == nil {
			shown := now.session
			if asOf > 0 {
				shown = shown.At(asOf)
			}
			current, now.problem = now.session.Project, now.session.LoadErr
			now.snap, liveFile = shown.Snapshot(), now.session.LiveFile()
		}
		now.installed = demo || setup.Installed(current.Env, current.Root)
		now.live = liveFile != ""
		files := append(current.Watched(), liveFile)
		for _, scope := range setup.Scopes {
			if site, err := setup.Locate(current.Env, current.Root, scope); err == nil && !now.installed {
				files = append(files, site.Settings) // so that the banner goes once they are
			}
		}
		if follower != nil {
			files = append(files, current.Store().MarksPath(follower.ID))
			select { // loads run one at a time
			case <-loading:
			default:
				close(loading)
			}
		}
		return func(m *Model) {
			if m.edits.loaded = edits; m.follower != follower {
				return
			}
			m.watch(m.Path, files)
			if now.session == nil && m.session != nil { // the file has gone: keep what was read
				m.problem = now.problem
			} else {
				m.loaded, m.Project = now, current
			}
			m.review.show(m)
			m.pane().refresh(m)
		}
	})
}

// noSession says what to do where a tab needs a session and has none.
func (m *Model) noSession() string {
	switch {
	case m.follower == nil:
		return "No session is open. Press 1 and pick one."
	case m.problem != nil:
		return explain(m.problem)
	}
	return "Reading the session… " + humanize.Bytes(uint64(m.follower.Progress()))
}
