package project

import (
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/text/unicode/norm"

	"holdfast/core/claude"
	"holdfast/core/sys/git"
	"holdfast/core/sys/safefile"
)

// ExistingFolder is the real path of dir, which may be spelled in another Unicode form, or "" if there is none.
func ExistingFolder(dir string) string {
	for _, spelling := range []string{dir, norm.NFC.String(dir), norm.NFD.String(dir)} {
		if info, err := os.Stat(spelling); err == nil && info.IsDir() {
			absolute, _ := filepath.Abs(spelling)
			return safefile.Resolve(absolute)
		}
	}
	return ""
}

// worktreeOf is the top of the git worktree that holds dir, or "".
// A repository at or above the home folder holds dotfiles, or is there by accident. It has no projects in it.
// Nor is a folder part of a repository that ignores it along with nearly everything else.
func worktreeOf(env claude.Env, dir string) string {
	top := git.Root(dir)
	home := ExistingFolder(env.Home)
	if top != dir && safefile.Under(top, home) && safefile.Under(home, dir) {
		return ""
	}
	if top != "" && git.Disowns(top, dir) {
		return ""
	}
	return top
}

// nearestRoot is the first folder from start upwards that has one of holdfast's files, or else the worktree's top.
// Outside git it stops below the home folder, and may give "".
func nearestRoot(env claude.Env, start, worktree string) string {
	signs := append([]string{projectConfig}, lessonsFiles...)
	if worktree == "" {
		signs = append(append(signs, handoffNotes), lessonsFolders...)
	}
	home := ExistingFolder(env.Home)
	for dir := start; dir != worktree; dir = filepath.Dir(dir) {
		if dir == home || dir == filepath.Dir(dir) {
			break
		}
		for _, sign := range signs {
			path := filepath.Join(dir, sign)
			if safefile.Exists(path) && (worktree != "" || !safefile.Foreign(path, start)) {
				return dir
			}
		}
	}
	return worktree
}

func (p *Project) hasConfig() bool { return safefile.Exists(p.Path(projectConfig)) }

// keepsFilesIn reports whether dir is one of the places for this project's lessons or handoff files.
func (p *Project) keepsFilesIn(dir string) bool {
	if dir == filepath.Dir(p.lessonsPlaces()[0].path) || safefile.Under(p.Path(HandoffDir), dir) {
		return true
	}
	return slices.ContainsFunc(lessonsFiles, func(place string) bool { return dir == filepath.Dir(p.Path(place)) })
}

// sameFolder also knows two spellings of one folder, such as those that differ in case on macOS.
func sameFolder(a, b string) bool {
	return norm.NFC.String(a) == norm.NFC.String(b) || safefile.Same(a, b)
}
