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

// mainCheckout returns the same project in the repository's main checkout. Outside a linked worktree it returns p.
func (p *Project) mainCheckout() *Project {
	if p.Worktree == "" {
		return p
	}
	main := *p
	main.Worktree = git.MainWorktree(p.Worktree)
	main.Root = filepath.Join(main.Worktree, strings.TrimPrefix(p.Root, p.Worktree))
	if main.Worktree == p.Worktree || !safefile.Exists(main.Root) {
		return p
	}
	return &main
}

// configOwner returns the checkout whose config file is read.
func (p *Project) configOwner() *Project {
	if p.hasConfig() {
		return p
	}
	return p.mainCheckout()
}

// placeToRead returns the path of a place for lessons, and the checkout that has it.
func (p *Project) placeToRead(place lessonsPlace) (*Project, string) {
	path := p.pathOf(place.name)
	if safefile.Exists(path) && !isEmptyFolder(path) {
		return p, path
	}
	main := p.mainCheckout()
	if inMain := main.pathOf(place.name); safefile.Exists(inMain) && main.checkPlace(inMain, place.isFolder) == nil {
		return main, inMain
	}
	return p, path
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

// LessonsSource returns the place to read. LessonsPath returns the one to write.
func (p *Project) LessonsSource() (string, error) {
	_, err := p.LessonsPath()
	_, path := p.placeToRead(p.lessonsPlaces()[0])
	return path, err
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
