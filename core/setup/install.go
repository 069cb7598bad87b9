package setup

import (
	"bytes"
	"fmt"
	"path/filepath"
	"slices"
	"syscall"

	"holdfast/core/sys/hint"
	"holdfast/core/sys/safefile"
)

// A Result is what an install or uninstall did, or would do.
type Result struct {
	Changes  []safefile.Change
	Warnings []string
	// Restriction is the user's rule that kept install from allowing recall, if there is one.
	Restriction Permission

	dryRun bool
	err    error // the first failure, after which nothing more is written
}

// Install brings the scope's hooks, recall rule and skills up to date. What is someone else's stays.
func (s Site) Install(binary Binary, dryRun bool) (Result, error) {
	survey := Survey(s.env, s.Root)
	rules, restriction := recallRules(survey)
	result := Result{dryRun: dryRun, Restriction: restriction}
	hooks := binary.Hooks(s.Scope, s.env.Home)
	launcher := binary.Launcher(s.Scope, s.env.Home)
	edit := keepEncoding(func(old []byte) ([]byte, error) { return installSettings(old, hooks, rules) })

	// Every file is read before the first is written, so that a bad one changes nothing.
	if _, err := safefile.Plan(s.Settings, edit); err != nil {
		return result, nothingChanged(err)
	}
	var own []string
	for _, skill := range s.Skills() {
		src, err := safefile.Read(skill.Path)
		if err != nil {
			return result, nothingChanged(err)
		}
		if skill.isForeign(src) {
			result.warn("%s is your own skill, so it stays; remove it and install again to get holdfast's", skill.Path)
		} else if s.Scope == Project || !s.sharesSkills() {
			own = append(own, skill.Path)
		}
	}
	if launcher.File == "" && launcher.Fallback(s.env.Home) == "" && !FindsBinary(survey) {
		result.warnPathOnly(binary)
	}

	result.apply(s.Settings, edit)
	result.write(s.Skills()...)
	s.updateExcludes(&result, append(own, s.Settings), s.Scope == Local)
	s.installMod(&result, launcher)
	return result, result.err
}

// warnPathOnly explains hooks that can find holdfast only through PATH.
func (r *Result) warnPathOnly(binary Binary) {
	switch {
	case binary.stablePath() == "":
		r.warn("holdfast is not on PATH, and the hooks do nothing until it is; run `go install ./cmd/holdfast`")
	case binary.OnPath == "":
		r.warn("holdfast is not on PATH, and shared settings cannot name its file; also run `install --scope local`")
	default:
		r.warn("Claude Code may not find %s when it is started from the desktop; "+
			"if you start it that way, also run `holdfast install --scope local`", binary.OnPath)
	}
}

// Uninstall removes what Install added, and the keys, files and folders that this leaves empty.
func (s Site) Uninstall(dryRun bool) (Result, error) {
	result := Result{dryRun: dryRun}
	result.apply(s.Settings, keepEncoding(func(old []byte) ([]byte, error) {
		stripped, err := uninstallSettings(old)
		if err != nil || bytes.Equal(stripped, old) {
			return old, nothingChanged(err)
		}
		// Removing the file behind a link would leave the link broken.
		if string(bytes.Join(bytes.Fields(stripped), nil)) == "{}" && !safefile.IsLink(s.Settings) {
			return nil, nil
		}
		return stripped, nil
	}))
	if !s.sharesSkills() {
		result.remove(s.Skills()...)
	}
	s.removeMod(&result)
	var deleted []string
	for _, change := range result.Changes {
		if change.After == nil {
			deleted = append(deleted, change.Path)
			s.removeEmptyFolders(change.Path) // In a dry run the file is still there, so no folder is empty.
		}
	}
	s.updateExcludes(&result, deleted, false)
	return result, result.err
}

// removeEmptyFolders goes up from a removed file, as far as the folder of the settings.
func (s Site) removeEmptyFolders(file string) {
	top := filepath.Dir(s.Settings)
	for folder := filepath.Dir(file); safefile.Under(top, folder); folder = filepath.Dir(folder) {
		if syscall.Rmdir(folder) != nil { // os.Remove would also take a link to a folder.
			return
		}
	}
}

// sharesSkills reports whether another scope that is installed uses the same skill files.
func (s Site) sharesSkills() bool {
	return slices.ContainsFunc(Survey(s.env, s.Root), func(other Inspection) bool {
		sameFolder := filepath.Dir(other.Settings) == filepath.Dir(s.Settings)
		return sameFolder && other.Settings != s.Settings && len(other.Hooks) > 0
	})
}

func (r *Result) apply(path string, edit safefile.Edit) {
	if r.err != nil {
		return
	}
	change, err := safefile.Plan(path, edit)
	if err == nil && change.Made() && !r.dryRun {
		change, err = safefile.Update(path, safefile.Shared, edit)
	}
	made, err := safefile.Changed(change, err)
	r.Changes, r.err = append(r.Changes, made...), err
}

func (r *Result) write(files ...File) {
	for _, file := range files {
		r.apply(file.Path, file.Update)
	}
}

func (r *Result) remove(files ...File) {
	for _, file := range files {
		r.write(File{Path: file.Path, mark: file.mark})
	}
}

func (r *Result) warn(format string, args ...any) {
	r.Warnings = append(r.Warnings, fmt.Sprintf(format, args...))
}

// nothingChanged adds a hint to an error that has none.
func nothingChanged(err error) error {
	if err == nil || hint.Of(err) != "" {
		return err
	}
	return hint.Errorf("nothing was changed; fix the file and try again", "%w", err)
}
