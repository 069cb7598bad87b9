package project

import (
	"path/filepath"
	"slices"
	"strings"

	"holdfast/core/config"
	"holdfast/core/safefile"
)

// LessonsPath is the lessons file, or where it would be made. The error says that it leads out of the project.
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
	// The user's own config may lead out by name, but a project's symlink on the way may not.
	if p.Config.LessonsOrigin == config.User && !safefile.Under(p.Root, path) {
		return path, nil
	}
	return path, p.Confine(path)
}
