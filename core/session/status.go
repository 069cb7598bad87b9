package session

import (
	"slices"

	"holdfast/core/claude/transcript"
	"holdfast/core/conversation"
	"holdfast/core/conversation/load"
	"holdfast/core/snapshot/work"
	"holdfast/core/text"
)

// A Status is where a session's work stood at its end.
type Status struct {
	Stopped       Stop `json:"stopped,omitempty"`
	FailingChecks int  `json:"failing_checks"` // 1 if the last check failed
	OpenTasks     int  `json:"open_tasks"`
	Compactions   int  `json:"compactions"`
}

// A Stop says why a session's last turn has no answer at its end. It is "" if it has one.
type Stop string

// The ways in which a turn stops early.
const (
	Interrupted Stop = "interrupted" // by the user
	Unanswered  Stop = "unanswered"  // nothing follows the request
	CutOff      Stop = "cut off"     // nothing follows a tool call
)

// Unfinished gives the reasons why the work is not done, as in "interrupted", "check failed" and "3 open tasks".
func (s Status) Unfinished() (reasons []string) {
	if s.Stopped != "" {
		reasons = append(reasons, string(s.Stopped))
	}
	if s.FailingChecks > 0 {
		reasons = append(reasons, "check failed")
	}
	if s.OpenTasks > 0 {
		reasons = append(reasons, text.Count(s.OpenTasks, "open task"))
	}
	return reasons
}

// ifRunning corrects the status of a running session, whose last turn may still be under way.
func (s Status) ifRunning(isRunning bool) Status {
	if isRunning && s.Stopped != Interrupted {
		s.Stopped = ""
	}
	return s
}

func statusOf(path string, t *conversation.Conversation) Status {
	details := load.DetailsOf(path, t)
	defer details.Close()
	state := work.Outline(t, work.Options{Printed: details.Printed})
	status := Status{Stopped: stopOf(t), OpenTasks: len(state.Tasks)}
	if state.CheckFailed {
		status.FailingChecks = 1
	}
	status.Compactions = len(t.Compactions())
	return status
}

func stopOf(t *conversation.Conversation) Stop {
	for _, e := range slices.Backward(t.Events) {
		switch {
		case e.Kind == transcript.Reply:
			return ""
		case e.Via == transcript.Interruption:
			return Interrupted
		case e.Kind == transcript.ToolCall:
			// Scripts and teammates hand in their result through a tool.
			if !t.Driver.IsPerson() && e.Did(transcript.Other) {
				return ""
			}
			return CutOff
		case e.IsOwnersRequest():
			return Unanswered
		}
	}
	return ""
}

// A planLink holds the headings of the plan that a session ended on, and of the plan that it began with.
// When the user has a plan carried out in a fresh context, Claude Code records that as an interruption.
type planLink struct{ Proposed, Received string }

func planLinkOf(t *conversation.Conversation) (link planLink) {
	for _, e := range t.Events {
		switch {
		case e.Kind == transcript.Plan:
			link.Received = e.PlanHeading().String()
		case e.IsWork() || e.IsOwnersRequest():
			link.Proposed = e.PlanHeading().String()
		}
	}
	return link
}
