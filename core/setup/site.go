// Package setup wires holdfast's hooks and skill into Claude Code, takes them out again and
// tells what is there. Start with Locate. All that it writes comes from the plugin folder.
package setup

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"holdfast/core/claude"
	"holdfast/core/hint"
	"holdfast/core/jsonedit"
	"holdfast/core/safefile"
)

// A Scope is whose settings hold the hooks.
type Scope string

// The scopes.
const (
	User    Scope = "user"
	Project Scope = "project"
	Local   Scope = "local"
)

// Scopes lists them all. A later one's settings override an earlier one's.
var Scopes = []Scope{User, Project, Local}

// A Site is where one scope keeps its files.
type Site struct {
	Scope    Scope
	Settings string
	Skill    string // the project and local scopes share one
	Root     string // the project's

	env claude.Env
}

// Locate finds a scope's files. It refuses a project whose links lead them elsewhere.
func Locate(env claude.Env, projectRoot string, scope Scope) (Site, error) {
	folder, name := filepath.Join(projectRoot, ".claude"), "settings.json"
	switch {
	case !slices.Contains(Scopes, scope):
		return Site{}, hint.Errorf("choose user, project or local", "there is no scope %q", scope)
	case scope == User && env.ConfigDir == "":
		return Site{}, hint.Errorf("set HOME or CLAUDE_CONFIG_DIR", "cannot find Claude Code's config folder")
	case scope == User:
		folder = env.ConfigDir
	case projectRoot == "":
		return Site{}, hint.Errorf("run this in the project's folder", "cannot find the project")
	case scope == Local:
		name = "settings.local.json"
	}
	site := Site{scope, filepath.Join(folder, name), filepath.Join(folder, filepath.FromSlash(skillPath)), projectRoot, env}
	for _, path := range []string{site.Settings, site.Skill} {
		if scope != User && safefile.Confine(projectRoot, path) != nil {
			return Site{}, hint.Errorf("replace the link with a real file or folder, or use --scope user", "%s: leads outside the project", path)
		}
	}
	return site, nil
}

// A Status is what a scope's settings say.
type Status struct {
	Hooks    []Hook // holdfast's own
	Disabled *bool  // disableAllHooks, if it is set
	Plugin   *bool  // whether the plugin is enabled, if that is set
	Standard bool   // the file is plain JSON, without comments or trailing commas
}

// Inspect reads the scope's settings.
func (s Site) Inspect() (Status, error) {
	src, err := safefile.Read(s.Settings)
	if err != nil {
		return Status{}, err
	}
	var switches struct {
		Disabled *bool           `json:"disableAllHooks"`
		Plugins  map[string]bool `json:"enabledPlugins"`
	}
	hooks, err := ownHooks(src)
	if err != nil {
		return Status{}, fmt.Errorf("%s: %w", s.Settings, err)
	}
	_ = jsonedit.Decode(src, &switches) // another plugin's entry may have another type; the rest is still decoded
	status := Status{Hooks: hooks, Disabled: switches.Disabled, Standard: jsonedit.IsStandard(src)}
	for id, enabled := range switches.Plugins {
		if strings.HasPrefix(id, Name+"@") && (enabled || status.Plugin == nil) {
			status.Plugin = &enabled
		}
	}
	return status, nil
}

// Installed reports whether any scope holds holdfast's hooks, or the plugin is enabled.
func Installed(env claude.Env, projectRoot string) bool {
	plugin := false
	for _, scope := range Scopes {
		site, err := Locate(env, projectRoot, scope)
		if err != nil {
			continue
		}
		status, _ := site.Inspect()
		if len(status.Hooks) > 0 {
			return true
		}
		if status.Plugin != nil {
			plugin = *status.Plugin
		}
	}
	return plugin
}
