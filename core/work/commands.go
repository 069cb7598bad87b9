package work

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"holdfast/core/text"
	"holdfast/core/transcript"
)

const (
	recentCommands = 500 // how far back a failure can be and still count as open
	commandUnits   = 120
	gap            = " " + text.Ellipsis + " "
)

// A run is a command line and how it ended.
type run struct {
	script
	event   *transcript.Event
	failure string // what it printed, if it failed
}

// A commandHistory is what the shell calls say, the newest first.
type commandHistory struct {
	failing  []run
	passing  []run // one for each kind of check
	lastPass int   // line

	settled []step // a later run, pass or fail, has the say on these
	kinds   map[string]bool
}

// readCommands walks back from the end. A failure that is no check counts only in the last two turns.
func readCommands(events []transcript.Event) commandHistory {
	h, parser := commandHistory{kinds: map[string]bool{}}, syntax.NewParser(syntax.RecoverErrors(4))
	jobs, commands, turns := map[string]string{}, 0, 0
	for i := len(events) - 1; i >= 0 && (commands < recentCommands || h.lastPass == 0 && commands < 10*recentCommands); i-- {
		e := &events[i]
		switch {
		case e.Abandoned:
			continue
		case e.Kind == transcript.JobEnd:
			jobs[e.About] = e.Text
		case e.Kind == transcript.Prompt && e.Via == transcript.Typed && !e.Sidechain:
			turns++
		}
		if e.Kind != transcript.ToolCall || e.Call.Action != transcript.Shell || e.Call.Body != "" || e.Result == nil || e.Result.Status == transcript.NotRun {
			continue
		}
		commands++
		r := run{script: parseScript(parser, e.Call.Target), event: e}
		switch passed, known := r.verdict(jobs[e.Result.Ref]); {
		case !known:
		case passed:
			h.addPass(r, commands <= recentCommands)
		case commands <= recentCommands && (len(r.checks) > 0 || turns < 2):
			h.addFailure(r)
		}
	}
	return h
}

// verdict goes by the exit code, or by the output where a pipe hid that, or by the host's report of a background job.
func (r *run) verdict(report string) (passed, known bool) {
	result := r.event.Result
	r.failure = result.Failure
	switch {
	case len(r.steps) == 0 || r.stashes && len(r.checks) > 0:
		return false, false
	case result.Background:
		r.failure = report
		return !strings.Contains(report, "failed"), strings.Contains(report, "failed") || strings.Contains(report, "completed")
	case result.Status == transcript.Failed:
		return false, !r.searched || result.ExitCode != 1
	}
	return !r.hidden || len(r.checks) == 0 || r.failure == "", true
}

func (h *commandHistory) addPass(r run, recent bool) {
	if r.failure = ""; recent {
		h.settled = append(h.settled, r.steps...)
	}
	known, broken := len(h.kinds), false
	for _, check := range r.checks {
		h.kinds[check.program+" "+strings.Join(check.checks, " ")] = true
		h.lastPass = max(h.lastPass, r.event.Line)
		broken = broken || slices.ContainsFunc(h.failing, func(later run) bool { return slices.ContainsFunc(later.checks, check.covers) })
	}
	if len(h.kinds) > known && !broken {
		h.passing = append(h.passing, r)
	}
}

// addFailure cannot tell which step failed, so each must have been run again.
func (h *commandHistory) addFailure(r run) {
	suspects := r.checks
	if len(suspects) == 0 {
		suspects = r.steps
	}
	if !every(suspects, func(failed step) bool {
		return slices.ContainsFunc(h.settled, func(s step) bool { return s.covers(failed) })
	}) {
		h.failing, h.settled = append(h.failing, r), append(h.settled, suspects...)
	}
}

var outputPlumbing = text.Pattern(`(?:\s*2>&1)?(?:\s*\|\s*(?:head|tail)\b[^|;&]*)*\s*$`)

// shorten returns a command without what only trims its output. Of a long or many-lined one it quotes the steps that matter.
func shorten(command string, steps []step, launchDir string) string {
	if len(steps) > 0 && (len(command) > 2*commandUnits || strings.Contains(strings.TrimSpace(command), "\n")) {
		var sources []string
		for _, s := range steps {
			sources = append(sources, strings.ReplaceAll(s.source, "\\\n", " "))
		}
		if command = strings.Join(sources, gap); steps[0].dir != "" {
			command = "cd " + steps[0].dir + gap + command
		}
	}
	command = strings.TrimPrefix(strings.TrimPrefix(command, "cd "+launchDir+" && "), "cd "+launchDir+gap)
	if rest, moves := strings.CutPrefix(command, "cd "); moves {
		command = "cd " + Relative(rest, launchDir)
	}
	return outputPlumbing().ReplaceAllString(command, "")
}
