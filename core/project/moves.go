package project

import (
	"path/filepath"
	"slices"
	"strings"

	"holdfast/core/sys/git"
	"holdfast/core/sys/safefile"
)

// A transcript names only the path that its session ran in. To find those sessions after the user has moved or
// renamed the project, holdfast records each path under the fingerprint of its repository.

// id stays the same when the project is moved. It is "" outside a repository's main checkout.
func (p *Project) id() string {
	fingerprint := git.Fingerprint(p.Worktree)
	if fingerprint == "" {
		return ""
	}
	return fingerprint + strings.TrimPrefix(p.Root, p.Worktree)
}

// RememberPath records where the project is now. A failure only means that a later move is not recognised.
func (p *Project) RememberPath() {
	id := p.id()
	if seen := p.Store().ProjectPaths(id); id != "" && !slices.Contains(seen.Read(), p.Root) {
		_ = seen.Update(func(paths *[]string) { *paths = append(*paths, p.Root) })
	}
}

// FormerRoots lists the paths that the project was moved away from, and that nothing has taken since.
func (p *Project) FormerRoots() []string {
	return slices.DeleteFunc(p.Store().ProjectPaths(p.id()).Read(), safefile.Exists)
}

// AfterMove returns where a folder is now, if it lay in one of the project's former roots. Otherwise it returns dir.
func (p *Project) AfterMove(formerRoots []string, dir string) string {
	for _, root := range formerRoots {
		if safefile.Under(root, dir) {
			return filepath.Join(p.Root, strings.TrimPrefix(dir, root))
		}
	}
	return dir
}
