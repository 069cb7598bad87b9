package project

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"holdfast/core/claude"
	"holdfast/core/lessons/handoff"
	"holdfast/core/sys/git"
	"holdfast/core/sys/safefile"
)

// A Place is the folder of a session, with the worktree and the project that a list shows it under.
type Place struct {
	Dir      string
	Worktree string // Dir itself outside git, or if Dir was removed
	Project  string // the repository's main checkout, or Dir itself outside git
	Removed  bool

	worktree string // the existing git worktree that holds Dir, or ""
}

// PlaceOf describes a folder, which need not exist.
func PlaceOf(env claude.Env, dir string) Place {
	existing := ExistingFolder(dir)
	place := Place{Dir: cmp.Or(existing, dir), Removed: existing == ""}
	parent := existingParent(dir)
	if existing != "" || parent != ExistingFolder(env.Home) {
		place.worktree = worktreeOf(env, parent)
	}
	place.Worktree, place.Project = place.Dir, place.Dir
	if place.worktree != "" {
		place.Project = git.MainWorktree(place.worktree)
		if !place.Removed {
			place.Worktree = place.worktree
		}
	}
	return place
}

// Roots lists the project's root in each of its worktrees.
func (p *Project) Roots() []string {
	if p.Worktree == "" {
		return []string{p.Root}
	}
	roots := git.Worktrees(p.Worktree)
	for i := range roots {
		roots[i] = p.rootIn(roots[i])
	}
	return roots
}

// Holds reports whether a place is in the project, and in the same worktree.
// Another repository in a subfolder is not, and neither is everything that happens to be in the home folder.
func (p *Project) Holds(place Place) bool {
	return sameFolder(place.worktree, p.Worktree) && p.within(p.Root, place.Dir)
}

// HoldsInAnyWorktree is like Holds, but it accepts the repository's other worktrees too.
func (p *Project) HoldsInAnyWorktree(place Place) bool {
	if p.Worktree == "" {
		return p.Holds(place)
	}
	if place.worktree != "" && !sameFolder(place.Project, git.MainWorktree(p.Worktree)) {
		return false
	}
	if place.worktree == "" && !place.Removed {
		return false
	}
	return slices.ContainsFunc(p.Roots(), func(root string) bool { return p.within(root, place.Dir) })
}

func (p *Project) within(root, dir string) bool {
	home := ExistingFolder(p.Env.Home)
	if safefile.Under(root, home) && safefile.Under(home, dir) {
		return sameFolder(root, dir)
	}
	for ; !sameFolder(root, dir); dir = filepath.Dir(dir) {
		if dir == filepath.Dir(dir) {
			return false
		}
	}
	return true
}

// SessionDir is the folder that a session belongs to now. That folder may no longer exist.
// The session was launched in launchDir, and its shell is in lastDir. SessionDir does not open the transcript.
func SessionDir(env claude.Env, transcript, launchDir, lastDir string) string {
	if dir := enteredWorktree(launchDir, lastDir); dir != "" {
		return dir
	}
	// The shell follows the model's cd, so lastDir counts only if Claude Code has moved the transcript there.
	if launchDir != "" && claude.FiledUnder(transcript, launchDir) {
		return launchDir
	}
	if dir := claude.FiledAncestor(transcript, lastDir); dir != "" {
		return dir
	}
	return cmp.Or(movedTo(transcript, launchDir, env.WorkDir), launchDir)
}

// enteredWorktree gives the place of launchDir in a linked worktree of its repository, if lastDir is in one.
func enteredWorktree(launchDir, lastDir string) string {
	if lastDir == launchDir {
		return ""
	}
	launchDir = ExistingFolder(launchDir)
	from, to := git.Root(launchDir), git.Root(ExistingFolder(lastDir))
	if from == "" || to == "" || from == to {
		return ""
	}
	main := git.MainWorktree(to)
	if main == to || !sameFolder(main, git.MainWorktree(from)) {
		return ""
	}
	return cmp.Or(ExistingFolder(filepath.Join(to, strings.TrimPrefix(launchDir, from))), to)
}

// movedTo finds where launchDir is now, after the user has moved a project and renamed its folders of transcripts.
// Those names cannot be turned back into paths, so it tries the ends of launchDir on workDir and each folder above.
func movedTo(transcript, launchDir, workDir string) string {
	names := strings.FieldsFunc(launchDir, func(r rune) bool { return r == '/' || r == '\\' })
	for base := workDir; base != "" && base != filepath.Dir(base); base = filepath.Dir(base) {
		if !claude.FiledBelow(transcript, base) {
			continue
		}
		for i := len(names); i >= 0; i-- {
			if dir := filepath.Join(base, filepath.Join(names[i:]...)); claude.FiledUnder(transcript, dir) {
				return dir
			}
		}
	}
	return ""
}

// OpenNear is Open for the folder of a session, which may have been moved or removed since. The project is then
// the repository that held the folder, or else the one that the user is in. The old folder is never used.
func OpenNear(env claude.Env, dir string) (*Project, error) {
	if ExistingFolder(dir) != "" {
		return Open(env, dir)
	}
	if PlaceOf(env, dir).worktree != "" {
		return Open(env, existingParent(dir))
	}
	return Open(env, env.WorkDir)
}

// existingParent is dir, or the nearest folder above it that exists. For another system's path it is "".
func existingParent(dir string) string {
	for ; filepath.IsAbs(dir) && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if existing := ExistingFolder(dir); existing != "" {
			return existing
		}
	}
	return ""
}

// Owner is the project whose settings hold for a session's folder. For a removed folder it is the nearest one above.
func Owner(env claude.Env, dir string) *Project {
	p, _ := Open(env, existingParent(dir)) // A broken config still says whether the project is switched off.
	return p
}

// MaySee reports whether p may list and search another project's sessions.
// A project that is switched off is seen only from inside it.
func (p *Project) MaySee(other *Project) bool {
	switch {
	case other.Config.Enabled:
		return true
	case p.Config.Enabled:
		return false
	case other.Worktree == "" && !other.hasConfig(): // a plain subfolder, under the user's own setting
		return p.within(p.Root, other.Root)
	}
	return slices.ContainsFunc(p.Roots(), func(root string) bool { return sameFolder(root, other.Root) })
}

// ForgetSwitchedOff removes the handoff drafts of the projects that are switched off, and the index of p's lessons if
// it is one of them. A draft of version 0.2 names no project, so it goes whenever p is switched off.
func (p *Project) ForgetSwitchedOff() {
	p.Store().ForgetDrafts(func(draft handoff.Draft) bool {
		return !Owner(p.Env, cmp.Or(draft.Project, p.Root)).Config.Enabled
	})
	if !p.Config.Enabled {
		p.Store().ForgetCache(p.lessonsCache())
	}
}
