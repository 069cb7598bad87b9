package project

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"holdfast/core/project/config"
	"holdfast/core/sys/git"
	"holdfast/core/sys/safefile"
)

var (
	// lessonsFiles are where the lessons file is looked for. The first that exists is read, and a new one goes first.
	lessonsFiles = []string{
		HandoffDir + "/lessons.md", "tasks/lessons.md", "docs/lessons.md", ".claude/lessons.md", "lessons.md",
	}
	// lessonsFolders have a file for each lesson. All that exist are read.
	lessonsFolders = []string{".learnings", "docs/solutions"}
)

// A lessonsPlace is a file or folder in which a project keeps lessons.
type lessonsPlace struct {
	path     string // where lessons are written
	isFolder bool
	source   string   // where they are read: path, or its like in the main checkout
	owner    *Project // the checkout that has source
}

// lessonsPlaces returns the place that the config names, or else those that exist. New lessons go to the first, which
// need not exist yet.
func (p *Project) lessonsPlaces() (places []lessonsPlace) {
	main := p.mainCheckout()
	hasFolder := func(name string) bool { return isFolder(p.pathOf(name)) || isFolder(main.pathOf(name)) }
	if name := strings.ReplaceAll(p.Config.Lessons, `\`, "/"); name != "" {
		return []lessonsPlace{p.placeAt(main, name, strings.HasSuffix(name, "/") || hasFolder(name) && !isMarkdown(name))}
	}
	for _, checkout := range []*Project{p, main} {
		exists := func(name string) bool { return safefile.Exists(checkout.Path(name)) }
		if found := slices.IndexFunc(lessonsFiles, exists); found >= 0 {
			places = append(places, p.placeAt(main, lessonsFiles[found], false))
			break
		}
	}
	for _, name := range lessonsFolders {
		isLinked := func(other lessonsPlace) bool { return safefile.Same(other.path, p.Path(name)) }
		if hasFolder(name) && !slices.ContainsFunc(places, isLinked) {
			places = append(places, p.placeAt(main, name, true))
		}
	}
	if places == nil {
		return []lessonsPlace{p.placeAt(main, lessonsFiles[0], false)}
	}
	return places
}

// pathOf takes a name from the project's root, unless it is absolute or starts with ~/.
func (p *Project) pathOf(name string) string {
	if rest, ok := strings.CutPrefix(name, "~/"); ok {
		return filepath.Join(p.Env.Home, rest)
	}
	if filepath.IsAbs(name) {
		return filepath.Clean(name)
	}
	return p.Path(name)
}

// LessonsPath returns the file or folder that takes new lessons, which may not exist yet.
// It returns an error if the project may not use that place.
func (p *Project) LessonsPath() (string, error) {
	place := p.lessonsPlaces()[0]
	return place.path, p.checkPlace(place.path, place.isFolder)
}

// LessonsSource is LessonsPath for reading.
func (p *Project) LessonsSource() (string, error) {
	place := p.lessonsPlaces()[0]
	return place.source, p.checkPlace(place.path, place.isFolder)
}

// UserLessons returns the path of the user's own lessons file, which holds in every project.
func (p *Project) UserLessons() string { return p.Env.InConfig("lessons.md") }

// memoryDir returns the folder of the project's auto memory, or "".
func (p *Project) memoryDir() string {
	dir := cmp.Or(ExistingFolder(p.Env.ProjectDir), p.Root)
	if !safefile.Under(cmp.Or(p.Worktree, p.Root), dir) {
		dir = p.Root
	}
	if p.Worktree == "" {
		return p.Env.MemoryDir(dir, dir)
	}
	return p.Env.MemoryDir(dir, git.MainWorktree(p.Worktree))
}

// checkPlace returns an error if the project may not keep lessons at path.
//
// The user's own config may name any place. A project may have been cloned from a stranger, so neither its config nor
// its symlinks may make holdfast inject or edit a file such as .env or .git/config.
func (p *Project) checkPlace(path string, isFolder bool) error {
	switch namedByUser := p.Config.LessonsOrigin == config.User; {
	case namedByUser && (!safefile.Under(p.Root, path) || p.Path(p.targetOf(path)) == path && safefile.Exists(p.Root)):
		return nil
	case isFolder:
		return p.Confine(path)
	}
	return p.confineNotes(path)
}

func isMarkdown(path string) bool {
	// On Windows, ".env:x.md" is a stream of the file .env.
	isStream := strings.Contains(filepath.Base(path), ":")
	return !isStream && slices.Contains([]string{".md", ".markdown", ".mdx", ".mdc"}, strings.ToLower(filepath.Ext(path)))
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// isGitFolder reports the lower-case names that open .git on some file system. Windows ignores dots and spaces at the
// end and has short names, and macOS ignores some invisible characters.
func isGitFolder(name string) bool {
	name, _, _ = strings.Cut(name, ":")
	name = strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Cf, r) {
			return -1
		}
		return r
	}, name)
	name = strings.TrimRight(name, ". ")
	return name == ".git" || name == "git~1"
}
