package search

import (
	"slices"
	"strings"

	"holdfast/core/claude/transcript"
	"holdfast/core/conversation"
	"holdfast/core/text"
)

// This many bytes at each end of a command are indexed. Between them is usually a file or a script that it writes.
const commandHead, commandTail = 700, 250

// commandsOf returns the commands that ran, and the other calls that failed, each with its error.
// Of those that are the same it keeps the latest.
func commandsOf(t *conversation.Conversation) (messages []Message) {
	seen := map[string]bool{}
	for _, e := range slices.Backward(t.Events) {
		if !IsCommand(e) {
			continue
		}
		said := e.Call.Target.String()
		if len(said) > commandHead+commandTail {
			said = strings.ToValidUTF8(said[:commandHead]+"\n"+said[len(said)-commandTail:], "")
		}
		said += "\n" + e.Failure().String()
		if !seen[said] {
			seen[said] = true
			m := Message{Line: e.Line, From: e.Speaker, Time: e.Time, Text: said, id: e.ID, flags: command}
			messages = append(messages, m)
		}
	}
	slices.Reverse(messages)
	return messages
}

// IsCommand reports whether Options.Commands looks at an event.
func IsCommand(e *conversation.Event) bool {
	if e.Kind != transcript.ToolCall || e.Result == nil || e.Result.Status == transcript.NotRun {
		return false
	}
	return (e.Call.Action == transcript.Shell || e.Result.Status == transcript.Failed) && !isOwnCall(e)
}

// runsHoldfast matches the program where a command starts: by any path, after variables and wrappers such as timeout.
var runsHoldfast = text.Pattern(`(?m)(?:^|[;&|({]|\b(?:do|then|if) )\s*` +
	`(?:(?:\w+=\S*|env|command|exec|time|timeout \S+) +)*` +
	`(?:(?:[^\s"'=]*[/\\])?holdfast(?:\.exe)?|["'](?:[^"'\n]*[/\\])?holdfast(?:\.exe)?["'])(?:\s|$)`)

// RunsRecall reports whether a tool call runs "holdfast recall".
func RunsRecall(e *conversation.Event) bool {
	if e.Call.Action != transcript.Shell || !isOwnCall(e) {
		return false
	}
	isRecall := func(arguments string) bool { return strings.HasPrefix(strings.TrimSpace(arguments), "recall") }
	return slices.ContainsFunc(runsHoldfast().Split(e.Call.Target.String(), -1)[1:], isRecall)
}

// isOwnCall reports whether an event runs holdfast or its recall skill. Such a call holds the words of an earlier
// search, and its output only repeats what can be found in its own place.
func isOwnCall(e *conversation.Event) bool {
	if e.Call == nil {
		return false
	}
	target := e.Call.Target.String()
	if e.Call.Tool == "Skill" {
		return target == "recall" || target == "holdfast:recall"
	}
	return e.Call.Action == transcript.Shell && strings.Contains(target, "holdfast") && runsHoldfast().MatchString(target)
}
