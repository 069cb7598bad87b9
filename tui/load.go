package tui

import (
	"time"

	"github.com/dustin/go-humanize"

	"holdfast/core/project"
	"holdfast/core/proposals"
	"holdfast/core/session"
	"holdfast/core/setup"
	"holdfast/core/snapshot"
)

// A loader holds the project and the open session, and reads them again when their files change.
type loader struct {
	m *Model
	loaded
	project  *project.Project
	follower *session.Follower // nil until a session is opened
	finding  bool              // looking for the default session
	asOf     int               // the line that the snapshot is shown as of, or 0 for now
	watch    func(files []string)
}

// loaded is the outcome of one load.
type loaded struct {
	session      *session.Session // nil until the open session has been read
	snapshot     *snapshot.Snapshot
	leftOut      []snapshot.Item
	ranking      bool // snapshot is empty until the real one is built
	live         bool
	hooksMissing bool
	err          error
}

func (l *loader) isOpen(path string) bool {
	return l.follower != nil && l.follower.Path == path || l.session != nil && l.session.Path == path
}

func (l *loader) open(path string) {
	l.follower = session.Follow(l.project.Env, path)
	if path == l.m.options.Path {
		l.follower.CompactText = l.m.options.CompactText
	}
	l.loaded = loaded{hooksMissing: l.hooksMissing}
	l.asOf = 0
	l.m.edits.onShown = nil
	l.reload()
	l.showProgress()
}

// showProgress makes the UI draw again every so often, until the session has loaded.
func (l *loader) showProgress() {
	if l.session == nil && l.err == nil {
		l.m.jobs.after(50*time.Millisecond, l.showProgress)
	}
}

// reload reads what has changed: the transcript's new bytes, the marks and the config.
// A session's first load skips the snapshot, which takes longer than reading, so that the transcript shows sooner.
func (l *loader) reload() {
	m, follower, current, asOf := l.m, l.follower, l.project, l.asOf
	editsSaved := m.edits.saved
	isFirst := l.session == nil
	m.jobs.start(loadJob, func() result {
		now, current, files := readFiles(current, follower)
		switch {
		case now.session == nil:
		case isFirst:
			now.ranking = true
			now.snapshot = &snapshot.Snapshot{}
		default:
			shown := now.session
			if asOf > 0 {
				shown = shown.At(asOf)
			}
			now.snapshot = new(shown.Snapshot())
			now.leftOut = now.snapshot.LeftOutItems()
		}
		return func() {
			if l.follower != follower { // A load of the newer session follows.
				return
			}
			if now.session == nil && l.session != nil { // The file is gone, so keep what was read from it.
				l.err = now.err
			} else {
				l.loaded = now
				l.project = current
			}
			l.watch(append(files, l.transcriptPath()))
			m.active.refresh()
			m.edits.markShown(editsSaved)
			if now.ranking {
				l.reload()
			}
		}
	})
}

// transcriptPath follows a transcript that Claude Code has moved.
func (l *loader) transcriptPath() string {
	switch {
	case l.session != nil:
		return l.session.Path
	case l.follower != nil:
		return l.follower.Path
	}
	return ""
}

// readFiles reads the session, or with no follower only the project. It also returns the files to watch.
func readFiles(current *project.Project, follower *session.Follower) (loaded, *project.Project, []string) {
	var now loaded
	var files []string
	if follower == nil {
		current, now.err = project.Open(current.Env, current.Root)
	} else {
		now.session, now.err = follower.Load()
	}
	if s := now.session; s != nil {
		current = s.Project
		now.err = s.LoadErr
		liveFile := s.LiveFile()
		now.live = liveFile != ""
		files = []string{liveFile, s.MarksPath()}
	}
	now.hooksMissing = !setup.Installed(current.Env, current.Root)
	if now.hooksMissing { // Watch the settings, so that the warning goes once the hooks are installed.
		for _, scope := range setup.Scopes {
			if site, err := setup.Locate(current.Env, current.Root, scope); err == nil {
				files = append(files, site.Settings)
			}
		}
	}
	files = append(files, proposals.Path(current))
	return now, current, append(files, current.Watched()...)
}

// withSession returns a key's action that needs a session. Without one, it tells the user why.
func (m *Model) withSession(act func()) func() {
	return func() {
		if m.data.session == nil {
			m.flash.warn(m.data.whyNoSession())
			return
		}
		act()
	}
}

// whyNoSession is what a tab shows when it needs a session and has none.
func (l *loader) whyNoSession() string {
	switch {
	case l.finding:
		return "Looking for the session…"
	case l.follower == nil:
		return "No session is open. Press 1 and pick one."
	case l.err != nil:
		return explain(l.err)
	}
	return "Reading the session… " + humanize.Bytes(uint64(l.follower.Progress()))
}
