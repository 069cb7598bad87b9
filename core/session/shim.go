package session

import (
	"holdfast/core/project"
)

// newCatalog serves RunSearch until that calls List itself.
func newCatalog(p *project.Project, all bool) *catalog {
	entries, _ := List(p, all)
	c := &catalog{paths: pathsOf(entries), byPath: map[string]Entry{}}
	for _, entry := range entries {
		c.byPath[entry.Path] = entry
	}
	return c
}

func (c *catalog) entry(path string) (Entry, bool) {
	entry, found := c.byPath[path]
	return entry, found
}
