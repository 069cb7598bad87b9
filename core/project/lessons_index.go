package project

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/cespare/xxhash/v2"

	"holdfast/core/lessons"
	"holdfast/core/lessons/remind"
	"holdfast/core/project/state"
)

type stampedIndex struct {
	Stamp uint64 // of the files that it was made from
	Index remind.StoredIndex
}

// ListLessons lists the files that Lessons would read. What is refused is left out.
func (p *Project) ListLessons() lessons.Sources {
	sources, _ := p.findLessons()
	return sources
}

// MayMatch is false only if a text matches no lesson in the listed files. One file is quick to read. Several are read
// only when one has changed, and their index is cached.
func (p *Project) MayMatch(sources lessons.Sources, text string) bool {
	if len(sources) == 1 {
		read, _ := p.Lessons()
		return remind.MatchesAny(read.Sources, text)
	}
	// The stamp is taken before the files are read, so a change in between only costs another reading.
	stamp := xxhash.New()
	for _, source := range sources {
		if info, err := os.Stat(source.Path); err == nil {
			_, _ = fmt.Fprintln(stamp, source.Path, source.Origin, info.Size(), info.ModTime().UnixNano(), info.Mode())
		}
	}
	name := filepath.Join(state.LessonsCache, fmt.Sprintf("%016x", xxhash.Sum64String(p.Root)))
	cached := state.ReadCache[stampedIndex](p.Store(), name)
	if cached.Stamp != stamp.Sum64() {
		read, _ := p.Lessons()
		cached = stampedIndex{stamp.Sum64(), remind.NewStoredIndex(read.Sources)}
		state.WriteCache(p.Store(), name, cached)
	}
	return cached.Index.MayMatch(text)
}
