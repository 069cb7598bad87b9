package session

import (
	"path/filepath"
	"strings"

	"holdfast/core/sys/safefile"
	"holdfast/core/text"
)

// A Group is the sessions of one worktree, or of one project.
type Group struct {
	Title   string
	Entries []Entry
}

// Groups divides sorted entries by worktree, or by project. The group with the latest message is first.
// A title writes the home folder as ~.
func Groups(entries []Entry, byProject bool, home string) []Group {
	var groups []Group
	index := map[string]int{}
	for _, entry := range entries {
		dir := entry.Worktree
		if byProject {
			dir = entry.Project
		}
		i, known := index[dir]
		if !known {
			i = len(groups)
			index[dir] = i
			groups = append(groups, Group{Title: groupTitle(dir, home, entry.removed && dir == entry.Dir)})
		}
		groups[i].Entries = append(groups[i].Entries, entry)
	}
	return groups
}

func groupTitle(dir, home string, removed bool) string {
	if dir == "" {
		return "(unknown folder)"
	}
	home = text.CleanLine(safefile.Resolve(home))
	if rest, found := strings.CutPrefix(dir, home); found && (rest == "" || rest[0] == filepath.Separator) {
		dir = "~" + rest
	}
	if removed {
		dir += " (no longer there)"
	}
	return dir
}
