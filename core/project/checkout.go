package project

import (
	"io/fs"
	"path/filepath"
	"strings"

	"holdfast/core/sys/git"
	"holdfast/core/sys/safefile"
)

// A new worktree has only the files that are committed. So that a session does not lose its lessons and config when
// it enters one, a worktree that lacks either file reads the main checkout's. Its first edit makes a copy of its own.

// InMainWorktree returns the same project in the repository's main worktree, where it need not exist.
func (p *Project) InMainWorktree() *Project {
	main := *p
	if p.Worktree != "" {
		main.Worktree = git.MainWorktree(p.Worktree)
		main.Root = p.rootIn(main.Worktree)
	}
	return &main
}

func (p *Project) rootIn(worktree string) string {
	return filepath.Join(worktree, strings.TrimPrefix(p.Root, p.Worktree))
}

// mainCheckout is InMainWorktree if that is another folder and exists, and otherwise p.
func (p *Project) mainCheckout() *Project {
	if main := p.InMainWorktree(); main.Worktree != p.Worktree && safefile.Exists(main.Root) {
		return main
	}
	return p
}

// configOwner returns the checkout whose config file is read.
func (p *Project) configOwner() *Project {
	if p.hasConfig() {
		return p
	}
	return p.mainCheckout()
}

// placeAt returns the place of that name, which is read in the main checkout if only that has it.
func (p *Project) placeAt(main *Project, name string, isFolder bool) lessonsPlace {
	path, inMain := p.pathOf(name), main.pathOf(name)
	isOwn := main == p || safefile.Exists(path) && !isEmptyFolder(path)
	if isOwn || !safefile.Exists(inMain) || main.checkPlace(inMain, isFolder) != nil {
		return lessonsPlace{path, isFolder, path, p}
	}
	return lessonsPlace{path, isFolder, inMain, main}
}

// isEmptyFolder reports whether path holds nothing but empty folders, as a copy leaves when it is undone.
func isEmptyFolder(path string) bool {
	isEmpty := true
	_ = filepath.WalkDir(path, func(_ string, entry fs.DirEntry, err error) error {
		if isEmpty = err == nil && entry.IsDir(); !isEmpty {
			return fs.SkipAll
		}
		return nil
	})
	return isEmpty
}

// startingFrom makes an edit of a file that does not exist begin with the bytes of source, if that exists.
func startingFrom(source string, edit safefile.Edit) safefile.Edit {
	return func(src []byte) (_ []byte, err error) {
		if src == nil {
			if src, err = safefile.Read(source); err != nil {
				return nil, err
			}
		}
		return edit(src)
	}
}
