package setup

import (
	_ "embed"
	"strings"

	"holdfast/core/sys/safefile"
)

// This file installs the mod: a plugin folder under skills/, which Claude Code loads with no setting. Its script
// opens the review at /compact. The plugin has the same name, and Claude Code loads one plugin of each name.

//go:embed plugin/hooks/review.js
var modScript string

// ModID is the mod's key in the setting enabledPlugins.
const ModID = Name + "@skills-dir"

// modMark tells holdfast's mod, of any version, from a folder of the same name that is the user's.
const modMark = "Managed by holdfast."

const (
	modManifest = `{
  "name": "` + Name + `",
  "description": "Opens holdfast's review at /compact. ` + modMark + `"
}
`
	// Old clients refuse the file without the key "hooks".
	modHooks = `{
  "hooks": {},
  "modules": ["./review.js"]
}
`
)

// ModDir is the folder of the scope's mod. The project and local scopes share theirs.
func (s Site) ModDir() string { return s.inSkills(Name, "") }

// modFiles lists the files that are the same on every machine. The manifest is first.
func (s Site) modFiles() []File {
	return []File{
		{Path: s.inSkills(Name, ".claude-plugin/plugin.json"), content: modManifest},
		{Path: s.inSkills(Name, "hooks/review.js"), content: modScript},
		{Path: s.inSkills(Name, "hooks/hooks.json"), content: modHooks},
	}
}

// programFile names holdfast's file, where the script would not find it otherwise. It is never shared.
func (s Site) programFile() File { return File{Path: s.inSkills(Name, "program")} }

// ModIsForeign reports whether the mod's folder holds a skill or a plugin of the user's own.
func (s Site) ModIsForeign() bool {
	if manifest, err := safefile.Read(s.modFiles()[0].Path); err != nil || manifest != nil {
		return !strings.Contains(string(manifest), modMark)
	}
	return safefile.Exists(s.inSkills(Name, "SKILL.md"))
}

// ModIsCurrent reports whether the scope has the mod as this version writes it.
func (s Site) ModIsCurrent() bool {
	for _, file := range s.modFiles() {
		if change, err := safefile.Plan(file.Path, file.Update); err != nil || change.Made() {
			return false
		}
	}
	return true
}

// installMod brings the mod up to date, and keeps a local install's files out of commits.
func (s Site) installMod(result *Result, launcher Launcher) {
	if s.ModIsForeign() {
		result.warn("%s is your own, so it stays; move it and install again to get the review at /compact", s.ModDir())
		return
	}
	result.write(s.modFiles()...)
	var own []string
	if s.Scope == Project || !s.sharesSkills() {
		for _, file := range s.modFiles() {
			own = append(own, file.Path)
		}
	}
	if program := s.programFile(); launcher.File != "" {
		program.content = launcher.File + "\n"
		result.write(program)
		own = append(own, program.Path)
	} else if s.Scope != Project {
		result.remove(program)
	}
	s.updateExcludes(result, own, s.Scope == Local)
}

// removeMod leaves what another scope still uses.
func (s Site) removeMod(result *Result) {
	switch shared := s.sharesSkills(); {
	case s.ModIsForeign(), shared && s.Scope == Project:
	case shared:
		result.remove(s.programFile())
	default:
		result.remove(s.programFile())
		result.remove(s.modFiles()...)
	}
}
