package session

import (
	"strings"

	"holdfast/core/conversation"
	"holdfast/core/snapshot/work"
	"holdfast/core/text"
)

// A Status is where a session's work stood at its end.
type Status struct {
	FailingChecks int `json:"failing_checks"`
	OpenTasks     int `json:"open_tasks"`
	Compactions   int `json:"compactions"`
}

// String words the counts that are not zero, as in "1 failing check, 3 open tasks, 2 compactions".
func (s Status) String() string {
	var parts []string
	add := func(count int, noun string) {
		if count > 0 {
			parts = append(parts, text.Count(count, noun))
		}
	}
	add(s.FailingChecks, "failing check")
	add(s.OpenTasks, "open task")
	add(s.Compactions, "compaction")
	return strings.Join(parts, ", ")
}

func statusOf(t *conversation.Conversation) Status {
	state := work.Of(t, work.Options{})
	status := Status{OpenTasks: len(state.Tasks)}
	for _, run := range state.Failing {
		if run.IsCheck {
			status.FailingChecks++
		}
	}
	status.Compactions = len(t.Compactions())
	return status
}
