package doctor

import (
	"runtime"

	"holdfast/core/setup"
)

// firstWithReview is the first version of Claude Code that lends its terminal. The mod names it too.
const firstWithReview = "2.1.333"

// checkReview says whether typing /compact will open the review, or gives the first reason why it will not.
func (e *exam) checkReview(switchedOff bool) {
	const check, closed = "review", "/compact will not open the review: "
	version := e.hostVersion()
	problem, fix := e.modProblem()
	switch {
	case !e.Config.Enabled:
		e.ok(check, closed+`holdfast.json has "enabled": false`)
	case !e.Config.Review:
		e.ok(check, closed+`holdfast.json has "review": false`)
	case runtime.GOOS == "windows":
		e.ok(check, closed+"on Windows, Claude Code cannot lend its terminal")
	case switchedOff:
		e.warn(check, "remove that setting", closed+"disableAllHooks also switches mods off")
	case problem != "":
		e.warn(check, fix, closed+"%s", problem)
	case version != "" && isOlder(version, firstWithReview):
		e.warn(check, "run `claude update`", closed+"it needs Claude Code %s, and this is %s", firstWithReview, version)
	case e.Binary.OnPath == "" && !setup.FindsBinary(e.survey) && setup.PluginLauncher().Fallback(e.Env.Home) == "":
		e.warn(check, putOnPath, closed+"the mod cannot find holdfast")
	case version == "":
		e.ok(check, "/compact will open the review, in Claude Code %s or later", firstWithReview)
	case !setup.PluginEnabled(e.survey) && !e.survey[0].ModIsCurrent():
		e.ok(check, "/compact will open the review, if you start Claude Code in %s and trust that folder", e.Root)
	default:
		e.ok(check, "/compact will open the review")
	}
}

// modProblem says why Claude Code has no current mod to load, or returns "".
func (e *exam) modProblem() (problem, fix string) {
	if setup.PluginEnabled(e.survey) {
		return "", ""
	}
	enabled, file := setup.InForce(e.survey, func(scope setup.Inspection) *bool { return scope.Mod })
	if file != "" && !enabled {
		return file + " disables " + setup.ModID, "enable it with /plugin in Claude Code"
	}
	problem, fix = "the mod is not installed", "run `holdfast install`"
	for _, scope := range e.survey {
		switch {
		case len(scope.Hooks) == 0:
		case scope.ModIsCurrent():
			return "", ""
		case scope.ModIsForeign():
			problem, fix = scope.ModDir()+" is not holdfast's", "move it away, then "+reinstall(scope.Site)
		default:
			problem, fix = "the mod in "+scope.ModDir()+" is missing or outdated", reinstall(scope.Site)
		}
	}
	return problem, fix
}
