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
	top = askOnce(dir, "rev-parse", "--show-toplevel")
	file = askOnce(dir, "rev-parse", "--git-path", "info/exclude")
	if top == "" || file == "" {
		return "", ""
	}
	if !filepath.IsAbs(file) {
		file = filepath.Join(dir, file)
	}
	return filepath.Clean(top), filepath.Clean(file)
}

// IsIgnored reports whether one of git's ignore rules matches a file in the worktree at top.
func IsIgnored(top, file string) bool {
	return askOnce(top, "check-ignore", "--no-index", "--", file) != ""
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

// IsTracked reports whether a file in the worktree at top is committed or staged.
func IsTracked(top, file string) bool {
	return askOnce(top, "-c", "core.fsmonitor=", "--literal-pathspecs", "ls-files", "--", file) != ""
}

func askOnce(dir string, args ...string) string {
	ctx, cancel := context.WithTimeout(context.Background(), timeout)
	defer cancel()
	return strings.TrimRight(output(ctx, dir, args...), "\r\n")
}
