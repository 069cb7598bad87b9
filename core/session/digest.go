package session

import (
	"encoding/json"
	"errors"
	"fmt"

	"holdfast/core/project"
	"holdfast/core/project/state"
	"holdfast/core/sys/parallel"
	"holdfast/core/sys/safefile"
)

// Digests returns what digest makes of each session. It reads only the sessions that have changed since it was last
// asked for that kind, on all cores. T is cached as JSON, so it must hold nothing but masked text.
// A session that cannot be read has the zero T, and the error names it.
func Digests[T any](p *project.Project, entries []Entry, kind string, digest func(Entry) (T, error)) ([]T, error) {
	type cached struct {
		Stamp string
		Value T
	}
	store, build := p.Store(), state.BuildStamp()
	values := make([]T, len(entries))
	errs := make([]error, len(entries))
	err := parallel.Each(len(entries), func(i int) {
		entry := entries[i]
		path := store.IndexPath(entry.Path, kind)
		stamp := fmt.Sprint(build, entry.Size, entry.Modified.UnixNano(), safefile.Stamp(store.MarksPath(entry.ID)))
		var stored cached
		if data, _ := safefile.Read(path); json.Unmarshal(data, &stored) == nil && stored.Stamp == stamp {
			values[i] = stored.Value
			return
		}
		values[i], errs[i] = digest(entry)
		data, err := json.Marshal(cached{stamp, values[i]})
		if errs[i] == nil && err == nil && path != "" && !entry.Off {
			state.WriteIndex(path, data)
		}
	})
	return values, errors.Join(err, errors.Join(errs...))
}
