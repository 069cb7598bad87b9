package git

import (
	"context"
	"path/filepath"
	"strings"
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

// IsTracked reports whether a file in the worktree at top is committed or staged.
func IsTracked(top, file string) bool {
	return askOnce(top, "-c", "core.fsmonitor=", "--literal-pathspecs", "ls-files", "--", file) != ""
}

func askOnce(dir string, args ...string) string {
	ctx, cancel := context.WithTimeout(context.Background(), timeout)
	defer cancel()
	return strings.TrimRight(output(ctx, dir, args...), "\r\n")
}
