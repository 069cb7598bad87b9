package setup

import (
	"embed"
	"io/fs"
	"path"
	"path/filepath"
	"strings"
)

//go:embed plugin/skills/*/SKILL.md
var skillFiles embed.FS

// skillMark tells holdfast's skill, of any version, from one of the same name that the user wrote.
const skillMark = "<!-- Managed by holdfast."

// A File is one that install writes whole: a skill, or a part of the mod.
type File struct {
	Name, Path string
	content    string // "" removes the file
	mark       string // a file that lacks it is the user's own
}

// Skills lists the scope's skills: one for each folder in plugin/skills. The project and local scopes share theirs.
func (s Site) Skills() (skills []File) {
	// Embedded files can always be listed and read.
	files, _ := fs.Glob(skillFiles, "plugin/skills/*/SKILL.md")
	for _, file := range files {
		content, _ := skillFiles.ReadFile(file)
		name := path.Base(path.Dir(file))
		skills = append(skills, File{name, s.inSkills(name, "SKILL.md"), string(content), skillMark})
	}
	return skills
}

func (s Site) inSkills(folder, file string) string {
	return filepath.Join(filepath.Dir(s.Settings), "skills", folder, filepath.FromSlash(file))
}

// isForeign reports whether the user wrote the file, or took it over.
func (f File) isForeign(src []byte) bool { return src != nil && !strings.Contains(string(src), f.mark) }

// Update is the edit that brings the file up to date, unless that is the user's own.
func (f File) Update(old []byte) ([]byte, error) {
	// Git on Windows changes the line ends of a file that a project has committed.
	unix := strings.NewReplacer("\r\n", "\n").Replace
	switch {
	case f.isForeign(old):
		return old, nil
	case f.content == "":
		return nil, nil
	case unix(string(old)) == unix(f.content):
		return old, nil
	}
	return []byte(f.content), nil
}
