// Package project finds the project that a folder belongs to, and reads and edits its files. Start with Open.
package project

import (
	"errors"
	"os"
	"path/filepath"
	"slices"

	"holdfast/core/claude"
	"holdfast/core/config"
	"holdfast/core/git"
	"holdfast/core/safefile"
	"holdfast/core/state"
)

// HandoffDir is the folder of the handoff files, below a project's root.
const HandoffDir = "docs/session"

const projectConfig = ".claude/" + config.Name

// lessonsPlaces are where a lessons file is looked for. A new one goes in the first.
var lessonsPlaces = []string{HandoffDir + "/lessons.md", "tasks/lessons.md", "docs/lessons.md", ".claude/lessons.md", "lessons.md"}

// A Project is a folder and the settings that hold in it.
type Project struct {
	Env    claude.Env
	Root   string
	Config config.Config
}

// Open finds the project that the folder start belongs to.
// With an error, which is about a config file, the project is still usable.
func Open(env claude.Env, start string) (*Project, error) {
	p := &Project{Env: env, Root: findRoot(env, start)}
	path, confined := p.configPath(config.Project)
	if confined != nil || safefile.Resolve(path) == safefile.Resolve(env.InConfig(config.Name)) {
		path = ""
	}
	var err error
	p.Config, err = config.Load(env.InConfig(config.Name), path)
	return p, errors.Join(confined, err)
}

func findRoot(env claude.Env, start string) string {
	if info, err := os.Stat(start); err != nil || !info.IsDir() {
		if !filepath.IsAbs(start) { // another system's path, which must not be taken as below the working directory
			return ""
		}
		return start
	}
	start, _ = filepath.Abs(start)
	start = safefile.Resolve(start)
	top, home := git.Root(start), safefile.Resolve(env.Home)
	for dir := start; top != "" || dir != home && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		holds := func(file string) bool { return safefile.Exists(filepath.Join(dir, file)) }
		if dir == top || holds(projectConfig) || slices.ContainsFunc(lessonsPlaces, holds) {
			return dir
		}
	}
	return start
}

// Store is where holdfast keeps its state.
func (p *Project) Store() state.Store { return state.Store{Dir: p.Env.StateDir} }

// Path is a file below the root.
func (p *Project) Path(relative string) string {
	if p.Root == "" {
		return ""
	}
	return filepath.Join(p.Root, filepath.FromSlash(relative))
}

// Confine returns an error if path leads out of the project.
func (p *Project) Confine(path string) error { return safefile.Confine(p.Root, path) }

func (p *Project) configPath(scope config.Origin) (string, error) {
	if scope == config.User {
		return p.Env.InConfig(config.Name), nil
	}
	path := p.Path(projectConfig)
	if path == p.Env.InConfig(config.Name) || path == "" {
		return path, nil
	}
	return path, p.Confine(path)
}

// SwapKeyword removes one keyword and adds another, in the user's or the project's config. Either may be "".
func (p *Project) SwapKeyword(scope config.Origin, remove, add string) ([]safefile.Change, error) {
	path, err := p.configPath(scope)
	if err != nil {
		return nil, err
	}
	if path == "" {
		return nil, errors.New("there is no folder to keep the config in")
	}
	under := p.Env.InConfig(config.Name)
	if under == path {
		under = ""
	}
	below, err := config.Load(under, "")
	if err != nil {
		return nil, err
	}
	return safefile.Changed(safefile.Update(path, safefile.Shared, config.SwapKeyword(below, remove, add)))
}

// Watched lists the files, present or not, whose change can alter a brief.
func (p *Project) Watched() []string {
	lessons, _ := p.LessonsPath()
	return []string{lessons, p.Path(projectConfig), p.Env.InConfig(config.Name), p.Path(handoffNotes)}
}
