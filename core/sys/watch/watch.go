// Package watch tells the UI when any of a few files changes. It looks at them ten times a second, which also works
// for a file that is replaced, linked, not there yet or on a network drive. Start with Start.
package watch

import (
	"context"
	"io/fs"
	"os"
	"sync/atomic"
	"time"
)

const interval = 100 * time.Millisecond

// Start calls changed after changes, until ctx ends. It returns the function that names the files.
// A file that is named for the first time counts as changed, since a change may have come just before.
func Start(ctx context.Context, changed func()) (set func(files []string)) {
	var files atomic.Pointer[[]string]
	files.Store(new([]string))
	go func() {
		var before map[string]fs.FileInfo
		for ; ctx.Err() == nil; time.Sleep(interval) {
			now := map[string]fs.FileInfo{}
			differs := false
			for _, file := range *files.Load() {
				now[file], _ = os.Stat(file) // nil for a missing file
				old, known := before[file]
				differs = differs || !known || !same(old, now[file])
			}
			before = now
			if differs {
				changed()
			}
		}
	}()
	return func(named []string) { files.Store(&named) }
}

func same(a, b fs.FileInfo) bool {
	if a == nil || b == nil {
		return a == b
	}
	return os.SameFile(a, b) && a.Size() == b.Size() && a.ModTime().Equal(b.ModTime())
}
