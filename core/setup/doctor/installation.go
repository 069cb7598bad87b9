package doctor

import (
	"fmt"
	"slices"
	"strings"

	"holdfast/core/claude"
	"holdfast/core/setup"
	"holdfast/core/sys/safefile"
	"holdfast/core/text"
)

const putOnPath = "put holdfast in a folder on PATH, for example with `go install ./cmd/holdfast`"

func (e *exam) checkBinary() {
	const check = "binary"
	switch {
	case e.Binary.OnPath == "":
		e.warn(check, putOnPath, "holdfast is not on PATH")
	case !safefile.Same(e.Binary.OnPath, e.Binary.Running):
		const fix = "replace that file with the one you mean to use"
		e.warn(check, fix, "PATH leads to %s, and this is %s", e.Binary.OnPath, e.Binary.Running)
	default:
		e.ok(check, "%s is on PATH", e.Binary.OnPath)
	}
}

// checkScopes looks at each settings file on its own.
func (e *exam) checkScopes() {
	for _, scope := range e.survey {
		check := string(scope.Scope)
		if e.failed(check, scope.Err, "fix the file") {
			continue
		}
		if len(scope.Hooks) == 0 {
			e.ok(check, "not installed")
		} else {
			e.checkHooks(scope)
		}
		if problem, fix := scope.Ignored(); problem != "" && (len(scope.Hooks) > 0 || scope.Plugin != nil) {
			e.fault(check, fix, "%s", problem)
		}
	}
}

func reinstall(site setup.Site) string { return "run `" + site.InstallCommand() + "` again" }

// checkHooks compares a scope's hooks and skills with what install writes.
func (e *exam) checkHooks(scope setup.Inspection) {
	check, fix := string(scope.Scope), reinstall(scope.Site)
	before := len(e.Findings)
	missing, doubled, outdated := setup.Compare(scope.Hooks)
	// Without these two nothing is carried. An older installation lacks only others.
	isEssential := func(h setup.Hook) bool {
		return h.Event == claude.PreCompact || h.Event == claude.SessionStart && !h.InBackground()
	}
	if slices.ContainsFunc(missing, isEssential) {
		e.fault(check, fix, "%s lacks %s", scope.Settings, describe(missing))
	} else if missing != nil {
		e.warn(check, fix, "%s lacks %s", scope.Settings, describe(missing))
	}
	if doubled != nil {
		e.fault(check, fix, "%s has %s twice", scope.Settings, describe(doubled))
	}
	if outdated != nil {
		e.warn(check, fix, "%s has %s in an older or edited form", scope.Settings, describe(outdated))
	}
	if len(e.Findings) == before {
		e.ok(check, "%s in %s", text.Count(len(scope.Hooks), "hook"), scope.Settings)
	}
	for _, skill := range scope.Skills() {
		change, err := safefile.Plan(skill.Path, skill.Update)
		if !e.failed(check, err, "move it away, then "+fix) && change.Made() {
			e.warn(check, fix, "the %s skill is missing or outdated", skill.Name)
		}
	}
}

// describe counts hooks, which are sorted by event, and names their events.
func describe(hooks []setup.Hook) string {
	var events []string
	for _, hook := range hooks {
		events = append(events, hook.Event)
	}
	return fmt.Sprintf("%s (%s)", text.Count(len(hooks), "hook"), strings.Join(slices.Compact(events), ", "))
}

// checkInstallations looks at the scopes and the plugin together. It returns how their hooks find holdfast.
func (e *exam) checkInstallations() (launchers []setup.Launcher) {
	const check = "hooks"
	var scopes []string
	for _, scope := range e.survey {
		if len(scope.Hooks) > 0 {
			scopes = append(scopes, string(scope.Scope))
		}
		for _, hook := range scope.Hooks {
			if launcher := hook.Launcher(); !slices.Contains(launchers, launcher) {
				launchers = append(launchers, launcher)
			}
		}
	}
	// Hooks without a label cannot tell each other apart.
	unlabelled := slices.DeleteFunc(slices.Clone(launchers), func(l setup.Launcher) bool { return l.Label != "" })
	if len(scopes) > 1 && len(unlabelled) > 1 {
		fix := "run `holdfast install --scope` with each of: " + strings.Join(scopes, ", ")
		e.fault(check, fix, "doubled: the scopes name the binary differently, so Claude Code runs each")
	}
	switch {
	case setup.PluginEnabled(e.survey):
		e.checkPlugin()
		launchers = append(launchers, setup.PluginLauncher())
		if len(scopes) > 0 {
			fix := "disable the plugin, or run `holdfast uninstall --scope` with: " + strings.Join(scopes, ", ")
			e.warn(check, fix, "both the plugin and the settings have them; only one answers, but both take time")
		}
	case len(scopes) == 0:
		e.fault(check, "run `holdfast install`", "missing: no scope has them, and the plugin is not enabled")
	}
	return launchers
}

// checkPlugin looks at the copy of the plugin that Claude Code has made, which install cannot update.
func (e *exam) checkPlugin() {
	const check, fix = "plugin", "update its clone, then run `claude plugin update holdfast@holdfast`"
	hooks := setup.InstalledPluginHooks(e.Env)
	missing, _, outdated := setup.Compare(hooks)
	switch {
	case hooks != nil && missing != nil:
		e.warn(check, fix+"; or remove it and run `holdfast install`", "enabled, but it lacks %s", describe(missing))
	case outdated != nil:
		e.warn(check, fix, "enabled, but it has %s in an older form", describe(outdated))
	default:
		e.ok(check, "enabled")
	}
}

// checkSwitches reports whether a setting turns all hooks off.
func (e *exam) checkSwitches() bool {
	off, file := setup.InForce(e.survey, func(scope setup.Inspection) *bool { return scope.Disabled })
	if off {
		e.fault("hooks", "remove that setting", "disabled: %s sets disableAllHooks", file)
	}
	return off
}
