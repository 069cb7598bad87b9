package setup

import (
	"slices"

	"holdfast/core/sys/jsonedit"
)

// How many days Claude Code keeps a session after its last use: by default, and the most that install sets.
const (
	DefaultHistoryDays = 30
	MaxHistoryDays     = 36500
)

// HistoryChosen reports whether any scope says how long Claude Code keeps sessions.
func HistoryChosen(survey []Inspection) bool {
	return slices.ContainsFunc(survey, func(scope Inspection) bool { return scope.CleanupDays != nil })
}

// KeepHistory makes Claude Code keep sessions for 1 to MaxHistoryDays days. It writes to the user's settings whatever
// the scope, because a session in any project cleans up after all of them.
func (s Site) KeepHistory(days int, dryRun bool) (Result, error) {
	result := Result{dryRun: dryRun}
	user, err := Locate(s.env, s.Root, User)
	if err != nil {
		return result, err
	}
	for _, scope := range Survey(s.env, s.Root) {
		switch old := scope.CleanupDays; {
		case old == nil:
		case scope.Scope == User && *old > days:
			result.warn("cleanupPeriodDays was %d, and Claude Code will now delete older sessions", *old)
		case scope.Scope != User && *old > 0 && *old < days:
			result.warn("%s sets cleanupPeriodDays to %d, which wins whenever Claude Code runs here",
				scope.Settings, *old)
		}
	}
	result.apply(user.Settings, keepEncoding(func(old []byte) ([]byte, error) {
		return jsonedit.SetNumber(old, "cleanupPeriodDays", days)
	}))
	return result, result.err
}
