package project

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/cespare/xxhash/v2"

	"holdfast/core/lessons"
	"holdfast/core/lessons/remind"
	"holdfast/core/project/state"
	"holdfast/core/sys/parallel"
)

type stampedIndex struct {
	Stamp uint64 // of the files that it was made from
	Index remind.StoredIndex
}

// MayMatch is false only if a text matches no lesson in the listed files. One file is quick to parse. Several are
// parsed only when one has changed, and their index is cached.
func (p *Project) MayMatch(sources lessons.Sources, text string) bool {
	if len(sources) == 1 {
		only := sources[0]
		only.File, _ = readSource(only)
		return remind.MatchesAny([]lessons.Source{only}, text)
	}
	// The stamp is of the content, since a copy or a quick edit can leave a file's size and time as they were.
	stamp := xxhash.New()
	contents := make([][]byte, len(sources))
	for i, source := range sources {
		contents[i], _ = readContent(source) // SessionStart has reported the error.
		_, _ = fmt.Fprintln(stamp, source.Path, source.Origin, xxhash.Sum64(contents[i]))
	}
	name := p.lessonsCache()
	cached := state.ReadCache[stampedIndex](p.Store(), name)
	if cached.Stamp != stamp.Sum64() {
		read := slices.Clone(sources)
		parallel.Must(len(read), func(i int) { read[i].File, _ = parseAs(read[i], contents[i]) })
		cached = stampedIndex{stamp.Sum64(), remind.NewStoredIndex(read)}
		state.WriteCache(p.Store(), name, cached)
	}
	return cached.Index.MayMatch(text)
}

func (p *Project) lessonsCache() string {
	return filepath.Join(state.LessonsCache, fmt.Sprintf("%016x", xxhash.Sum64String(p.Root)))
}
