package doctor

import (
	"fmt"
	"runtime"
	"slices"

	"holdfast/core/setup"
)

// checkRecallRule says what Claude Code does when Claude runs recall.
func (e *exam) checkRecallRule() {
	const check, undo = "recall", "if you did not mean that, remove the rule and run `holdfast install`"
	inForce := slices.DeleteFunc(slices.Clone(e.survey), func(scope setup.Inspection) bool {
		problem, _ := scope.Ignored()
		return problem != ""
	})
	bash := setup.RecallPermission(inForce, setup.Bash)
	powerShell := setup.RecallPermission(inForce, setup.PowerShell)
	switch {
	case bash.Restricts():
		e.warn(check, undo, "%s", bash.Effect())
	case bash.List == "":
		e.warn(check, e.allowFix(setup.Bash), "Claude has to ask you each time it runs `holdfast recall`")
	case bash.Site.Scope == setup.Project:
		e.ok(check, "Claude may run `holdfast recall` without asking, once you have trusted this folder")
	default:
		e.ok(check, "Claude may run `holdfast recall` without asking")
	}
	switch {
	case powerShell.List == bash.List:
	case powerShell.Restricts():
		e.ok(check, "in PowerShell, %s", powerShell.Effect())
	case powerShell.List == setup.Allow:
		e.ok(check, "%s in %s still allows it in PowerShell", powerShell.Rule, powerShell.Site.Settings)
	case bash.List == setup.Allow && runtime.GOOS == "windows":
		e.warn(check, e.allowFix(setup.PowerShell), "in PowerShell, Claude has to ask you each time")
	}
}

// allowFix says how to add the rule for a tool. A plugin cannot add one.
func (e *exam) allowFix(tool string) string {
	for _, scope := range e.survey {
		if len(scope.Hooks) > 0 {
			return reinstall(scope.Site)
		}
	}
	return fmt.Sprintf(`add %q to "permissions.allow" in %s, or with /permissions in Claude Code`,
		setup.RecallRule(tool), e.Env.InConfig("settings.json"))
}
