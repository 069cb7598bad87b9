package project

import (
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"holdfast/core/project/config"
	"holdfast/core/sys/hint"
	"holdfast/core/sys/safefile"
)

// LessonsPath returns the path of the lessons file, or the path where it would be made.
// It returns an error if the project may not use that file.
func (p *Project) LessonsPath() (string, error) {
	named := strings.ReplaceAll(p.Config.Lessons, `\`, "/")
	if named == "" {
		found := slices.IndexFunc(lessonsPlaces, func(place string) bool { return safefile.Exists(p.Path(place)) })
		named = lessonsPlaces[max(0, found)]
	}
	path := p.Path(named)
	if rest, ok := strings.CutPrefix(named, "~/"); ok {
		path = filepath.Join(p.Env.Home, rest)
	} else if filepath.IsAbs(named) {
		path = filepath.Clean(named)
	}

	// The user's own config may name any file. A project may have been cloned from a stranger, so neither its config
	// nor its symlinks may make holdfast inject or edit a file such as .env or .git/config.
	namedByUser := p.Config.LessonsOrigin == config.User
	if namedByUser && !safefile.Under(p.Root, path) {
		return path, nil
	}
	if err := p.Confine(path); err != nil {
		return path, err
	}
	target, err := filepath.Rel(safefile.Resolve(p.Root), safefile.Resolve(path))
	if err != nil {
		return path, err
	}
	if namedByUser && p.Path(target) == path {
		return path, nil
	}
	return path, checkLessonsTarget(path, target)
}

// checkLessonsTarget checks the file that path leads to. target is relative to the project, with no symlinks left.
func checkLessonsTarget(path, target string) error {
	const advice = `keep the lessons in a .md file outside .git, and name it under "lessons" in .claude/holdfast.json`
	target = strings.ToLower(filepath.ToSlash(target))
	if slices.ContainsFunc(strings.Split(target, "/"), isGitFolder) {
		return hint.Errorf(advice, "%s: the lessons file cannot be inside .git", path)
	}
	// On Windows, ".env:x.md" is a stream of the file .env.
	if !slices.Contains([]string{".md", ".markdown", ".mdx", ".mdc"}, filepath.Ext(target)) ||
		strings.Contains(filepath.Base(target), ":") {
		return hint.Errorf(advice, "%s: the lessons file must be a Markdown file", path)
	}
	return nil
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
