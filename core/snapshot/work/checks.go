package work

import (
	"slices"
	"strings"

	"holdfast/core/claude/transcript"
	"holdfast/core/conversation"
)

// A failed command that is not a check is reported only while it is this recent. After that it was worked around.
const (
	recentTurns        = 2
	recentCommandCount = 10
)

// oldFailureTurns is the number of turns after which a failed check counts as old.
const oldFailureTurns = 10

// An outcome is what the transcript shows of a step's result.
type outcome uint8

const (
	unknown outcome = iota
	passed
	failed
)

// A finding is the steps of one command that had the same outcome.
type finding struct {
	Run
	outcome outcome
	turns   int // The user has begun this many turns since.
	steps   []*step
	shown   []*step // These are the steps that are printed.
}

func (f *finding) moment() moment { return moment{f.Line, f.steps[len(f.steps)-1].index} }

// A checkHistory settles the state of the checks. It is given the commands from the newest to the oldest,
// so the first run of a check that it sees is the one that counts.
type checkHistory struct {
	where    *folders
	later    []*finding // These are all the findings so far, reported or not.
	reported []*finding
	kinds    map[string]int // This is the line of the latest run of each kind of check that did not fail.

	lastPass   moment
	lastRun    moment // A check passed here, or may have.
	lastCommit int
}

func readChecks(commands []command, jobEnds map[string]jobEnd, options Options, where *folders) *checkHistory {
	h := &checkHistory{where: where, kinds: map[string]int{}}
	for i, c := range commands {
		if !c.Result.Commit.IsEmpty() {
			h.lastCommit = max(h.lastCommit, c.Line)
		}
		result := c.Result
		if result.Background {
			result = jobEnds[result.Ref].result
		}
		if c.Rewound || result == nil || result.Status == transcript.NotRun || c.stashesAndRestores() {
			continue
		}
		steps := slices.DeleteFunc(slices.Clone(c.steps), func(s *step) bool {
			return where.isScratch(s.dir) || s.paths != nil && every(s.paths, where.isScratch)
		})
		hasCheck := slices.ContainsFunc(steps, func(s *step) bool { return s.role == check })
		endIsStored := result.Verdict == transcript.Truncated && result.Stored != ""
		if hasCheck && endIsStored && options.WithStoredOutput != nil {
			whole := options.WithStoredOutput(*result)
			result = &whole
		}
		if i < recentCommandCount && c.turns < recentTurns {
			h.addActions(c, steps, result)
		}
		if hasCheck {
			h.addChecks(c, steps, result)
		}
	}
	return h
}

func (h *checkHistory) addChecks(c command, steps []*step, result *conversation.Result) {
	var byOutcome [failed + 1][]*step
	for _, s := range steps {
		if s.role == check {
			got := outcomeOf(s, c.steps, result)
			byOutcome[got] = append(byOutcome[got], s)
		}
	}
	for _, got := range []outcome{failed, passed, unknown} {
		if byOutcome[got] != nil {
			h.add(newFinding(c, byOutcome[got], got, result))
		}
	}
}

// addActions records a recent command that is not a check, such as a push or a deployment.
func (h *checkHistory) addActions(c command, steps []*step, result *conversation.Result) {
	var actions []*step
	for _, s := range steps {
		if s.role == action && (s.setsExit || result.Status == transcript.Succeeded) {
			actions = append(actions, s)
		}
	}
	// Nothing is said if the failure may be a probe's or a one-liner's, or is plainly a check's.
	hasOtherCause := slices.ContainsFunc(c.steps, func(s *step) bool {
		isFailedCheck := s.role == check && result.Verdict == transcript.ReportsFailure
		return isFailedCheck || s.setsExit && (s.role == probe || s.role == throwaway)
	})
	hasEvidence := result.ExitCode > 0 && !result.Killed || result.Verdict == transcript.ReportsFailure ||
		result.Verdict == transcript.ReportsError
	switch {
	case actions == nil:
	case result.Status == transcript.Succeeded:
		h.later = append(h.later, newFinding(c, actions, passed, result))
	case hasEvidence && !hasOtherCause && !slices.ContainsFunc(actions, h.isExperiment):
		f := newFinding(c, actions, failed, result)
		// A check on the same line may be what failed, so it is named too.
		isInnocent := func(s *step) bool { return !s.setsExit || s.role == plumbing }
		f.shown = slices.DeleteFunc(slices.Clone(steps), isInnocent)
		h.add(f)
	}
}

// isExperiment reports whether a step runs a temporary file, or lines of code that it is given as an argument.
func (h *checkHistory) isExperiment(s *step) bool {
	if s.program == "git" || s.program == "gh" { // Their long arguments and temporary files are messages.
		return false
	}
	return strings.Contains(s.source, "\n") || slices.ContainsFunc(s.words, func(word string) bool {
		return strings.HasPrefix(word, "/") && h.where.isScratch(word)
	})
}

