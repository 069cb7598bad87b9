// Package git answers the few questions that holdfast has for a repository.
package git

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"holdfast/core/safefile"
)

const timeout = 2 * time.Second

// ErrSlow means that git did not answer in time.
var ErrSlow = errors.New("git did not answer in time, so the branch and commits are left out")

// Status is where a checkout stands.
type Status struct {
	Branch  string // "" when detached
	Commits []string
}

// Root is the top of the worktree that holds dir, or "".
func Root(dir string) string {
	for ; !safefile.Exists(filepath.Join(dir, ".git")); dir = filepath.Dir(dir) {
		if filepath.Dir(dir) == dir {
			return ""
		}
	}
	return dir
}

// Ask gives an empty Status outside a repository, and without git. It never looks at the files, which is slow in a large one.
func Ask(ctx context.Context, dir string) (Status, error) {
	if dir == "" || Root(dir) == "" {
		return Status{}, nil
	}
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	run := func(args ...string) string { return strings.TrimSpace(output(ctx, dir, args...)) }
	status := Status{Branch: run("symbolic-ref", "--short", "--quiet", "HEAD")}
	if log := run("log", "-3", "--no-show-signature", "--encoding=UTF-8", "--format=%h %s"); log != "" {
		status.Commits = strings.Split(log, "\n")
	}
	if ctx.Err() != nil {
		return Status{}, ErrSlow
	}
	return status, nil
}

// output is what git printed before it ended, failed or ran out of time.
func output(ctx context.Context, dir string, args ...string) string {
	command := exec.CommandContext(ctx, "git", args...)
	command.Dir, command.WaitDelay = dir, 100*time.Millisecond
	printed, _ := command.Output()
	return string(printed)
}

// Worktrees lists the tops of all worktrees of root's repository, from git's own files.
func Worktrees(root string) []string {
	common := filepath.Join(root, ".git")
	if own := pointer(common); own != "" {
		if common = pointer(filepath.Join(own, "commondir")); common == "" { // a submodule
			common = own
		}
	}
	roots := []string{root}
	if filepath.Base(common) == ".git" {
		roots = append(roots, filepath.Dir(common))
	}
	linked, _ := os.ReadDir(filepath.Join(common, "worktrees"))
	for _, entry := range linked {
		if link := pointer(filepath.Join(common, "worktrees", entry.Name(), "gitdir")); link != "" {
			roots = append(roots, filepath.Dir(link))
		}
	}
	return roots
}

// pointer reads a file that holds a path.
func pointer(file string) string {
	data, _ := safefile.Read(file)
	path := strings.TrimSpace(strings.TrimPrefix(string(data), "gitdir:"))
	if path == "" || filepath.IsAbs(path) {
		return filepath.FromSlash(path)
	}
	return filepath.Join(filepath.Dir(file), path)
}
