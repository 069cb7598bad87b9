package git

import (
	"context"
	"path/filepath"
	"strings"

	"github.com/go-git/go-git/v5/plumbing/format/gitignore"

	"holdfast/core/sys/safefile"
)

// ExcludeFile returns the top of the worktree that holds dir, and the repository's private list of files to ignore.
// Both are "" outside a repository, and without git.
func ExcludeFile(dir string) (top, file string) {
	answer := output(context.Background(), dir, "rev-parse", "--show-toplevel", "--git-path", "info/exclude")
	top, file, found := strings.Cut(strings.TrimSuffix(answer, "\n"), "\n")
	if !found {
		return "", ""
	}
	if !filepath.IsAbs(file) {
		file = filepath.Join(dir, file)
	}
	return filepath.Clean(top), filepath.Clean(file)
}

// IsTracked reports whether the repository at top tracks a file.
func IsTracked(top, file string) bool {
	// A repository's own config must not make git start a monitor program.
	args := []string{"-c", "core.fsmonitor=", "--literal-pathspecs", "ls-files", "--", file}
	return output(context.Background(), top, args...) != ""
}

// Disowns reports whether the repository at top ignores all but a few chosen paths, as one of dotfiles does,
// and dir is not among them. It starts no process.
func Disowns(top, dir string) bool {
	relative, err := filepath.Rel(top, dir)
	if err != nil || relative == "." {
		return false
	}
	file, _ := safefile.Read(filepath.Join(top, ".gitignore"))
	var rules []gitignore.Pattern
	for line := range strings.Lines(string(file)) {
		rule := strings.TrimSpace(line)
		if rule == "*" || rule == "/*" || len(rules) > 0 && strings.HasPrefix(rule, "!") {
			rules = append(rules, gitignore.ParsePattern(rule, nil))
		}
	}
	folder, _, _ := strings.Cut(filepath.ToSlash(relative), "/")
	return gitignore.NewMatcher(rules).Match([]string{folder}, true)
}
