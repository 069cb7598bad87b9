package conversation

import (
	"cmp"
	"strings"

	"holdfast/core/claude/transcript"
	"holdfast/core/text"
)

// A Speaker is who an event's text comes from. Its value is the name that commands print.
type Speaker string

// The speakers.
const (
	User   Speaker = "user" // a person typed it
	Claude Speaker = "claude"
	Tool   Speaker = "tool"
	Host   Speaker = "host" // Claude Code itself, or a hook

	Agent    Speaker = "agent"    // a teammate, or another session
	Schedule Speaker = "schedule" // a timer, with a prompt that was written earlier
	Program  Speaker = "program"  // a channel, or a program that drives Claude Code
)

func speakerOf(e *transcript.Event) Speaker {
	switch {
	case e.Kind == transcript.Prompt && !e.Sidechain:
		return User
	case e.Kind == transcript.Prompt, e.Kind == transcript.Reply, e.Kind == transcript.Plan:
		return Claude // The model writes a subagent's prompt too.
	case e.Kind == transcript.ToolCall:
		return Tool
	case e.Via == transcript.FromAgent:
		return Agent
	case e.Via == transcript.FromSchedule:
		return Schedule
	case e.Via == transcript.FromProgram:
		return Program
	}
	return Host
}

// The most characters that a label shows of a name, and of a question.
const (
	nameLength     = 60
	questionLength = 200
)

// Label says who spoke and on what occasion, as the model reads it before a quotation.
func (e *Event) Label() string {
	switch {
	case e.Kind == transcript.Plan:
		return "Claude's plan"
	case e.Speaker == Claude:
		return "Claude"
	case e.Speaker == Tool:
		return "Tool call"
	case e.Speaker == Host:
		return "Claude Code"
	case e.Speaker != User && e.About.IsEmpty():
		return string(e.Speaker) + " (not the user)"
	case e.Speaker != User:
		return string(e.Speaker) + " “" + e.About.Excerpt(nameLength) + "” (not the user)"
	case e.RespondsTo() != "":
		return "user, " + e.RespondsTo()
	}
	return "user"
}

// RespondsTo says what the user was responding to, if it was not a reply.
func (e *Event) RespondsTo() string {
	switch e.Via {
	case transcript.Answer:
		return "answering “" + e.About.Excerpt(questionLength) + "”"
	case transcript.Rejection:
		return "refusing " + cmp.Or(e.About.Excerpt(nameLength), "a call")
	case transcript.CompactText:
		return "to /compact"
	}
	return ""
}

// Occasion says all that a reader of the whole transcript needs beside the Speaker. It is often empty.
func (e *Event) Occasion() string {
	if e.Rewound {
		return strings.TrimSuffix("rewound, "+e.occasion(), ", ")
	}
	return e.occasion()
}

func (e *Event) occasion() string {
	switch {
	case e.Kind == transcript.Prompt && e.InSubagent:
		return "to a subagent"
	case e.Via == transcript.MidTurn:
		return "typed mid-turn"
	case e.Kind == transcript.Prompt:
		return e.RespondsTo()
	case e.Kind == transcript.Plan:
		return "the plan to implement"
	case e.Kind == transcript.ToolCall:
		return Text{e.Call.FullName}.Excerpt(nameLength) + ending(e.Result)
	case e.Kind == transcript.Compaction:
		return DescribeCompaction(*e.Boundary)
	case e.Kind == transcript.HookOutput && e.Cut:
		return "from the hook " + e.About.Excerpt(nameLength) + ", cut short by Claude Code"
	case e.Kind == transcript.HookOutput:
		return "from the hook " + e.About.Excerpt(nameLength)
	case e.Kind == transcript.JobEnd:
		return "end of " + e.About.Excerpt(nameLength)
	}
	return e.About.Excerpt(nameLength)
}

func ending(result *Result) string {
	switch {
	case result == nil || result.Status == transcript.Succeeded:
		return ""
	case result.Status == transcript.Failed:
		return ", failed"
	}
	return ", not run"
}

// DescribeCompaction says how a compaction came about and what it did to the context.
func DescribeCompaction(b transcript.Boundary) string {
	heading := "compacted"
	switch b.Trigger {
	case "auto":
		heading += " automatically"
	case "manual":
		heading += " on request"
	}
	if b.TokensBefore > 0 {
		heading += " at " + text.Round(b.TokensBefore) + " tokens"
	}
	if b.TokensAfter > 0 {
		heading += ", to " + text.Round(b.TokensAfter)
	}
	return heading
}
