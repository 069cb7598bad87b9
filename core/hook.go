package core

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"holdfast/core/brief"
	"holdfast/core/host"
	"holdfast/core/parallel"
	"holdfast/core/safefile"
	"holdfast/core/state"
	"holdfast/core/text"
	"holdfast/core/transcript"
)

// HookDeadline is the hook's own, under the timeout that install gives the host.
const HookDeadline = 8 * time.Second

const steeringUnits = 799 // and a newline

// A Hook is one run of the headless hook.
type Hook struct {
	Env         host.Env
	Part, Parts int
	Deadline    time.Duration // reading the payload gets 3/8 of it, the transcript 5/8 and git 7/8

	payload  host.Payload
	project  *Project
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
	if h.payload, err = parallel.Start(input, func() (host.Payload, error) { return host.ReadPayload(stdin) })(); err != nil {
		return err
	}
	type answer struct {
		output   string
		warnings []string
	}
	done, err := parallel.Start(whole, func() (answer, error) {
		own := h // an abandoned run must share nothing
		output := own.answer(asking, reading)
		return answer{output, own.warnings}, nil
	})()
	if err != nil {
		if done.warnings = messages(err); h.payload.Event == host.SessionStart {
			done.output = host.StartOutput("Warning from holdfast, for the user: "+text.Excerpt(err.Error(), 300)+". Its brief is incomplete.", receipt("", done.warnings))
		}
	}
	if done.output != "" {
		_, _ = fmt.Fprintln(stdout, done.output) // a host that has gone away needs no error
	}
	run := state.Run{
		Time: began, Event: text.Excerpt(h.payload.Event, 40), Source: text.Excerpt(string(h.payload.Source), 40), Part: fmt.Sprintf("%d/%d", h.Part, h.Parts),
		Session: ShortID(h.payload.SessionID), Millis: time.Since(began).Milliseconds(), Units: text.Units(done.output),
	}
	for _, warning := range done.warnings {
		run.Warnings = append(run.Warnings, text.Excerpt(warning, 300))
	}
	logging, cancel := context.WithTimeout(context.Background(), h.Deadline/8)
	defer cancel()
	_, _ = parallel.Start(logging, func() (bool, error) { return true, state.Store{Dir: h.Env.StateDir}.LogRun(run) })()
	return nil
}

func (h *Hook) answer(asking, reading context.Context) string {
	if !safefile.Exists(h.payload.Transcript) {
		h.payload.Transcript = cmp.Or(h.Env.Transcript(h.payload.SessionID), h.payload.Transcript)
	}
	h.payload.SessionID = cmp.Or(h.payload.SessionID, host.SessionID(h.payload.Transcript))
	if h.Env.ProjectDir == "" { // the payload's cwd follows the model's cd, so it comes last
		glance, _ := transcript.Peek(h.payload.Transcript)
		h.Env.ProjectDir = cmp.Or(glance.LaunchDir, h.payload.Cwd, h.Env.WorkDir)
	}
	h.project, h.problem = OpenProject(h.Env, h.Env.ProjectDir)
	switch h.payload.Event {
	case host.PreCompact:
		return h.preCompact(reading)
	case host.SessionStart:
		return h.sessionStart(asking, reading)
	case host.SessionEnd:
		h.sessionEnd()
	}
	return ""
}

// load gives the session. When its transcript cannot be read, that is an empty one, which still has its marks.
func (h *Hook) load(ctx context.Context, id, path string) (*Session, error) {
	follower := Follow(h.Env, path)
	follower.ID = id
	s, err := parallel.Start(ctx, follower.Load)()
	if path == "" {
		err = errors.New("the host named no transcript, and none has this session's id")
	}
	if err != nil {
		s = Unwritten(h.Env, id)
	}
	return s, err
}

