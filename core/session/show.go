package session

import (
	"strings"

	"holdfast/core/audit"
	"holdfast/core/claude"
	"holdfast/core/redact"
	"holdfast/core/text"
	"holdfast/core/transcript"
)

// A Line is an event as it is shown.
type Line struct {
	Line   int    `json:"line"`
	From   string `json:"from"` // user, claude, tool or host
	About  string `json:"about,omitempty"`
	Text   string `json:"text"`
	IsDiff bool   `json:"is_diff,omitempty"`
	Output string `json:"output,omitempty"`
}

// Describe says whose an event is, and on what occasion. The text is left to the caller, to mask.
func Describe(e *transcript.Event) Line {
	l := Line{Line: e.Line, From: "host"}
	switch e.Kind {
	case transcript.Prompt:
		l.From = "user"
		l.About = map[transcript.Via]string{
			transcript.MidTurn: "typed mid-turn", transcript.CompactText: "to /compact",
			transcript.Rejection: "refusing " + redact.Excerpt(e.About, 80), transcript.Answer: "asked “" + redact.Excerpt(e.About, 300) + "”",
		}[e.Via]
	case transcript.Reply:
		l.From = "claude"
	case transcript.Plan:
		l.From, l.About = "claude", "the plan to implement"
	case transcript.ToolCall:
		l.From, l.About = "tool", redact.Excerpt(e.Call.Tool, 80)
		if e.Result != nil && e.Result.Status != transcript.Succeeded {
			l.About += map[transcript.Status]string{transcript.Failed: ", failed", transcript.NotRun: ", not run"}[e.Result.Status]
		}
	case transcript.Compaction:
		l.About = audit.Heading(*e.Boundary)
	case transcript.HookOutput:
		l.About = "from the hook " + redact.Excerpt(e.About, 60)
	case transcript.JobEnd:
		l.About = "end of " + redact.Excerpt(e.About, 60)
	}
	if e.Sidechain && e.Kind == transcript.Prompt {
		l.From, l.About = "claude", "to a subagent"
	} else if e.Abandoned {
		l.About = strings.TrimSuffix("rewound, "+l.About, ", ")
	}
	return l
}

// Show gives the events on some lines. With details, a tool call has all its input and output.
// Secrets are masked unless raw; control sequences never pass.
func (s *Session) Show(first, last int, details, raw bool) ([]Line, error) {
	events := s.Transcript.Range(first, last)
	if len(events) == 0 && details {
		e, err := s.EventAt(first)
		if err != nil {
			return nil, err
		}
		events = []transcript.Event{*e}
	}
	return show(s.Path, events, details, raw)
}

// ShowEvent gives one event with its details, masked.
func (s *Session) ShowEvent(e *transcript.Event) (Line, error) {
	lines, err := show(s.Path, []transcript.Event{*e}, true, false)
	if err != nil {
		return Line{}, err
	}
	return lines[0], nil
}

// Subagent gives the conversation of the subagent that a call ran, or nothing if its file is gone.
func (s *Session) Subagent(call *transcript.Event) []Line {
	if !call.Did(transcript.RunAgent) {
		return nil
	}
	path := claude.SubagentTranscript(s.Path, call.Result.Ref)
	t, err := claude.Read(path)
	if err != nil {
		return nil
	}
	lines, _ := show(path, t.Events, false, false)
	return lines
}

func show(path string, events []transcript.Event, details, raw bool) ([]Line, error) {
	file, err := claude.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	safe := redact.Safe
	if raw {
		safe = text.Clean
	}
	lines := make([]Line, len(events))
	for i := range events {
		e, detail := &events[i], claude.Detail{Input: events[i].Text}
		if e.Kind == transcript.ToolCall && details {
			if detail, err = file.Detail(e); err != nil {
				return nil, err
			}
		} else if e.Kind == transcript.ToolCall {
			detail.Input = redact.Excerpt(e.Call.Target, 200)
		}
		lines[i] = Describe(e)
		lines[i].Text, lines[i].IsDiff, lines[i].Output = safe(detail.Input), detail.IsDiff, safe(detail.Output)
		if detail.IsDiff {
			lines[i].About += " " + redact.Excerpt(e.Call.Target, 300)
		}
	}
	return lines, nil
}
