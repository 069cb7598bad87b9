// Package watch tells the UI when any of a few files changes. While none does, it uses no CPU.
// Start a Watcher, and then name its files with Set.
package watch

import (
	"cmp"
	"path/filepath"
	"slices"
	"time"

	"github.com/fsnotify/fsnotify"

	"holdfast/core/sys/safefile"
)

const (
	settle = 40 * time.Millisecond // the wait for the rest of a burst of writes
	poll   = time.Second           // only if the system has no more watches to give
)

// A Watcher calls a function after changes.
type Watcher struct {
	sets    chan []string
	stop    chan struct{}
	changed func()
}

// Start starts a watcher that has no files yet.
func Start(changed func()) *Watcher {
	w := &Watcher{make(chan []string, 1), make(chan struct{}), changed}
	go w.run()
	return w
}

// Stop ends the watcher.
func (w *Watcher) Stop() { close(w.stop) }

// Set names the files: one that is appended to, and others that may be replaced or not exist yet.
// Only one goroutine may call it.
func (w *Watcher) Set(appended string, others []string) {
	select {
	case <-w.sets:
	default:
	}
	w.sets <- append([]string{appended}, others...)
}

func (w *Watcher) run() {
	var files []string
	var events <-chan fsnotify.Event
	var problems <-chan error
	var due <-chan time.Time
	system, err := fsnotify.NewWatcher()
	if err == nil {
		defer system.Close()
		events, problems = system.Events, system.Errors
	}
	for {
		changed := false
		select {
		case <-w.stop:
			return
		case named := <-w.sets:
			files = withTargets(named)
			if system != nil {
				changed, err = register(system, files)
			}
			if err != nil {
				due = time.After(poll)
			}
		case event := <-events:
			affected := func(file string) bool { return safefile.Under(event.Name, file) }
			changed = event.Op != fsnotify.Chmod && slices.ContainsFunc(files, affected)
		case <-problems: // Events were lost, so anything may have changed.
			changed = true
		case <-due:
			due = nil
			w.changed()
		}
		if changed && due == nil {
			due = time.After(settle)
		}
	}
}

// withTargets adds the files that symlinks lead to.
func withTargets(files []string) []string {
	for _, file := range files[1:] {
		if file != "" {
			files = append(files, safefile.Resolve(file))
		}
	}
	return files
}

// register watches the first file itself and the nearest folder of each other, which outlives a save by rename.
// It reports whether any watch is new, since a change may have come just before it.
func register(system *fsnotify.Watcher, files []string) (added bool, err error) {
	var wanted []string
	for i, path := range files {
		if path == "" {
			continue
		}
		if i > 0 {
			path = filepath.Dir(path)
		}
		for !safefile.Exists(path) && filepath.Dir(path) != path {
			path = filepath.Dir(path)
		}
		wanted = append(wanted, path)
	}
	watched := system.WatchList()
	for _, path := range watched {
		if !slices.Contains(wanted, path) {
			_ = system.Remove(path)
		}
	}
	before := len(system.WatchList())
	for _, path := range wanted {
		if !slices.Contains(watched, path) {
			err = cmp.Or(err, system.Add(path))
		}
	}
	return len(system.WatchList()) > before, err
}
