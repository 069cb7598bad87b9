// Package setup connects holdfast to Claude Code, disconnects it, and tells what is connected.
//
// Start with Locate, which returns the Site of one scope; Site.Install and Site.Uninstall edit its settings and
// skills. Survey reads all scopes. A Launcher builds the shell command of a hook, and IsDuplicate keeps two
// installations from both answering. The plugin folder holds the skills, and the same hooks for plugin users.
package setup

import (
	"path/filepath"
	"slices"

	"holdfast/core/claude"
	"holdfast/core/sys/hint"
	"holdfast/core/sys/jsonedit"
	"holdfast/core/sys/safefile"
)

// Name is the program's name on PATH, and the plugin's.
const Name = "holdfast"

// A Scope is whose settings hold the hooks.
type Scope string

// Claude Code's scopes.
const (
	User    Scope = "user"
	Project Scope = "project"
	Local   Scope = "local"
)

// Scopes lists every scope. A later one's settings override an earlier one's.
var Scopes = []Scope{User, Project, Local}

// A Site is where one scope keeps its files.
type Site struct {
	Scope    Scope
	Settings string
	Root     string // the project's top folder

	env claude.Env
}

// Locate finds a scope's files. It refuses a project whose links lead them elsewhere.
func Locate(env claude.Env, projectRoot string, scope Scope) (Site, error) {
	site := Site{Scope: scope, Root: projectRoot, env: env}
	switch {
	case !slices.Contains(Scopes, scope):
		return Site{}, hint.Errorf("choose user, project or local", "there is no scope %q", scope)
	case scope == User && env.ConfigDir == "":
		return Site{}, hint.Errorf("set HOME or CLAUDE_CONFIG_DIR", "cannot find Claude Code's config folder")
	case scope == User:
		site.Settings = env.InConfig("settings.json")
		return site, nil
	case projectRoot == "":
		return Site{}, hint.Errorf("run this in the project's folder", "cannot find the project")
	case scope == Project:
		site.Settings = filepath.Join(projectRoot, ".claude", "settings.json")
	default:
		site.Settings = filepath.Join(projectRoot, ".claude", "settings.local.json")
	}
	others := []File{site.programFile(), {Path: site.Settings}}
	for _, file := range slices.Concat(site.modFiles(), others, site.Skills()) {
		if safefile.Confine(projectRoot, file.Path) != nil {
			const fix = "replace the link with a real file or folder, or use --scope user"
			return Site{}, hint.Errorf(fix, "%s: leads outside the project", file.Path)
		}
	}
	return site, nil
}

// InstallCommand is what the user types to install in this scope.
func (s Site) InstallCommand() string {
	if s.Scope == User {
		return "holdfast install"
	}
	return "holdfast install --scope " + string(s.Scope)
}

// Survey inspects every scope. It lists a file once: in the home folder, the project's settings are the user's.
func Survey(env claude.Env, projectRoot string) []Inspection {
	var all []Inspection
	for _, scope := range Scopes {
		site, err := Locate(env, projectRoot, scope)
		file := safefile.Resolve(site.Settings)
		isListed := func(other Inspection) bool { return safefile.Resolve(other.Settings) == file }
		if err != nil {
			all = append(all, Inspection{Site: Site{Scope: scope}, Err: err})
		} else if !slices.ContainsFunc(all, isListed) {
			all = append(all, site.Inspect())
		}
	}
	return all
}

// InForce returns a setting as the last scope that has it gives it, and that scope's file. Otherwise the file is "".
func InForce[T any](survey []Inspection, setting func(Inspection) *T) (value T, file string) {
	for _, scope := range survey {
		if set := setting(scope); set != nil {
			value, file = *set, scope.Settings
		}
	}
	return value, file
}

// PluginEnabled reports whether the last scope that names the plugin enables it.
func PluginEnabled(survey []Inspection) bool {
	enabled, _ := InForce(survey, func(scope Inspection) *bool { return scope.Plugin })
	return enabled
}

// InstalledPluginHooks returns the hooks in Claude Code's copy of the plugin, or nil if no copy can be read.
func InstalledPluginHooks(env claude.Env) []Hook {
	var installed struct {
		Plugins map[string][]struct{ InstallPath string }
	}
	src, _ := safefile.Read(env.InConfig(filepath.Join("plugins", "installed_plugins.json")))
	_ = jsonedit.DecodeLeniently(src, &installed) // A broken file lists no copy.
	copies := installed.Plugins[Name+"@"+Name]
	if len(copies) == 0 {
		return nil
	}
	return Site{Settings: filepath.Join(copies[0].InstallPath, "hooks", "hooks.json")}.Inspect().Hooks
}

// FindsBinary reports whether the hooks of some scope find holdfast without the help of PATH.
func FindsBinary(survey []Inspection) bool {
	return slices.ContainsFunc(survey, func(scope Inspection) bool {
		finds := func(hook Hook) bool { return hook.Launcher().Fallback(scope.env.Home) != "" }
		return slices.ContainsFunc(scope.Hooks, finds)
	})
}

// Installed reports whether any scope holds holdfast's hooks, or the plugin is enabled.
func Installed(env claude.Env, projectRoot string) bool {
	survey := Survey(env, projectRoot)
	hasHooks := func(scope Inspection) bool { return len(scope.Hooks) > 0 }
	return slices.ContainsFunc(survey, hasHooks) || PluginEnabled(survey)
}
