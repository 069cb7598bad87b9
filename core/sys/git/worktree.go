package git

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"holdfast/core/sys/safefile"
)

// Root is the top of the worktree that holds dir, or "".
// Like git, it passes over a .git that is no repository, and over one that another user has put above dir.
func Root(dir string) string {
	for top := dir; filepath.IsAbs(top); top = filepath.Dir(top) {
		dotGit := filepath.Join(top, ".git")
		if isRepository(dotGit) && !safefile.Foreign(dotGit, dir) {
			return top
		}
		if top == filepath.Dir(top) {
			break
		}
	}
	return ""
}

func isRepository(dotGit string) bool {
	info, err := os.Stat(dotGit)
	if err != nil {
		return false
	}
	if info.IsDir() {
		return safefile.Exists(filepath.Join(dotGit, "HEAD"))
	}
	// A worktree or submodule whose repository was moved points nowhere, but git named its folder there after it.
	target := readPath(dotGit)
	return target != "" &&
		(safefile.Exists(filepath.Join(target, "HEAD")) || filepath.Base(target) == filepath.Base(filepath.Dir(dotGit)))
}

// MainWorktree is the top of the checkout that the worktree at top was added to. For any other checkout, a submodule
// included, it is top itself. The worktrees of a bare repository have no such checkout, and give its folder.
func MainWorktree(top string) string {
	if !isLinked(top) {
		return top
	}
	common := commonDir(top)
	if filepath.Base(common) == ".git" {
		return filepath.Dir(common)
	}
	return common
}

// isLinked reports whether git lists top as a linked worktree.
// A .git file can name any repository, so that repository must name the folder in return.
func isLinked(top string) bool {
	own := readPath(filepath.Join(top, ".git"))
	if own == "" {
		return false
	}
	listed := readPath(filepath.Join(own, "gitdir"))
	return listed != "" && safefile.Same(filepath.Dir(listed), top) &&
		safefile.Same(filepath.Dir(safefile.Resolve(own)), filepath.Join(commonDir(top), "worktrees"))
}

// Worktrees lists the tops of all worktrees of the repository, starting with top itself. Some may have been removed.
func Worktrees(top string) []string {
	main := MainWorktree(top)
	tops := []string{top, main}
	folder := filepath.Join(top, ".git", "worktrees")
	if main != top {
		folder = filepath.Join(commonDir(top), "worktrees")
	} else if safefile.Resolve(folder) != filepath.Join(safefile.Resolve(top), ".git", "worktrees") {
		return tops // A link can lead to any repository's list.
	}
	linked, _ := os.ReadDir(folder)
	for _, entry := range linked {
		dotGit := readPath(filepath.Join(folder, entry.Name(), "gitdir"))
		other := filepath.Dir(dotGit)
		if dotGit != "" && (!safefile.Exists(other) || safefile.Same(MainWorktree(other), main)) {
			tops = append(tops, other)
		}
	}
	return tops
}

// commonDir is the git folder that all worktrees of a repository share.
func commonDir(top string) string {
	dotGit := filepath.Join(top, ".git")
	own := readPath(dotGit)
	if own == "" {
		return dotGit
	}
	if common := readPath(filepath.Join(own, "commondir")); common != "" {
		return common
	}
	return own
}

// readPath reads one of git's files that hold a path.
func readPath(file string) string {
	data, _ := safefile.Read(file)
	path := strings.TrimSpace(strings.TrimPrefix(string(data), "gitdir:"))
	if path == "" || filepath.IsAbs(path) {
		return filepath.FromSlash(path)
	}
	return filepath.Join(filepath.Dir(file), path)
}

// Fingerprint tells the main checkout at top from all others, and stays the same when it is moved. It is "" for a
// linked worktree. It is made of what git wrote when it created the repository: a file's time and the first log entry.
func Fingerprint(top string) string {
	info, err := os.Stat(filepath.Join(top, ".git", "description"))
	if top == "" || err != nil {
		return ""
	}
	log, _ := safefile.Read(filepath.Join(top, ".git", "logs", "HEAD"))
	firstEntry, _, _ := bytes.Cut(log, []byte("\n"))
	return fmt.Sprintf("%d %s", info.ModTime().UnixNano(), firstEntry)
}
