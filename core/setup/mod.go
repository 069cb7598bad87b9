package setup

import (
	_ "embed"
	"os"
	"path/filepath"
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

type modFile struct{ path, content string }

// ModDir is the folder of the scope's mod. The project and local scopes share theirs.
func (s Site) ModDir() string { return filepath.Join(filepath.Dir(s.Settings), "skills", Name) }

// modFiles lists the files that are the same on every machine. The manifest is first.
func (s Site) modFiles() []modFile {
	return []modFile{
		{filepath.Join(s.ModDir(), ".claude-plugin", "plugin.json"), modManifest},
		{filepath.Join(s.ModDir(), "hooks", "review.js"), modScript},
		{filepath.Join(s.ModDir(), "hooks", "hooks.json"), modHooks},
	}
}

// programFile names holdfast's file, where the script would not find it otherwise. It is never shared.
func (s Site) programFile() string { return filepath.Join(s.ModDir(), "program") }

// modPaths lists every file that installing the mod may write.
func (s Site) modPaths() []string {
	paths := []string{s.programFile()}
	for _, file := range s.modFiles() {
		paths = append(paths, file.path)
	}
	return paths
}

// update keeps a file whose line ends Git on Windows has changed. A file with no content is removed.
func (f modFile) update(old []byte) ([]byte, error) {
	switch {
	case f.content == "":
		return nil, nil
	case strings.ReplaceAll(string(old), "\r\n", "\n") == strings.ReplaceAll(f.content, "\r\n", "\n"):
		return old, nil
	}
	return []byte(f.content), nil
}

// ModIsForeign reports whether the mod's folder holds a skill or a plugin of the user's own.
func (s Site) ModIsForeign() bool {
	if manifest, err := safefile.Read(s.modFiles()[0].path); err != nil || manifest != nil {
		return !strings.Contains(string(manifest), modMark)
	}
	_, err := os.Lstat(filepath.Join(s.ModDir(), "SKILL.md"))
	return err == nil
}

// ModIsCurrent reports whether the scope has the mod as this version writes it.
func (s Site) ModIsCurrent() bool {
	for _, file := range s.modFiles() {
		if change, err := safefile.Plan(file.path, file.update); err != nil || change.Made() {
			return false
		}
	}
	return true
}

// installMod brings the mod up to date, and keeps a local install's files out of commits.
func (s Site) installMod(result *Result, launcher Launcher) error {
	if s.ModIsForeign() {
		result.warn("%s is your own, so it stays; move it and install again to get the review at /compact", s.ModDir())
		return nil
	}
	files := s.modFiles()
	var own []string
	if s.Scope == Project || !s.sharesSkills() {
		for _, file := range files {
			own = append(own, file.path)
		}
	}
	if launcher.File != "" {
		files = append(files, modFile{s.programFile(), launcher.File + "\n"})
		own = append(own, s.programFile())
	} else if s.Scope != Project {
		files = append(files, modFile{path: s.programFile()})
	}
	for _, file := range files {
		if err := result.apply(file.path, file.update); err != nil {
			return err
		}
	}
	s.updateExcludes(result, own, s.Scope == Local)
	return nil
}

// removeMod leaves what another scope still uses.
func (s Site) removeMod(result *Result) error {
	paths := s.modPaths()
	switch shared := s.sharesSkills(); {
	case s.ModIsForeign(), shared && s.Scope == Project:
		return nil
	case shared:
		paths = []string{s.programFile()}
	}
	for _, path := range paths {
		if err := result.apply(path, modFile{}.update); err != nil {
			return err
		}
	}
	return nil
}
