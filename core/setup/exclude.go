package setup

import (
	"bytes"
	"path/filepath"
	"slices"
	"strings"

	"holdfast/core/sys/git"
	"holdfast/core/sys/safefile"
)

// excludes is a repository's .git/info/exclude, which keeps the local scope's files out of commits.
// It is not committed itself, unlike .gitignore. Outside a repository its methods do nothing.
type excludes struct{ top, file string }

func (s Site) excludes() excludes {
	top, file := git.ExcludeFile(safefile.Resolve(s.Root))
	return excludes{top, file}
}

// relative returns a file's path from the top of the worktree.
func (e excludes) relative(path string) string {
	relative, _ := filepath.Rel(e.top, safefile.Resolve(path)) // Both paths are absolute.
	return filepath.ToSlash(relative)
}

// entry returns the lines that ignore a file. The comment tells them from lines that the user wrote.
func (e excludes) entry(path string) []byte {
	escape := strings.NewReplacer(`\`, `\\`, `*`, `\*`, `?`, `\?`, `[`, `\[`)
	return []byte("# Added by holdfast install --scope local\n/" + escape.Replace(e.relative(path)) + "\n")
}

// add makes git ignore the files.
func (e excludes) add(result *Result, files []string) {
	e.edit(result, func(list []byte) ([]byte, error) {
		for _, path := range files {
			if bytes.Contains(list, e.entry(path)) || git.IsIgnored(e.top, e.relative(path)) {
				continue
			}
			if len(list) > 0 && !bytes.HasSuffix(list, []byte("\n")) {
				list = append(list, '\n')
			}
			list = append(list, e.entry(path)...)
		}
		return list, nil
	})
}

// remove takes back what add did.
func (e excludes) remove(result *Result, files []string) {
	e.edit(result, func(list []byte) ([]byte, error) {
		for _, path := range files {
			if before, after, found := bytes.Cut(list, e.entry(path)); found {
				list = append(before, after...)
			}
		}
		return list, nil
	})
}

// forget removes the entries of the files that an uninstall deleted. All worktrees share the list, so an entry stays
// while another worktree has that file.
func (e excludes) forget(result *Result) {
	if e.file == "" {
		return
	}
	var deleted []string
	for _, change := range result.Changes {
		usedElsewhere := slices.ContainsFunc(git.Worktrees(e.top), func(top string) bool {
			return safefile.Resolve(top) != e.top && safefile.Exists(filepath.Join(top, e.relative(change.Path)))
		})
		if change.After == nil && !usedElsewhere {
			deleted = append(deleted, change.Path)
		}
	}
	e.remove(result, deleted)
}

func (e excludes) edit(result *Result, edit safefile.Edit) {
	if e.file == "" {
		return
	}
	if err := result.apply(e.file, edit); err != nil {
		result.warn("could not update git's list of ignored files; keep settings.local.json out of commits: %v", err)
	}
}

// updateExcludes runs after an install. The local scope's files are personal, and the project's are to be committed.
func (s Site) updateExcludes(result *Result, skills []Skill) {
	list := s.excludes()
	files := pathsOf(skills)
	if s.Scope == Project {
		list.remove(result, files)
		return
	}
	if s.sharesSkills() {
		files = nil
	}
	list.add(result, append(files, s.Settings))
	if list.file != "" && git.IsTracked(list.top, list.relative(s.Settings)) {
		result.warn("git tracks %s, which is meant for you alone; `git rm --cached` on it stops that", s.Settings)
	}
}
