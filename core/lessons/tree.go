package lessons

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"holdfast/core/hint"
	"holdfast/core/text"
)

// Limits on what Survey looks at.
const (
	maxEntries   = 2_000_000
	maxBuildFile = 4 << 20
)

// generated are the folders that a fresh checkout lacks, whatever its .gitignore says.
var generated = []string{".git", "node_modules", ".venv", "venv", "__pycache__", "dist", "target", ".next"}

// A Tree is what a project holds, as far as lessons may name it.
type Tree struct {
	files   fs.FS
	present pathSet
	deleted pathSet
	ignored []ignoreRule
	tasks   map[*runner][]string // patterns for the targets that its files define
}

// Survey lists a project's files. deleted are the paths that its history has removed, if known.
func Survey(files fs.FS, deleted []string) (*Tree, error) {
	t := &Tree{files: files, present: pathSet{}, deleted: pathSet{}, tasks: map[*runner][]string{}}
	for _, name := range deleted {
		for ; name != "." && name != "/" && !slices.Contains(t.deleted[path.Base(name)], name); name = path.Dir(name) {
			t.deleted.add(name)
		}
	}
	entries := 0
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if entries++; entries > maxEntries {
			return hint.Errorf("list generated folders in .gitignore", "the project has more than the limit of %s files", text.Number(maxEntries))
		}
		if err != nil {
			t.ignore(".", "/"+name) // what cannot be seen is not gone
			return nil
		}
		t.present.add(name)
		if !entry.IsDir() {
			t.readTasks(name)
			return nil
		}
		if name != "." && t.ignores(name) {
			return fs.SkipDir
		}
		t.readIgnored(name)
		return nil
	})
	return t, err
}

// read returns a small regular file's text, or "".
func (t *Tree) read(name string) string {
	if info, err := fs.Stat(t.files, name); err != nil || !info.Mode().IsRegular() || info.Size() > maxBuildFile {
		return ""
	}
	data, _ := fs.ReadFile(t.files, name)
	return strings.TrimPrefix(string(data), text.BOM)
}

// lacks reports whether name is neither in the project nor in a subfolder, and not ignored there.
func (t *Tree) lacks(name string) bool {
	if t.present.holds(name) || t.ignores(name) {
		return false
	}
	_, err := fs.Stat(t.files, name) // through a symlink, or in another case
	return errors.Is(err, fs.ErrNotExist)
}

func (t *Tree) hasFolder(name string) bool {
	info, err := fs.Stat(t.files, name)
	return err == nil && info.IsDir()
}

// A pathSet keeps paths by their last element, since lessons often leave out the first ones.
type pathSet map[string][]string

func (s pathSet) add(name string) {
	name = norm.NFC.String(name)
	s[path.Base(name)] = append(s[path.Base(name)], name)
}

func (s pathSet) holds(tail string) bool {
	tail = norm.NFC.String(tail)
	return slices.ContainsFunc(s[path.Base(tail)], func(name string) bool { return name == tail || strings.HasSuffix(name, "/"+tail) })
}

// An ignoreRule is a line of the .gitignore in folder.
type ignoreRule struct {
	folder  string
	pattern []string // one glob for each element of a path
	rooted  bool
	negated bool
}

func (t *Tree) readIgnored(folder string) {
	for line := range strings.Lines(t.read(path.Join(folder, ".gitignore"))) {
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
			t.ignore(folder, line)
		}
	}
	// CI often checks out no submodules.
	for line := range strings.Lines(t.read(path.Join(folder, ".gitmodules"))) {
		if submodule, ok := strings.CutPrefix(strings.TrimSpace(line), "path = "); ok {
			t.ignore(folder, "/"+submodule)
		}
	}
}

func (t *Tree) ignore(folder, line string) {
	line, negated := strings.CutPrefix(strings.TrimSuffix(line, "/"), "!")
	line, anywhere := strings.CutPrefix(line, "**/")
	pattern := strings.Split(strings.TrimPrefix(line, "/"), "/")
	t.ignored = append(t.ignored, ignoreRule{folder, pattern, !anywhere && strings.Contains(line, "/"), negated})
}

// ignores errs towards yes: a name that starts with no folder of the root may start in any.
func (t *Tree) ignores(name string) bool {
	elements := strings.Split(name, "/")
	fromRoot := slices.Contains(t.present[elements[0]], elements[0])
	for n, element := range elements {
		ignored, prefix := slices.Contains(generated, element), strings.Join(elements[:n+1], "/")
		for _, rule := range t.ignored {
			relative, inside := strings.CutPrefix(prefix, rule.folder+"/")
			if (inside || rule.folder == "." || !fromRoot) && rule.matches(relative) {
				ignored = !rule.negated
			}
		}
		if ignored {
			return true
		}
	}
	return false
}

func (r ignoreRule) matches(name string) bool {
	if r.rooted && !slices.Contains(r.pattern, "**") && strings.Count(name, "/")+1 != len(r.pattern) {
		return false
	}
	for _, glob := range slices.Backward(r.pattern) {
		if glob == "**" {
			continue
		}
		if ok, _ := path.Match(glob, path.Base(name)); !ok {
			return false
		}
		name = path.Dir(name)
	}
	return true
}
