package setup

import (
	"bytes"
	_ "embed"
	"path/filepath"

	"holdfast/core/sys/safefile"
)

var (
	//go:embed plugin/skills/compact-prep/SKILL.md
	prepSkill []byte
	//go:embed plugin/skills/recall/SKILL.md
	recallSkill []byte
)

// skillMark tells holdfast's skill, of any version, from one of the same name that the user wrote.
const skillMark = "<!-- Managed by holdfast."

// A Skill is a file of instructions that Claude Code offers to the model.
type Skill struct {
	Name, Path string
	content    []byte
}

// Skills lists the scope's skills. The project and local scopes share theirs.
func (s Site) Skills() []Skill {
	skill := func(name string, content []byte) Skill {
		return Skill{name, filepath.Join(filepath.Dir(s.Settings), "skills", name, "SKILL.md"), content}
	}
	return []Skill{skill("compact-prep", prepSkill), skill("recall", recallSkill)}
}

func pathsOf(skills []Skill) (paths []string) {
	for _, skill := range skills {
		paths = append(paths, skill.Path)
	}
	return paths
}

// A SkillState is what stands in a skill's place.
type SkillState int

// A foreign skill is one that the user wrote or took over.
const (
	SkillMissing SkillState = iota
	SkillCurrent
	SkillOutdated
	SkillForeign
)

// Inspect reads the skill's file.
func (s Skill) Inspect() (SkillState, error) {
	src, err := safefile.Read(s.Path)
	return s.state(src), err
}

func (s Skill) state(src []byte) SkillState {
	// Git on Windows changes the line ends of a skill that a project has committed.
	unix := func(b []byte) []byte { return bytes.ReplaceAll(b, []byte("\r\n"), []byte("\n")) }
	switch {
	case src == nil:
		return SkillMissing
	case !bytes.Contains(src, []byte(skillMark)):
		return SkillForeign
	case bytes.Equal(unix(src), unix(s.content)):
		return SkillCurrent
	}
	return SkillOutdated
}

func (s Skill) add(old []byte) ([]byte, error) {
	if state := s.state(old); state == SkillCurrent || state == SkillForeign {
		return old, nil
	}
	return s.content, nil
}

func (s Skill) remove(old []byte) ([]byte, error) {
	if s.state(old) == SkillForeign {
		return old, nil
	}
	return nil, nil
}
