package stale

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing/format/gitignore"
	"golang.org/x/text/unicode/norm"

	"holdfast/core/sys/hint"
	"holdfast/core/text"
)

// These limits bound the time and memory of Survey.
const (
	maxEntries   = 2_000_000
	maxBuildFile = 4 << 20
)

// generated lists the folders that a fresh checkout lacks, whatever its .gitignore says.
var generated = []string{".git", "node_modules", ".venv", "venv", "__pycache__", "dist", "target", ".next"}

// A Tree is what a project holds now, and what its history has deleted.
type Tree struct {
	files      fs.FS
	present    pathSet
	deleted    pathSet
	ignored    []gitignore.Pattern
	ignoreDirs [][]string           // the folders with a .gitignore
	targets    map[*runner][]string // globs for the targets that the project defines
}

// Survey lists a project's files, and needs no repository. deleted holds the paths that git's history has removed.
func Survey(files fs.FS, deleted []string) (*Tree, error) {
	t := &Tree{files: files, present: pathSet{}, deleted: pathSet{}, targets: map[*runner][]string{}}
	for _, name := range deleted {
		for name != "." && name != "/" {
			t.deleted.add(name)
			name = path.Dir(name)
		}
	}
	entries := 0
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		entries++
		if entries > maxEntries {
			return hint.Errorf("list generated folders in .gitignore",
				"the project has more than the limit of %s files", text.Number(maxEntries))
		}
		if err != nil && name == "." {
			return err
		}
		t.present.add(name)
		switch {
		case err != nil:
			t.ignore(nil, "/"+name) // A folder that cannot be read may hold anything.
		case !entry.IsDir():
			t.readTargets(name)
		case name != "." && t.isIgnored(elements(name), true):
			return fs.SkipDir
		default:
			t.readIgnoreRules(name)
		}
		return nil
	})
	return t, err
}

// read returns the text of a small regular file, or "".
func (t *Tree) read(name string) string {
	if info, err := fs.Stat(t.files, name); err != nil || !info.Mode().IsRegular() || info.Size() > maxBuildFile {
		return ""
	}
	data, _ := fs.ReadFile(t.files, name)
	return strings.TrimPrefix(string(data), text.BOM)
}

func (t *Tree) readIgnoreRules(folder string) {
	rules := t.read(path.Join(folder, ".gitignore"))
	if rules != "" {
		t.ignoreDirs = append(t.ignoreDirs, elements(folder))
	}
	for rule := range strings.Lines(rules) {
		t.ignore(elements(folder), rule)
	}
	// CI often checks out no submodules, so their files may be absent.
	for line := range strings.Lines(t.read(path.Join(folder, ".gitmodules"))) {
		if submodule, ok := strings.CutPrefix(strings.TrimSpace(line), "path = "); ok {
			t.ignore(elements(folder), "/"+submodule)
		}
	}
}

func (t *Tree) ignore(folder []string, rule string) {
	rule = strings.TrimSpace(rule)
	if rule != "" && rule[0] != '#' {
		t.ignored = append(t.ignored, gitignore.ParsePattern(rule, folder))
	}
}

func (t *Tree) isIgnored(parts []string, isDir bool) bool {
	isGenerated := slices.ContainsFunc(parts, func(part string) bool { return slices.Contains(generated, part) })
	return isGenerated || gitignore.NewMatcher(t.ignored).Match(parts, isDir)
}

// lacks reports whether name is missing from the project and all its subfolders, and git would not ignore it there.
func (t *Tree) lacks(name string) bool {
	parts := elements(name)
	ignoredBelow := func(folder []string) bool {
		// A missing path may have been a file or a folder.
		full := slices.Concat(folder, parts)
		return t.isIgnored(full, false) || t.isIgnored(full, true)
	}
	if t.present.has(name) || ignoredBelow(nil) {
		return false
	}
	// A path that does not start with a folder of the root may be relative to any subfolder.
	if !t.hasFolder(parts[0]) && slices.ContainsFunc(t.ignoreDirs, ignoredBelow) {
		return false
	}
	// The file system may still find it, through a symlink or in another letter case.
	_, err := fs.Stat(t.files, name)
	return errors.Is(err, fs.ErrNotExist)
}

func (t *Tree) hasFolder(name string) bool {
	info, err := fs.Stat(t.files, name)
	return err == nil && info.IsDir()
}

func elements(name string) []string {
	if name == "." {
		return nil
	}
	return strings.Split(name, "/")
}

// A pathSet holds paths and all their endings, because lessons often leave out a path's first folders.
type pathSet map[string]bool

func (s pathSet) add(name string) {
	for name = norm.NFC.String(name); name != "" && !s[name]; {
		s[name] = true
		_, name, _ = strings.Cut(name, "/")
	}
}

func (s pathSet) has(name string) bool { return s[norm.NFC.String(name)] }
