package setup

import (
	"bytes"
	"fmt"
	"slices"

	"holdfast/core/hint"
	"holdfast/core/jsonedit"
	"holdfast/core/safefile"
)

// A Result is what an install or uninstall did, or would do.
type Result struct {
	Changes  []safefile.Change
	Warnings []string
}

// Install brings the scope's hooks and skill up to date. What is someone else's stays.
func (s Site) Install(binary Binary, dryRun bool) (result Result, err error) {
	program := binary.program(s.Scope)
	edit := func(old []byte) ([]byte, error) { return withHooks(old, Wanted(program)) }
	plan, err := safefile.Plan(s.Settings, edit)
	if err != nil {
		return result, unusable(err)
	}
	skillState, err := s.InspectSkill()
	if err != nil {
		return result, unusable(err)
	}
	if found, _ := ownHooks(plan.Before); len(found) == 0 && !dryRun {
		if err := s.noteEmpties(plan.Before); err != nil {
			result.warn("uninstall may remove an empty file, key or folder that is here now: %v", err)
		}
	}
	if program == Name && binary.OnPath == "" {
		result.warn("%s is not on PATH, and the hooks do nothing until it is; `go install ./cmd/%[1]s` puts it in Go's bin folder", Name)
	}
	if !jsonedit.IsStandard(plan.Before) {
		result.warn("%s has comments or trailing commas, and Claude Code ignores such a file", s.Settings)
	}
	if skillState == SkillForeign {
		result.warn("%s is your own skill, so it stays; remove it and install again to get holdfast's", s.Skill)
	}
	if err = result.apply(s.Settings, edit, dryRun); err == nil {
		err = result.apply(s.Skill, addSkill, dryRun)
	}
	return result, err
}

// Uninstall takes out the scope's hooks and skill, and the keys, files and folders made for them.
func (s Site) Uninstall(dryRun bool) (result Result, err error) {
	noted := s.readEmpties()
	err = result.apply(s.Settings, func(old []byte) ([]byte, error) {
		stripped, err := removeHooks(old, noted.lacksKey)
		if err != nil || bytes.Equal(stripped, old) {
			return old, unusable(err)
		}
		return noted.restoreFile(stripped), nil
	}, dryRun)
	if err == nil && !s.skillIsShared() {
		err = result.apply(s.Skill, removeSkill, dryRun)
	}
	if err != nil || dryRun {
		return result, err
	}
	for _, change := range result.Changes {
		noted.pruneFolders(change.Path, s.top())
	}
	s.forgetEmpties(noted)
	return result, nil
}

func withHooks(settings []byte, wanted []Hook) ([]byte, error) {
	found, err := ownHooks(settings)
	if missing, doubled, outdated := Compare(found, wanted); err != nil || len(missing)+len(doubled)+len(outdated) == 0 {
		return settings, err
	}
	// Keys that are about to be filled again keep their place.
	settings, err = removeHooks(settings, func(emptied []string) bool {
		return len(emptied) > 1 && !slices.ContainsFunc(wanted, func(hook Hook) bool { return hook.Event == emptied[1] })
	})
	if err != nil {
		return nil, err
	}
	return addHooks(settings, wanted)
}

// skillIsShared reports whether another scope that is installed uses the same skill file.
func (s Site) skillIsShared() bool {
	return slices.ContainsFunc(Scopes, func(scope Scope) bool {
		other, err := Locate(s.env, s.Root, scope)
		if err != nil || other.Skill != s.Skill || other.Settings == s.Settings {
			return false
		}
		status, _ := other.Inspect()
		return len(status.Hooks) > 0
	})
}

func (r *Result) apply(path string, edit safefile.Edit, dryRun bool) error {
	change, err := safefile.Plan(path, edit)
	if err == nil && change.Made() && !dryRun {
		change, err = safefile.Update(path, safefile.Shared, edit)
	}
	if err == nil && change.Made() {
		r.Changes = append(r.Changes, change)
	}
	return err
}

func (r *Result) warn(format string, args ...any) {
	r.Warnings = append(r.Warnings, fmt.Sprintf(format, args...))
}

func unusable(err error) error {
	if err == nil || hint.Of(err) != "" {
		return err
	}
	return hint.Errorf("nothing was changed; mend the file and try again", "%w", err)
}
