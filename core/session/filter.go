package session

import (
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"holdfast/core/project"
	"holdfast/core/sys/safefile"
)

// A Filter narrows a list of sessions. The zero Filter keeps them all.
type Filter struct {
	Unfinished bool
	Branch     string // a whole name, or else a part of one
	File       string // a file or a folder that the session changed: its name, or as much of its path as is needed
	Since      time.Time
}

// Apply returns the entries that meet every condition. The error names the sessions that could not be read.
func (f Filter) Apply(p *project.Project, entries []Entry) ([]Entry, error) {
	isWholeName := slices.ContainsFunc(entries, func(e Entry) bool { return e.Branch == f.Branch })
	onBranch := func(e Entry) bool {
		if isWholeName && f.Branch != "" {
			return e.Branch == f.Branch
		}
		return strings.Contains(strings.ToLower(e.Branch), strings.ToLower(f.Branch))
	}
	entries = slices.DeleteFunc(slices.Clone(entries), func(e Entry) bool {
		return f.Unfinished && e.Status.Unfinished() == nil || !onBranch(e) || e.LastMessage.Before(f.Since)
	})
	if f.File == "" {
		return entries, nil
	}
	changed, err := Digests(p, entries, "changed", func(e Entry) ([]string, error) { return changedFiles(p, e) })
	wanted := "/" + fromRoot(p, f.File) + "/"
	isWanted := func(file string) bool { return strings.Contains("/"+file+"/", wanted) }
	kept := entries[:0]
	for i, entry := range entries {
		if slices.ContainsFunc(changed[i], isWanted) {
			kept = append(kept, entry)
		}
	}
	return kept, err
}

// changedFiles lists, in lower case, what a session and its subagents changed.
func changedFiles(p *project.Project, e Entry) (files []string, err error) {
	s, err := e.load(p.Env)
	if err != nil {
		return nil, err
	}
	for _, change := range s.Work().Changed {
		files = append(files, comparablePath(change.Path))
	}
	return files, nil
}

// fromRoot writes a path as the sessions' changes have it, if it starts at the top or at the working directory.
func fromRoot(p *project.Project, file string) string {
	if first, _, _ := strings.Cut(filepath.ToSlash(file), "/"); first == "." || first == ".." {
		file = filepath.Join(p.Env.WorkDir, file)
	}
	if filepath.IsAbs(file) {
		if below, err := filepath.Rel(p.Root, safefile.Resolve(file)); err == nil && filepath.IsLocal(below) {
			file = below
		}
	}
	return comparablePath(file)
}

func comparablePath(file string) string {
	return strings.Trim(path.Clean(strings.ToLower(strings.ReplaceAll(file, `\`, "/"))), "/")
}
