// Package hook answers Claude Code's hook events. Start with Hook.Run, which reads the payload and calls one
// function for each event: compact.go has PreCompact, start.go SessionStart, clear.go SessionEnd, subagent.go
// SubagentStart, and remind.go the prompts and tool calls.
package hook

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"holdfast/core/claude"
	"holdfast/core/conversation/redact"
	"holdfast/core/project"
	"holdfast/core/project/state"
	"holdfast/core/session"
	"holdfast/core/setup"
	"holdfast/core/sys/parallel"
	"holdfast/core/text"
)

// Timeouts say when the hook gives up on each step. All but Log count from the start of the run.
type Timeouts struct {
	Payload    time.Duration
	Transcript time.Duration
	Git        time.Duration
	Answer     time.Duration
	Log        time.Duration
}

// DefaultTimeouts leave time to answer without a step that hangs, before Claude Code ends the hook.
func DefaultTimeouts() Timeouts {
	return Timeouts{
		Payload:    3 * time.Second,
		Transcript: 5 * time.Second,
		Git:        7 * time.Second,
		Answer:     8 * time.Second,
		Log:        time.Second,
	}
}

const (
	steeringUnits = 799 // 800 with its newline
	warningUnits  = 300
)

// A Hook is one run of the headless hook.
type Hook struct {
	Env         claude.Env
	Part, Parts int
	Timeouts    Timeouts

	began     time.Time
	payload   claude.Payload
	project   *project.Project
	configErr error
	warnings  []string
}

type answer struct {
	output   string
	warnings []string
}

// Run answers the payload on stdin. An error means that there was no payload, and nothing was printed.
func (h Hook) Run(stdin io.Reader, stdout io.Writer) error {
	h.began = time.Now()
	payloadCtx, cancel := h.deadline(h.Timeouts.Payload, "no hook payload came on standard input in time")
	defer cancel()
	payload, err := parallel.Start(payloadCtx, func() (claude.Payload, error) { return claude.ReadPayload(stdin) })()
	if err != nil {
		return err
	}
	h.payload = payload

	answerCtx, cancel := h.deadline(h.Timeouts.Answer, "the hook did not finish in time")
	defer cancel()
	result, err := parallel.Start(answerCtx, func() (answer, error) {
		own := h // A run that is abandoned goes on in the background, so it works on a copy.
		output := own.dispatch()
		return answer{output, own.warnings}, nil
	})()
	if err != nil {
		result = h.failure(err)
	}
	if result.output != "" {
		_, _ = fmt.Fprintln(stdout, result.output) // If Claude Code has gone away, nobody could read the error.
	}
	// Tool calls and subagents are many. They would push the compaction's runs out of the log.
	if !claude.IsReminderEvent(h.payload.Event) && (h.payload.Event != claude.SubagentStart || result.warnings != nil) {
		h.log(result)
	}
	return nil
}

func (h *Hook) deadline(after time.Duration, cause string) (context.Context, context.CancelFunc) {
	return context.WithDeadlineCause(context.Background(), h.began.Add(after), errors.New(cause))
}

// dispatch handles the event and returns what to print.
func (h *Hook) dispatch() string {
	h.openProject()
	if !h.project.Config.Enabled {
		if h.payload.Event == claude.SessionEnd || h.payload.Event == claude.SessionStart && h.Part == 1 {
			session.ForgetDeleted(h.project) // It may have been switched off since the last session.
		}
		return ""
	}
	if claude.IsReminderEvent(h.payload.Event) {
		return h.remind()
	}
	readCtx, cancel := h.deadline(h.Timeouts.Transcript, "the transcript was not read in time")
	defer cancel()
	gitCtx, cancel := h.deadline(h.Timeouts.Git, "git did not answer in time")
	defer cancel()

	var output string
	switch h.payload.Event {
	case claude.PreCompact:
		output = h.preCompact(readCtx)
	case claude.SessionStart:
		recordErr := h.recordBrief()
		output = h.sessionStart(gitCtx, readCtx)
		h.warnings = append(h.warnings, messages(recordErr)...)
	case claude.SubagentStart:
		output = h.subagentStart(readCtx)
	case claude.SessionEnd:
		h.sessionEnd()
	}
	if output != "" && h.isDuplicate() {
		return ""
	}
	return output
}

// isDuplicate reports whether another installation of the hooks answers this event.
func (h *Hook) isDuplicate() bool {
	return setup.IsDuplicate(h.Env, h.project.Root, h.payload, h.Part)
}

// failure is the answer of a run that timed out or panicked.
func (h *Hook) failure(err error) answer {
	result := answer{warnings: messages(err)}
	if h.payload.Event == claude.SessionStart {
		cause := redact.Excerpt(err.Error(), warningUnits)
		forModel := "Warning from holdfast, for the user: " + cause + ". Its brief is incomplete."
		result.output = claude.StartOutput(forModel, receipt("", result.warnings))
	}
	return result
}

// log records the run for doctor. A log that cannot be written must not fail the hook.
func (h *Hook) log(result answer) {
	const nameUnits = 40
	run := state.Run{
		Time:    h.began,
		Event:   redact.Excerpt(h.payload.Event, nameUnits),
		Source:  redact.Excerpt(string(h.payload.Source), nameUnits),
		Part:    fmt.Sprintf("%d/%d", h.Part, h.Parts),
		Session: session.ShortID(h.payload.SessionID),
		Millis:  time.Since(h.began).Milliseconds(),
		Units:   text.Units(result.output),
	}
	for _, warning := range result.warnings {
		run.Warnings = append(run.Warnings, redact.Excerpt(warning, warningUnits))
	}
	ctx, cancel := context.WithTimeout(context.Background(), h.Timeouts.Log)
	defer cancel()
	store := state.Store{Dir: h.Env.StateDir}
	_, _ = parallel.Start(ctx, func() (bool, error) { return true, store.LogRun(run) })()
}

// receipt is the line that the user sees.
func receipt(note string, warnings []string) string {
	const receiptUnits = 1000
	var sentences []string
	for _, sentence := range append([]string{note}, warnings...) {
		if sentence != "" {
			sentences = append(sentences, redact.Excerpt(sentence, warningUnits))
		}
	}
	if sentences == nil {
		return ""
	}
	return text.Clip("holdfast: "+strings.Join(sentences, "; "), receiptUnits)
}
