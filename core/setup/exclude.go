package setup

import (
	"bytes"
	"path/filepath"
	"slices"
	"strings"

	"holdfast/core/sys/git"
	"holdfast/core/sys/safefile"
)

var escapeGlob = strings.NewReplacer(`\`, `\\`, `*`, `\*`, `?`, `\?`, `[`, `\[`)

// updateExcludes edits .git/info/exclude, which is not committed itself. A local install lists its personal files
// there. A project's files are to be committed, so its install takes them off the list, as an uninstall does.
func (s Site) updateExcludes(result *Result, files []string, ignored bool) {
	if s.Scope == User || result.err != nil {
		return
	}
	top, list := git.ExcludeFile(safefile.Resolve(s.Root))
	if list == "" {
		return
	}
	if ignored && git.IsTracked(top, safefile.Resolve(s.Settings)) {
		result.warn("git tracks %s, which is meant for you alone; `git rm --cached` on it stops that", s.Settings)
	}
	result.apply(list, func(rules []byte) ([]byte, error) {
		for _, file := range files {
			relative, _ := filepath.Rel(top, safefile.Resolve(file)) // Both paths are absolute.
			// The comment tells an entry from the lines that the user wrote.
			entry := "# Added by holdfast install --scope local\n/" +
				escapeGlob.Replace(filepath.ToSlash(relative)) + "\n"
			before, after, listed := bytes.Cut(rules, []byte(entry))
			// All worktrees share the list, so an entry outlives its file while another worktree has that file.
			usedElsewhere := !safefile.Exists(file) && slices.ContainsFunc(git.Worktrees(top), func(other string) bool {
				return safefile.Exists(filepath.Join(other, relative))
			})
			switch {
			case ignored && !listed:
				if len(rules) > 0 && !bytes.HasSuffix(rules, []byte("\n")) {
					rules = append(rules, '\n')
				}
				rules = append(rules, entry...)
			case !ignored && listed && !usedElsewhere:
				rules = append(before, after...)
			}
		}
		return rules, nil
	})
	if err := result.err; err != nil {
		result.err = nil // The hooks work without the list.
		result.warn("could not update git's list of ignored files; keep settings.local.json out of commits: %v", err)
	}
}