// outcomeOf goes by the exit code where that belongs to the check, and otherwise by the output.
func outcomeOf(s *step, all []*step, result *conversation.Result) outcome {
	exitedWell := result.Status == transcript.Succeeded
	sawAllLines := s.firstLines == 0 || int(result.OutputLines) < s.firstLines
	mayBeAnothers := slices.ContainsFunc(all, func(other *step) bool {
		return (other.role == action || other.role == throwaway) && (!other.setsExit || !exitedWell)
	})
	// In "lint; test > log", the only report of success is the other check's.
	successMayBeAnothers := (s.redirected || s.optional) && slices.ContainsFunc(all, func(other *step) bool {
		return other != s && other.role == check
	})
	switch {
	case s.detached:
		return unknown
	case s.setsExit && exitedWell && !result.Killed:
		return passed
	case result.Verdict == transcript.ReportsFailure, result.Verdict == transcript.ReportsError && !mayBeAnothers:
		return failed
	case result.Killed:
		return unknown
	case s.setsExit && every(all, isCheckOrHarmless):
		return failed
	case s.setsExit, s.hidesFails, !sawAllLines, successMayBeAnothers:
		return unknown
	case result.Verdict == transcript.ReportsSuccess && exitedWell:
		return passed
	case result.Verdict == transcript.Silent && exitedWell && !s.filtered && !s.optional:
		return passed
	}
	return unknown
}

func isCheckOrHarmless(s *step) bool { return s.role == check || s.role == plumbing || !s.setsExit }

func newFinding(c command, steps []*step, got outcome, result *conversation.Result) *finding {
	f := &finding{outcome: got, turns: c.turns, steps: steps, shown: steps}
	f.Line = c.Line
	f.IsCheck = steps[0].role == check
	if got == failed {
		f.Failure = result.Failure.String()
		f.ExitCode = int(result.ExitCode)
	}
	return f
}

func (h *checkHistory) add(f *finding) {
	if f.outcome == failed {
		h.addFailure(f)
	} else {
		h.addPassOrUnknown(f)
	}
	h.later = append(h.later, f)
}

// addFailure reports a failure unless later runs have replaced it.
// It cannot tell which step failed, so all must have run again.
func (h *checkHistory) addFailure(f *finding) {
	var reruns []*finding
	for _, s := range f.steps {
		at := slices.IndexFunc(h.later, func(later *finding) bool {
			return slices.ContainsFunc(later.steps, func(rerun *step) bool { return rerun.covers(s) })
		})
		if at >= 0 {
			reruns = append(reruns, h.later[at])
		}
	}
	if len(reruns) == len(f.steps) {
		h.noteEarlierFailure(f, reruns)
		return
	}
	for _, later := range h.later {
		for _, s := range later.steps {
			if later.outcome != passed || !f.IsCheck || !slices.ContainsFunc(f.steps, s.overlaps) {
				continue
			}
			if s.isNamedIn(f.Failure) { // The very test that was seen to fail has passed.
				return
			}
			f.PartPassed = max(f.PartPassed, later.Line)
		}
	}
	h.reported = append(h.reported, f)
}

// noteEarlierFailure marks the reruns whose result is not known, if no pass lies between them and the failure.
func (h *checkHistory) noteEarlierFailure(f *finding, reruns []*finding) {
	for _, rerun := range reruns {
		passedSince := slices.ContainsFunc(h.later, func(later *finding) bool {
			return later.outcome == passed && anyCovers(later.steps, f.steps)
		})
		if rerun.outcome == unknown && !passedSince {
			rerun.FailedAt = max(rerun.FailedAt, f.Line)
		}
	}
}

func anyCovers(steps, others []*step) bool {
	return slices.ContainsFunc(steps, func(s *step) bool { return slices.ContainsFunc(others, s.covers) })
}

// addPassOrUnknown reports the steps that are the latest run of their kind, and that have not failed since.
func (h *checkHistory) addPassOrUnknown(f *finding) {
	if f.moment().after(h.lastRun) {
		h.lastRun = f.moment()
	}
	if f.outcome == passed && f.moment().after(h.lastPass) {
		h.lastPass = f.moment()
	}
	var latest []*step
	for _, s := range f.steps {
		kind := s.program + " " + strings.Join(s.kinds, " ")
		if line, seen := h.kinds[kind]; seen && line != f.Line {
			continue
		}
		h.kinds[kind] = f.Line
		isReplaced := slices.ContainsFunc(h.later, func(later *finding) bool {
			own := []*step{s}
			partFailed := later.outcome == failed && anyCovers(own, later.steps)
			return partFailed || anyCovers(later.steps, own)
		})
		if !isReplaced {
			latest = append(latest, s)
		}
	}
	if latest != nil {
		f.shown = latest
		h.reported = append(h.reported, f)
	}
}

// report adds the findings to the state.
func (h *checkHistory) report(state *State, lastEdit moment) {
	for _, f := range h.reported {
		run := f.Run
		run.EditedSince = lastEdit.after(f.moment())
		run.Dir = h.where.label(f.shown[0].dir)
		for _, s := range f.shown {
			run.Commands = append(run.Commands, s.source)
		}
		switch f.outcome {
		case passed:
			state.Passing = append(state.Passing, run)
		case unknown:
			if run.FailedAt > 0 || !run.EditedSince {
				state.Unknown = append(state.Unknown, run)
			}
		case failed:
			// Once the code was changed and checked in another way, an old failure says nothing about it.
			isOld := h.lastCommit > f.Line || f.turns >= oldFailureTurns
			if !isOld || !run.EditedSince || h.lastPass.line <= f.Line {
				state.Failing = append(state.Failing, run)
			}
		}
	}
}
