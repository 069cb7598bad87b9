package doctor

import (
	"fmt"
	"slices"
	"strings"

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
		if len(scope.Hooks) > 0 || scope.Plugin != nil {
			e.checkAccepted(scope)
		}
	}
}

func reinstall(site setup.Site) string {
	if site.Scope == setup.User {
		return "run `holdfast install` again"
	}
	return fmt.Sprintf("run `holdfast install --scope %s` again", site.Scope)
}

// checkHooks compares a scope's hooks and skills with what install writes.
func (e *exam) checkHooks(scope setup.Inspection) {
	check, fix := string(scope.Scope), reinstall(scope.Site)
	found := text.Count(len(scope.Hooks), "hook") + " in " + scope.Settings
	if slices.Equal(scope.Hooks, scope.Launcher.Hooks()) {
		e.ok(check, "%s", found)
	} else {
		e.fault(check, fix, "%s: some are missing, doubled or outdated", found)
	}
	for _, skill := range scope.Skills() {
		change, err := safefile.Plan(skill.Path, skill.Update)
		if !e.failed(check, err, "move it away, then "+fix) && change.Made() {
			e.warn(check, fix, "the %s skill is missing or outdated", skill.Name)
		}
	}
}

// checkAccepted looks for the known reasons why Claude Code silently ignores a whole settings file.
func (e *exam) checkAccepted(scope setup.Inspection) {
	check := string(scope.Scope)
	if !scope.Standard {
		const problem = "%s has comments or trailing commas, so Claude Code ignores it"
		e.fault(check, "make it plain JSON", problem, scope.Settings)
	}
	if scope.CleanupDays != nil && *scope.CleanupDays < 1 {
		const problem = "cleanupPeriodDays in %s is not a number of at least 1, so Claude Code ignores the whole file"
		e.fault(check, "to keep transcripts, set it to a large number such as 3650", problem, scope.Settings)
	}
}

// checkInstallations looks at the scopes and the plugin together. It returns how their hooks find holdfast.
func (e *exam) checkInstallations() (launchers []setup.Launcher) {
	const check = "hooks"
	var scopes []string
	for _, scope := range e.survey {
		if len(scope.Hooks) > 0 {
			scopes = append(scopes, string(scope.Scope))
			launchers = append(launchers, scope.Launcher)
		}
	}
	switch {
	case setup.PluginEnabled(e.survey):
		e.ok("plugin", "enabled")
		launchers = append(launchers, setup.PluginLauncher())
		if len(scopes) > 0 {
			fix := "disable the plugin, or run `holdfast uninstall --scope` with: " + strings.Join(scopes, ", ")
			e.warn(check, fix, "both the plugin and the settings have them; only one answers, but both take time")
		}
	case len(scopes) == 0:
		e.fault(check, "run `holdfast install`", "missing: no scope has them, and the plugin is not enabled")
	}
	return slices.Compact(launchers)
}

// checkSwitches reports whether a setting turns all hooks off.
func (e *exam) checkSwitches() (off bool) {
	for _, scope := range slices.Backward(e.survey) {
		if scope.Disabled == nil {
			continue
		}
		if *scope.Disabled {
			e.fault("hooks", "remove that setting", "disabled: %s sets disableAllHooks", scope.Settings)
			off = true
		}
		break
	}
	return off
}

func (e *exam) checkRecallRule() {
	const check = "recall"
	if slices.ContainsFunc(e.survey, func(scope setup.Inspection) bool { return scope.AllowsRecall }) {
		e.ok(check, "Claude may run `holdfast recall` without asking")
		return
	}
	fix := fmt.Sprintf(`add %q to "permissions.allow" in %s, or with /permissions in Claude Code`,
		setup.RecallRule, e.Env.InConfig("settings.json"))
	for _, scope := range e.survey {
		if len(scope.Hooks) > 0 {
			fix = reinstall(scope.Site)
			break
		}
	}
	e.warn(check, fix, "Claude has to ask you each time it runs `holdfast recall`")
}
