package doctor

import (
	"fmt"
	"slices"
	"strings"

	"holdfast/core/safefile"
	"holdfast/core/setup"
	"holdfast/core/text"
)

const putOnPath = "put holdfast in a folder on PATH, for instance with `go install ./cmd/holdfast`"

func (e *exam) checkBinary() {
	switch b := e.Binary; {
	case b.OnPath == "":
		e.add("binary", Warning, putOnPath, "holdfast is not on PATH")
	case safefile.Resolve(b.OnPath) != safefile.Resolve(b.Running):
		e.add("binary", Warning, "replace that file with the one you mean to use", "PATH leads to %s, and this is %s", b.OnPath, b.Running)
	default:
		e.ok("binary", "%s is on PATH", b.OnPath)
	}
}

// checkScopes returns the shell words with which the installed hooks start holdfast.
func (e *exam) checkScopes() (programs []string) {
	var seen, wired []string
	var disabledBy string
	var plugin bool
	for _, scope := range setup.Scopes {
		check := string(scope)
		site, err := setup.Locate(e.Env, e.Root, scope)
		if e.failed(check, err, "") || slices.Contains(seen, safefile.Resolve(site.Settings)) {
			continue // in the home folder, the project's settings are the user's
		}
		seen = append(seen, safefile.Resolve(site.Settings))
		status, err := site.Inspect()
		if e.failed(check, err, "mend the file") {
			continue
		}
		if status.Plugin != nil {
			plugin = *status.Plugin
		}
		if status.Disabled != nil {
			if disabledBy = ""; *status.Disabled {
				disabledBy = site.Settings
			}
		}
		if len(status.Hooks) == 0 {
			e.ok(check, "not installed")
			continue
		}
		wired = append(wired, check)
		program := status.Hooks[0].Program()
		e.checkHooks(site, status, program)
		e.checkSkill(site)
		if !slices.Contains(programs, program) {
			programs = append(programs, program)
		}
	}

	scopes := strings.Join(wired, ", ")
	switch {
	case plugin && len(wired) > 0:
		e.add("hooks", Fault, "disable the plugin, or run `holdfast uninstall --scope` with: "+scopes, "doubled: both the plugin and the settings run them")
	case plugin:
		e.ok("plugin", "enabled")
		programs = []string{setup.Name}
	case len(wired) == 0:
		e.add("hooks", Fault, "run `holdfast install`", "missing: no scope has them, and the plugin is not enabled")
	case len(programs) > 1:
		e.add("hooks", Fault, "put holdfast on PATH, then run `holdfast install --scope` with each of: "+scopes,
			"doubled: the scopes name the binary differently, so Claude Code runs each")
	}
	if disabledBy != "" {
		e.add("hooks", Fault, "remove that setting", "disabled: %s sets disableAllHooks", disabledBy)
	}
	return programs
}

func reinstall(site setup.Site) string {
	return fmt.Sprintf("run `holdfast install --scope %s`", site.Scope)
}

func (e *exam) checkHooks(site setup.Site, status setup.Status, program string) {
	check, before := string(site.Scope), len(e.Findings)
	missing, doubled, outdated := setup.Compare(status.Hooks, setup.Wanted(program))
	report := func(problem string, hooks []setup.Hook) {
		if len(hooks) > 0 {
			e.add(check, Fault, reinstall(site), "%s: %s %s (%s)", site.Settings, text.Count(len(hooks), "hook"), problem, events(hooks))
		}
	}
	report("missing", missing)
	report("doubled", doubled)
	report("outdated", outdated)
	if path := setup.RecordedPath(program); path != "" && !safefile.Exists(path) {
		e.add(check, Fault, reinstall(site), "the hooks start %s, which is gone", path)
	}
	if !status.Standard {
		e.add(check, Fault, "make it plain JSON", "%s has comments or trailing commas, so Claude Code ignores it", site.Settings)
	}
	if len(e.Findings) == before {
		e.ok(check, "%s in %s", text.Count(len(status.Hooks), "hook"), site.Settings)
	}
}

func events(hooks []setup.Hook) string {
	var names []string
	for _, hook := range hooks {
		names = append(names, hook.Event)
	}
	return strings.Join(slices.Compact(names), ", ")
}

func (e *exam) checkSkill(site setup.Site) {
	check := string(site.Scope)
	switch state, err := site.InspectSkill(); {
	case e.failed(check, err, "move it away, then "+reinstall(site)):
	case state == setup.SkillMissing:
		e.add(check, Warning, reinstall(site), "the compact-prep skill is missing")
	case state == setup.SkillOutdated:
		e.add(check, Warning, reinstall(site), "%s is outdated", site.Skill)
	case state == setup.SkillForeign:
		e.ok(check, "%s is your own", site.Skill)
	}
}
