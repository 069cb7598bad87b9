package setup

import (
	"bytes"
	_ "embed"

	"holdfast/core/safefile"
)

const skillPath = "skills/compact-prep/SKILL.md"

//go:embed plugin/skills/compact-prep/SKILL.md
var skill []byte

// skillMark tells holdfast's skill, of any version, from one of the same name that the user wrote.
const skillMark = "<!-- Managed by holdfast."

// A SkillState is what stands in the place of the compact-prep skill.
type SkillState int

// The states.
const (
	SkillMissing SkillState = iota
	SkillCurrent
	SkillOutdated
	SkillForeign
)

// InspectSkill reads the scope's skill.
func (s Site) InspectSkill() (SkillState, error) {
	src, err := safefile.Read(s.Skill)
	return skillState(src), err
}

func skillState(src []byte) SkillState {
	// Git on Windows changes the line ends of a skill that a project has committed.
	unix := func(b []byte) []byte { return bytes.ReplaceAll(b, []byte("\r\n"), []byte("\n")) }
	switch {
	case src == nil:
		return SkillMissing
	case !bytes.Contains(src, []byte(skillMark)):
		return SkillForeign
	case bytes.Equal(unix(src), unix(skill)):
		return SkillCurrent
	}
	return SkillOutdated
}

func addSkill(old []byte) ([]byte, error) {
	if state := skillState(old); state == SkillCurrent || state == SkillForeign {
		return old, nil
	}
	return skill, nil
}

func removeSkill(old []byte) ([]byte, error) {
	if skillState(old) == SkillForeign {
		return old, nil
	}
	return nil, nil
}
