// Package hook answers Claude Code's hook events. Start with Hook.Run.
package hook

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"holdfast/core/claude"
	"holdfast/core/parallel"
	"holdfast/core/project"
	"holdfast/core/redact"
	"holdfast/core/session"
	"holdfast/core/setup"
	"holdfast/core/state"
	"holdfast/core/text"
)

// Deadline is the hook's own, under the timeout that install gives the host.
const Deadline = 8 * time.Second

const steeringUnits = 799 // and a newline

// A Hook is one run of the headless hook.
type Hook struct {
	Env         claude.Env
	Part, Parts int
	Deadline    time.Duration // reading the payload gets 3/8 of it, the transcript 5/8 and git 7/8

	payload  claude.Payload
	project  *project.Project
	problem  error // with the project's config
	warnings []string
}

// Run answers the payload on stdin. An error means that there was no payload, and nothing was printed.
func (h Hook) Run(stdin io.Reader, stdout io.Writer) error {
	began := time.Now()
	until := func(eighths time.Duration, what string) (context.Context, context.CancelFunc) {
		return context.WithDeadlineCause(context.Background(), began.Add(h.Deadline*eighths/8), errors.New(what+" in time"))
	}
	input, cancel := until(3, "no hook payload came on standard input")
	defer cancel()
	reading, cancel := until(5, "the transcript was not read")
	defer cancel()
	asking, cancel := until(7, "git did not answer")
	defer cancel()
	whole, cancel := until(8, "the hook did not finish")
	defer cancel()

	var err error
	if h.payload, err = parallel.Start(input, func() (claude.Payload, error) { return claude.ReadPayload(stdin) })(); err != nil {
		return err
	}
	type answer struct {
		output   string
		warnings []string
	}
	done, err := parallel.Start(whole, func() (answer, error) {
		own := h // an abandoned run must share nothing
		output := own.answer(asking, reading)
		if output != "" && setup.IsDuplicate(own.Env, own.project.Root, own.payload, own.Part) {
			output = ""
		}
		return answer{output, own.warnings}, nil
	})()
	if err != nil {
		if done.warnings = messages(err); h.payload.Event == claude.SessionStart {
			done.output = claude.StartOutput("Warning from holdfast, for the user: "+redact.Excerpt(err.Error(), 300)+". Its brief is incomplete.", receipt("", done.warnings))
		}
	}
	if done.output != "" {
		_, _ = fmt.Fprintln(stdout, done.output) // a host that has gone away needs no error
	}
	run := state.Run{
		Time: began, Event: redact.Excerpt(h.payload.Event, 40), Source: redact.Excerpt(string(h.payload.Source), 40), Part: fmt.Sprintf("%d/%d", h.Part, h.Parts),
		Session: session.ShortID(h.payload.SessionID), Millis: time.Since(began).Milliseconds(), Units: text.Units(done.output),
	}
	for _, warning := range done.warnings {
		run.Warnings = append(run.Warnings, redact.Excerpt(warning, 300))
	}
	logging, cancel := context.WithTimeout(context.Background(), h.Deadline/8)
	defer cancel()
	_, _ = parallel.Start(logging, func() (bool, error) { return true, state.Store{Dir: h.Env.StateDir}.LogRun(run) })()
	return nil
}

func (h *Hook) answer(asking, reading context.Context) string {
	h.openProject()
	switch h.payload.Event {
	case claude.PreCompact:
		return h.preCompact(reading)
	case claude.SessionStart:
		return h.sessionStart(asking, reading)
	case claude.SessionEnd:
		h.sessionEnd()
	}
	return ""
}

// receipt is the line that the user sees.
func receipt(note string, warnings []string) string {
	var said []string
	for _, sentence := range append([]string{note}, warnings...) {
		if sentence != "" {
			said = append(said, redact.Excerpt(sentence, 300))
		}
	}
	if said == nil {
		return ""
	}
	return text.Clip("holdfast: "+strings.Join(said, "; "), 1000)
}
