package session

import (
	"strings"

	"holdfast/core/claude"
	"holdfast/core/claude/decode"
	"holdfast/core/claude/transcript"
	"holdfast/core/conversation/redact"
	"holdfast/core/snapshot/audit"
	"holdfast/core/text"
)

// This file prepares events for a reader: the show command and the UI print what it returns.

// These are the most characters that are shown of a name, a command on one line, and a question or path.
const (
	nameLength     = 80
	commandLength  = 200
	questionLength = 300
)

// A Line is an event as it is shown.
type Line struct {
	Line   int                `json:"line"`
	From   transcript.Speaker `json:"from"`
	About  string             `json:"about,omitempty"`
	Text   string             `json:"text"`
	IsDiff bool               `json:"is_diff,omitempty"`
	Output string             `json:"output,omitempty"`
}

// Describe says who an event is from, and on what occasion. It leaves Text empty.
func Describe(e *transcript.Event) Line {
	about := occasion(e)
	if e.Abandoned {
		about = strings.TrimSuffix("rewound, "+about, ", ")
	}
	return Line{Line: e.Line, From: e.Speaker(), About: about}
}

func occasion(e *transcript.Event) string {
	switch e.Kind {
	case transcript.Prompt:
		return promptOccasion(e)
	case transcript.Plan:
		return "the plan to implement"
	case transcript.ToolCall:
		return redact.Excerpt(e.Call.Tool, nameLength) + callEnding(e.Result)
	case transcript.Compaction:
		return audit.Heading(*e.Boundary)
	case transcript.HookOutput:
		if e.Cut {
			return "from the hook " + redact.Excerpt(e.About, nameLength) + ", cut short by Claude Code"
		}
		return "from the hook " + redact.Excerpt(e.About, nameLength)
	case transcript.JobEnd:
		return "end of " + redact.Excerpt(e.About, nameLength)
	case transcript.Automated:
		return redact.Excerpt(e.About, nameLength)
	}
	return ""
}

func promptOccasion(e *transcript.Event) string {
	if e.Sidechain {
		return "to a subagent"
	}
	switch e.Via {
	case transcript.MidTurn:
		return "typed mid-turn"
	case transcript.CompactText:
		return "to /compact"
	case transcript.Rejection:
		return "refusing " + redact.Excerpt(e.About, nameLength)
	case transcript.Answer:
		return "asked “" + redact.Excerpt(e.About, questionLength) + "”"
	}
	return ""
}

func callEnding(result *transcript.Result) string {
	switch {
	case result == nil || result.Status == transcript.Succeeded:
		return ""
	case result.Status == transcript.Failed:
		return ", failed"
	}
	return ", not run"
}

// Show gives the events on some lines. With details, a tool call has all its input and output.
// Secrets are masked unless raw is set. Control sequences never pass.
func (s *Session) Show(first, last int, details, raw bool) ([]Line, error) {
	clean := redact.Safe
	if raw {
		unmasked, err := decode.ReadUnmasked(s.Path)
		if err != nil {
			return nil, err
		}
		copied := *s
		copied.Transcript = unmasked
		s = &copied
		clean = text.Clean
	}
	events := s.Transcript.Range(first, last)
	if len(events) == 0 && details {
		e, err := s.EventAt(first)
		if err != nil {
			return nil, err
		}
		events = []transcript.Event{*e}
	}
	return show(s.Path, events, details, clean)
}

// ShowEvent gives one event with its details, masked.
func (s *Session) ShowEvent(e *transcript.Event) (Line, error) {
	lines, err := show(s.Path, []transcript.Event{*e}, true, redact.Safe)
	if len(lines) == 0 {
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
	t, err := decode.Read(path)
	if err != nil {
		return nil
	}
	decode.Mask(t.Events, call.Masker) // Claude may have passed on a secret that the user gave.
	lines, _ := show(path, t.Events, false, redact.Safe)
	return lines
}

func show(path string, events []transcript.Event, details bool, clean func(string) string) ([]Line, error) {
	file, err := decode.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	lines := make([]Line, 0, len(events))
	for i := range events {
		e := &events[i]
		detail := decode.Detail{Input: e.Text}
		switch {
		case e.Kind == transcript.TaskReminder:
			continue
		case e.Kind == transcript.ToolCall && details:
			detail, err = file.Detail(e)
			if err != nil {
				return nil, err
			}
		case e.Kind == transcript.ToolCall:
			detail.Input = redact.Excerpt(e.Call.Target, commandLength)
		}
		line := Describe(e)
		line.Text = clean(detail.Input)
		line.Output = clean(detail.Output)
		line.IsDiff = detail.IsDiff
		if detail.IsDiff {
			line.About += " " + redact.Excerpt(e.Call.Target, questionLength)
		}
		lines = append(lines, line)
	}
	return lines, nil
}