func (h *Hook) preCompact(ctx context.Context) string {
	if h.payload.AgentID != "" {
		return ""
	}
	s, unread := h.load(ctx, h.payload.SessionID, h.payload.Transcript)
	instruction := strings.TrimSpace(text.Safe(h.payload.Instructions))
	saved := state.Saved{Snapshot: s.saved.Snapshot, Lines: s.saved.Lines, Instruction: instruction}
	if unread == nil {
		saved.Lines = s.Transcript.Lines
		s.saved = saved
		saved.Snapshot = s.Snapshot().Text
	}
	unsaved := h.project.Store().Save(s.ID, func(old *state.Saved) { *old = saved })
	h.warnings = messages(errors.Join(s.Problem, unread, unsaved))
	if steering := strings.TrimSpace(text.Clean(h.project.Config.Instructions)); instruction == "" && steering != "" {
		// The opening words keep a project's text from being read as JSON, which could block the compaction.
		return text.Clip("For the summary: "+text.Defang(steering), steeringUnits)
	}
	return ""
}

func (h *Hook) sessionStart(asking, reading context.Context) string {
	if h.Part > 1 || h.payload.AgentID != "" {
		lessons, _ := h.project.Lessons() // part 1 tells of problems
		return host.StartOutput(brief.Build(brief.Input{Parts: h.Parts, Lessons: lessons, Subagent: true}).Parts[h.Part-1], "")
	}
	var carry carrier
	var note string
	problem := h.problem
	switch h.payload.Source {
	case host.Compact:
		carry, problem = h.afterCompaction(reading, &note)
	case host.Clear:
		carry, problem = h.afterClear(reading)
	}
	built := h.project.brief(asking, h.Parts, carry, errors.Join(problem, h.Env.Export(h.payload.SessionID)))
	h.warnings = built.Warnings
	return host.StartOutput(built.Parts[0], receipt(note, built.Warnings))
}

// afterCompaction builds the snapshot again, since the transcript was not flushed at PreCompact.
func (h *Hook) afterCompaction(ctx context.Context, note *string) (carrier, error) {
	s, unread := h.load(ctx, h.payload.SessionID, h.payload.Transcript)
	if unread == nil && s.Transcript.Lines < s.saved.Lines-1 {
		unread = errors.New("the transcript has shrunk")
	}
	carry := s.carrier()
	if unread != nil && s.saved.Snapshot != "" {
		carry, unread = savedCarrier(s.saved.Snapshot), fmt.Errorf("the snapshot is the one saved before compacting, since %w", unread)
	} else if unread != nil {
		unread = fmt.Errorf("nothing that was said is carried, since %w", unread)
	}
	return func(budget int) (string, []string) {
		carried, warnings := carry(budget)
		if carried != "" {
			*note = fmt.Sprintf("carried %s across the compaction, about %s tokens", text.Count(strings.Count(carried, "\n- "), "item"), text.Round(text.Tokens(carried)))
		}
		return carried, warnings
	}, errors.Join(s.Problem, unread)
}

// afterClear hands the cleared session's pins and notes to the new one, where they outlast its compactions too.
func (h *Hook) afterClear(ctx context.Context) (carrier, error) {
	store := h.project.Store()
	cleared, found := store.JustCleared(h.Env.PID, time.Now())
	if h.Env.PID == "" || !found {
		return nil, h.problem
	}
	marks, own, err := store.Marks(cleared.Session)
	if glance, _ := transcript.Peek(cleared.Transcript); !own && glance.ForkedFrom != "" {
		s, _ := h.load(ctx, cleared.Session, cleared.Transcript)
		marks = s.Marks
	}
	if kept := acrossClear(cleared.Session, marks); len(kept.Pins)+len(kept.Notes) > 0 {
		_, err = store.UpdateMarks(h.payload.SessionID, kept, func(*state.Marks) {})
	}
	return clearCarrier(cleared.Session, marks), errors.Join(h.problem, err)
}

func (h *Hook) sessionEnd() {
	store, now := h.project.Store(), time.Now()
	if h.payload.Reason == host.Clear && h.Env.PID != "" {
		h.warnings = messages(store.NoteCleared(h.Env.PID, state.Cleared{Session: h.payload.SessionID, Transcript: h.payload.Transcript, Time: now}))
	}
	store.Prune(now)
}

// receipt is the line that the user sees.
func receipt(note string, warnings []string) string {
	var said []string
	for _, sentence := range append([]string{note}, warnings...) {
		if sentence != "" {
			said = append(said, text.Excerpt(sentence, 300))
		}
	}
	if said == nil {
		return ""
	}
	return text.Clip("holdfast: "+strings.Join(said, "; "), 1000)
}
