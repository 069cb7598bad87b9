// Package doctor checks that holdfast will work in the next session, and says how to fix what will not.
// Start with Examine, which lists the checks. It changes none of the user's files.
package doctor

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"holdfast/core/project"
	"holdfast/core/project/state"
	"holdfast/core/setup"
	"holdfast/core/sys/hint"
)

// A Subject is what is examined.
type Subject struct {
	*project.Project
	ConfigErr error // from opening the project
	Binary    setup.Binary
}

// A Level is how much a finding matters.
type Level string

// A fault makes doctor exit with 1.
const (
	OK      Level = "ok"
	Warning Level = "warning"
	Fault   Level = "fault" // something comes twice or not at all
)

// A Finding is the outcome of a check. All but the OK ones have a fix.
type Finding struct {
	Check   string `json:"check"`
	Level   Level  `json:"level"`
	Message string `json:"message"`
	Fix     string `json:"fix,omitempty"`
}

// A Report is all the findings, and the hook's last runs.
type Report struct {
	Findings []Finding   `json:"findings"`
	Runs     []state.Run `json:"runs"`
}

// Faulty reports whether any finding is a fault.
func (r Report) Faulty() bool {
	return slices.ContainsFunc(r.Findings, func(f Finding) bool { return f.Level == Fault })
}

// Examine runs every check.
func Examine(ctx context.Context, subject Subject) Report {
	e := exam{
		Subject:     subject,
		Report:      Report{Runs: []state.Run{}},
		survey:      setup.Survey(subject.Env, subject.Root),
		transcripts: newestFirst(subject.Env.AllTranscripts()),
	}
	e.checkBinary()
	e.checkScopes()
	launchers := e.checkInstallations()
	installed := len(launchers) > 0
	switchedOff := e.checkSwitches()
	if installed {
		e.checkRecallRule()
		e.checkCommands(ctx, launchers)
	}
	e.checkReview(switchedOff)
	e.checkConfig()
	e.checkLessons()
	e.checkVersion()
	e.checkCleanup()
	e.checkRuns(installed && !switchedOff && e.Config.Enabled)
	return e.Report
}

type exam struct {
	Subject
	Report
	survey      []setup.Inspection
	transcripts []datedFile // of all projects, the last changed first
}

func (e *exam) ok(check, format string, args ...any) {
	e.Findings = append(e.Findings, Finding{check, OK, fmt.Sprintf(format, args...), ""})
}

func (e *exam) warn(check, fix, format string, args ...any) {
	e.Findings = append(e.Findings, Finding{check, Warning, fmt.Sprintf(format, args...), fix})
}

func (e *exam) fault(check, fix, format string, args ...any) {
	e.Findings = append(e.Findings, Finding{check, Fault, fmt.Sprintf(format, args...), fix})
}

// failed records err as a fault, with the fix that it carries or else the one given.
func (e *exam) failed(check string, err error, fix string) bool {
	if err != nil {
		e.fault(check, cmp.Or(hint.Of(err), fix), "%v", err)
	}
	return err != nil
}
