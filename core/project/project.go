// Package project finds the project that a folder belongs to, and reads and edits its files. Start with Open.
package project

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"holdfast/core/claude"
	"holdfast/core/project/config"
	"holdfast/core/project/state"
	"holdfast/core/sys/hint"
	"holdfast/core/sys/safefile"
	"holdfast/core/text"
)

// HandoffDir is the folder of the handoff files, below a project's root.
const HandoffDir = "docs/session"

const projectConfig = ".claude/" + config.Name

// A Project is a folder and the settings that hold in it.
type Project struct {
	Env      claude.Env
	Root     string // "" if the folder does not exist; then no file is read or written
	Worktree string // the top of the git worktree that holds Root, or ""
	Config   config.Config
}

// Open finds the project that the folder start belongs to. It reads no transcript and starts no process.
// With an error, which is about a config file, the project is still usable.
func Open(env claude.Env, start string) (*Project, error) {
	start = ExistingFolder(start)
	worktree := worktreeOf(env, start)
	root := nearestRoot(env, start, worktree)
	if root == "" {
		return open(env, start, worktree)
	}
	p, err := open(env, root, worktree)
	// The folder that holds a project's lessons file looks like a project too.
	for above := root; above != worktree; {
		above = nearestRoot(env, filepath.Dir(above), worktree)
		if above == "" || p.hasConfig() {
			break
		}
		outer, outerErr := open(env, above, worktree)
		if outer.keepsFilesIn(root) {
			return outer, outerErr
		}
	}
	return p, err
}

func open(env claude.Env, root, worktree string) (*Project, error) {
	p := &Project{Env: env, Root: root, Worktree: worktree}
	userConfig := env.InConfig(config.Name)
	path, confineErr := p.configOwner().configPath(config.Project)
	if confineErr != nil || safefile.Resolve(path) == safefile.Resolve(userConfig) {
		path = ""
	}
	var err error
	p.Config, err = config.Load(userConfig, path)
	return p, errors.Join(confineErr, err)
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

// Confine returns an error if path leads out of the project or into .git, or if writing it would create a removed
// project again.
func (p *Project) Confine(path string) error {
	if p.Root != "" && !safefile.Exists(p.Root) {
		return fmt.Errorf("%s: the project's folder was moved or removed", p.Root)
	}
	if err := safefile.Confine(p.Root, path); err != nil {
		return err
	}
	if slices.ContainsFunc(strings.Split(strings.ToLower(filepath.ToSlash(p.targetOf(path))), "/"), isGitFolder) {
		return hint.Errorf("keep the file outside .git, and remove any link to it", "%s: cannot be inside .git", path)
	}
	return nil
}

// confineNotes is Confine for a file that holds Markdown. A link cannot make it stand for .env or a script.
func (p *Project) confineNotes(path string) error {
	if err := p.Confine(path); err != nil {
		return err
	}
	if !isMarkdown(safefile.Resolve(path)) {
		return hint.Errorf("name or link a .md file", "%s: must be a Markdown file", path)
	}
	return nil
}

// targetOf returns where a path inside the project leads, from the project's root.
func (p *Project) targetOf(path string) string {
	target, _ := filepath.Rel(safefile.Resolve(p.Root), safefile.Resolve(path))
	return target
}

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
	if err := text.CheckUTF8([]byte(add)); err != nil {
		return nil, fmt.Errorf("the keyword is %w", err)
	}
	path, pathErr := p.configPath(scope)
	source, sourceErr := p.configOwner().configPath(scope)
	if err := cmp.Or(pathErr, sourceErr); err != nil {
		return nil, err
	}
	if path == "" {
		return nil, errors.New("there is no folder to keep the config in")
	}
	// A project's keywords change the user's, and the user's change only the defaults.
	basePath := p.Env.InConfig(config.Name)
	if basePath == path {
		basePath = ""
	}
	base, err := config.Load(basePath, "")
	if err != nil {
		return nil, err
	}
	edit := startingFrom(source, config.SwapKeyword(base, remove, add))
	return safefile.Changed(safefile.Update(path, safefile.Shared, edit))
}

// Watched lists the files, present or not, whose change can alter a brief or a reminder.
func (p *Project) Watched() []string {
	watched := []string{
		p.lessonsPlaces()[0].path, p.UserLessons(), p.memoryDir(),
		p.Path(projectConfig), p.Env.InConfig(config.Name), p.Path(handoffNotes),
	}
	for _, name := range lessonsFolders {
		watched = append(watched, p.Path(name))
	}
	sources, _ := p.ListLessons()
	for _, source := range sources {
		watched = append(watched, source.Path)
		if source.Dir != "" {
			watched = append(watched, source.Dir, filepath.Dir(source.Path))
		}
	}
	slices.Sort(watched)
	return slices.Compact(watched)
}
