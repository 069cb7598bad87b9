package setup

import (
	"bytes"
	"embed"
	"io/fs"
	"path"
	"path/filepath"
)

//go:embed plugin/skills/*/SKILL.md
var skillFiles embed.FS

// skillMark tells holdfast's skill, of any version, from one of the same name that the user wrote.
const skillMark = "<!-- Managed by holdfast."

// A Skill is a file of instructions that Claude Code offers to the model.
type Skill struct {
	Name, Path string
	content    []byte
}

// Skills lists the scope's skills: one for each folder in plugin/skills. The project and local scopes share theirs.
func (s Site) Skills() []Skill {
	var skills []Skill
	// Embedded files can always be listed and read.
	files, _ := fs.Glob(skillFiles, "plugin/skills/*/SKILL.md")
	for _, file := range files {
		content, _ := skillFiles.ReadFile(file)
		name := path.Base(path.Dir(file))
		skills = append(skills, Skill{name, filepath.Join(filepath.Dir(s.Settings), "skills", name, "SKILL.md"), content})
	}
	return skills
}

// isForeign reports whether the user wrote the skill, or took it over.
func isForeign(src []byte) bool { return src != nil && !bytes.Contains(src, []byte(skillMark)) }

// Update is the edit that brings the skill's file up to date, unless that is the user's own.
func (s Skill) Update(old []byte) ([]byte, error) {
	// Git on Windows changes the line ends of a skill that a project has committed.
	unix := func(b []byte) []byte { return bytes.ReplaceAll(b, []byte("\r\n"), []byte("\n")) }
	if isForeign(old) || bytes.Equal(unix(old), unix(s.content)) {
		return old, nil
	}
	return s.content, nil
}

func removeSkill(old []byte) ([]byte, error) {
	if isForeign(old) {
		return old, nil
	}
	return nil, nil
}
