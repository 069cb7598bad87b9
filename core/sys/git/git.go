// Package git answers the few questions that holdfast has about a repository.
// Root, MainWorktree and Worktrees read git's own files and start no process. The others run git.
package git

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"
)

const timeout = 2 * time.Second

// ErrSlow means that git did not answer in time.
var ErrSlow = errors.New("git did not answer in time, so the branch and commits are left out")

// Status is where a checkout stands.
type Status struct {
	Branch  string // "" when HEAD is detached
	Commits []string
}

// Ask gives the branch and the last commits. The Status is empty outside a repository, and without git.
// It never looks at the working files, which is slow in a large repository.
func Ask(ctx context.Context, dir string) (Status, error) {
	if dir == "" || Root(dir) == "" {
		return Status{}, nil
	}
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	ask := func(args ...string) string { return strings.TrimSpace(output(ctx, dir, args...)) }
	status := Status{Branch: ask("symbolic-ref", "--short", "--quiet", "HEAD")}
	if log := ask("log", "-3", "--no-show-signature", "--encoding=UTF-8", "--format=%h %s"); log != "" {
		status.Commits = strings.Split(log, "\n")
	}
	if ctx.Err() != nil {
		return Status{}, ErrSlow
	}
	return status, nil
}

// Deleted lists the files below dir that recent commits removed or renamed, by their path from dir.
// The list is empty outside a repository and without git. It is shorter if time runs out, or if the clone lacks part
// of its history, because git is never allowed to fetch.
func Deleted(ctx context.Context, dir string) []string {
	names := strings.Split(output(ctx, dir, "log", "--max-count=5000", "--diff-filter=D", "--no-renames",
		"--no-show-signature", "--name-only", "--relative", "--format=", "-z"), "\x00")
	return names[:len(names)-1]
}

// output is what git printed before it ended, failed or ran out of time.
func output(ctx context.Context, dir string, args ...string) string {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	printed, _ := run(ctx, dir, args...)
	return printed
}

func run(ctx context.Context, dir string, args ...string) (string, error) {
	command := exec.CommandContext(ctx, "git", args...)
	command.Dir = dir
	// The repository is the one that dir is in, even if the shell points git at another, such as the user's dotfiles.
	command.Env = slices.DeleteFunc(os.Environ(), func(variable string) bool {
		return strings.HasPrefix(variable, "GIT_DIR=") || strings.HasPrefix(variable, "GIT_WORK_TREE=")
	})
	// In a partial clone, git would fetch the objects that it lacks. Older versions know only the second variable.
	command.Env = append(command.Env, "GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=")
	command.WaitDelay = 100 * time.Millisecond
	printed, err := command.Output()
	return string(printed), err
}
