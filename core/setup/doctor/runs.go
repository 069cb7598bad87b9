package doctor

import (
	"slices"
	"time"

	"holdfast/core/claude"
	"holdfast/core/project/state"
	"holdfast/core/session"
	"holdfast/core/setup"
	"holdfast/core/sys/safefile"
)

// checkRuns reads the hooks' log. Expected says whether the hooks are installed and switched on.
func (e *exam) checkRuns(expected bool) {
	const check = "runs"
	const shown = 2 * (claude.Parts + 1) // about two compactions
	if e.Env.StateDir == "" {
		e.fault(check, "set HOME or XDG_STATE_HOME", "there is no folder to keep state in")
		return
	}
	runs, err := e.Store().Runs()
	if e.failed(check, err, "make the file readable, or delete it") {
		return
	}
	silent := e.silentSession(runs)
	switch {
	case expected && silent != "":
		fix := "open /hooks in a new Claude Code session: if holdfast is not listed, /doctor names the setting " +
			"that is wrong; if it is, check that " + e.Env.StateDir + " can be written"
		e.fault(check, fix, "session %s began after the install, and no hook ran in it", silent)
	case len(runs) > 0:
		last := runs[len(runs)-1]
		e.ok(check, "the last was %s at %s", last.Event, last.Time.Local().Format(time.DateTime))
	case expected:
		e.warn(check, "start a new Claude Code session", "the hooks have not run yet")
	}

	e.Runs = append(e.Runs, runs[max(0, len(runs)-shown):]...)
	var told []string
	for _, run := range e.Runs {
		for _, warning := range run.Warnings {
			if !slices.Contains(told, warning) {
				told = append(told, warning)
				e.warn(check, "fix what it names, then try `holdfast brief`", "%s warned: %s", run.Event, warning)
			}
		}
	}
}

// silentSession returns the short id of the newest session that the installed hooks apply to, if none ran in it.
func (e *exam) silentSession(runs []state.Run) string {
	// The hooks are certain only since the last change of their settings, so correcting those also clears the fault.
	var installed time.Time
	everywhere := false
	for _, scope := range e.survey {
		if len(scope.Hooks) > 0 || scope.Plugin != nil && *scope.Plugin {
			installed = slices.MaxFunc([]time.Time{installed, modified(scope.Settings)}, time.Time.Compare)
			everywhere = everywhere || scope.Scope == setup.User
		}
	}
	ranSince := func(since time.Time) bool {
		return slices.ContainsFunc(runs, func(run state.Run) bool { return run.Time.After(since) })
	}
	for _, file := range e.transcripts {
		if file.modified.Before(installed) {
			break
		}
		summary, _ := claude.Peek(file.path)
		inProject := safefile.Under(safefile.Resolve(e.Root), safefile.Resolve(summary.LaunchDir))
		// Another project may switch its hooks off, so its session counts only while no hook has run anywhere.
		if summary.Began.After(installed) && (inProject || everywhere && !ranSince(installed)) {
			// The log is short, so a later run may have pushed this session's runs out of it.
			id := session.ShortID(claude.SessionID(file.path))
			ranInIt := func(run state.Run) bool { return run.Session == id }
			if ranSince(summary.Began) || slices.ContainsFunc(runs, ranInIt) {
				return ""
			}
			return id
		}
	}
	return ""
}
