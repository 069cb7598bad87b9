package doctor

import (
	"fmt"
	"slices"
	"time"

	"holdfast/core/claude"
	"holdfast/core/state"
)

// The versions of Claude Code that the end-to-end test runs.
const (
	oldestHost  = "2.1.30"
	currentHost = "2.1.358"
)

func (e *exam) checkHost() {
	const check, update = "host", "run `claude update`"
	version := hostVersion(e.Env)
	before := func(other string) bool { return slices.Compare(numbers(version), numbers(other)) < 0 }
	switch {
	case version == "":
		e.ok(check, "no session has recorded Claude Code's version yet")
	case before(oldestHost):
		e.add(check, Warning, update, "Claude Code %s is older than %s, the oldest that is tested", version, oldestHost)
	case before(currentHost):
		e.add(check, Warning, update, "Claude Code %s is older than %s: it may not tell a subagent's compaction from its parent's", version, currentHost)
	default:
		e.ok(check, "Claude Code %s", version)
	}
}

func numbers(version string) []int {
	parts := make([]int, 3)
	_, _ = fmt.Sscanf(version, "%d.%d.%d", &parts[0], &parts[1], &parts[2]) // what is missing counts as 0
	return parts
}

// hostVersion reads the newest transcripts. Asking the client would mean starting it, and PATH may hold another.
func hostVersion(env claude.Env) string {
	const tried = 5
	paths := claude.NewestFirst(env.Transcripts(""))
	for _, path := range paths[:min(tried, len(paths))] {
		if glance, _ := claude.Peek(path); glance.Version != "" {
			return glance.Version
		}
	}
	return ""
}

func (e *exam) checkRuns(installed bool) {
	const check, shown = "runs", 2 * (claude.Parts + 1) // about two compactions
	runs, err := state.Store{Dir: e.Env.StateDir}.Runs()
	switch {
	case e.Env.StateDir == "":
		e.add(check, Fault, "set HOME or XDG_STATE_HOME", "there is no folder to keep state in")
	case e.failed(check, err, "make the file readable, or delete it"):
	case len(runs) > 0:
		e.Runs = runs[max(0, len(runs)-shown):]
		last := runs[len(runs)-1]
		e.ok(check, "the last was %s at %s", last.Event, last.Time.Local().Format(time.DateTime))
	case installed:
		e.add(check, Warning, "start a new Claude Code session; if this stays, check that "+e.Env.StateDir+" can be written", "the hooks have not run yet")
	}
	var told []string
	for _, run := range e.Runs {
		for _, warning := range run.Warnings {
			if !slices.Contains(told, warning) {
				told = append(told, warning)
				e.add(check, Warning, "mend what it names, then try `holdfast brief`", "%s warned: %s", run.Event, warning)
			}
		}
	}
}
