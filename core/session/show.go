package session

import (
	"holdfast/core/claude"
	"holdfast/core/claude/transcript"
	"holdfast/core/conversation"
	"holdfast/core/conversation/load"
)

// This file prepares events for a reader: the show command and the UI print what it returns.

// The most characters that are shown of a command on one line, and of a path.
const (
	commandLength = 200
	pathLength    = 300
)

// A Line is an event as it is shown.
type Line struct {
	Line   int                  `json:"line"`
	From   conversation.Speaker `json:"from"`
	About  string               `json:"about,omitempty"`
	Text   string               `json:"text"`
	IsDiff bool                 `json:"is_diff,omitempty"`
	Output conversation.Text    `json:"output,omitzero"`
}

// A Viewer shows the events of a session, with what only the transcript's file holds.
type Viewer struct {
	session      *Session
	conversation *conversation.Conversation
}

// Viewer returns a viewer that masks secrets.
func (s *Session) Viewer() Viewer { return Viewer{s, s.Conversation} }

// Unmasked returns a viewer that shows secrets. Control sequences still do not pass.
func (v Viewer) Unmasked() (Viewer, error) {
	unmasked, err := load.Unmasked(v.session.Path)
	return Viewer{v.session, unmasked}, err
}

// Range gives the events on some lines. With details, a tool call has all its input and output.
func (v Viewer) Range(first, last int, details bool) ([]Line, error) {
	events := v.conversation.Everything.Range(first, last)
	if len(events) == 0 && details {
		e := v.conversation.Everything.At(first)
		if e == nil {
			return nil, v.session.nothingAt(first, first)
		}
		events = conversation.Events{e}
	}
	return v.show(events, details)
}

// Event gives one event with its details.
func (v Viewer) Event(e *conversation.Event) (Line, error) {
	lines, err := v.show(conversation.Events{e}, true)
	if len(lines) == 0 {
		return Line{}, err
	}
	return lines[0], nil
}

// Subagent gives the conversation of the subagent that a call ran, or nothing if its file is gone.
func (v Viewer) Subagent(call *conversation.Event) []Line {
	if !call.Did(transcript.RunAgent) {
		return nil
	}
	path := claude.SubagentTranscript(v.session.Path, call.Result.Ref)
	subagent, err := load.Options{Known: v.conversation.Secrets}.Read(path)
	if err != nil {
		return nil
	}
	lines, _ := v.show(subagent.Everything, false) // Without details, nothing is read that could fail.
	return lines
}

func (v Viewer) show(events conversation.Events, withDetails bool) ([]Line, error) {
	details := load.DetailsOf(v.session.Path, v.conversation)
	defer details.Close()
	lines := make([]Line, 0, len(events))
	for _, e := range events {
		line := Line{Line: e.Line, From: e.Speaker, About: e.Occasion(), Text: e.Text.String()}
		switch {
		case e.Kind == transcript.TaskReminder:
			continue
		case e.Kind == transcript.ToolCall && withDetails:
			detail, err := details.Of(e)
			if err != nil {
				return nil, err
			}
			line.Text, line.IsDiff, line.Output = detail.Input.String(), detail.IsDiff, detail.Output
		case e.Kind == transcript.ToolCall:
			line.Text = e.Call.Target.Excerpt(commandLength)
		}
		if line.IsDiff {
			line.About += " " + e.Call.Target.Excerpt(pathLength)
		}
		lines = append(lines, line)
	}
	return lines, nil
}
