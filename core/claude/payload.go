package claude

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	// This is encoding/json's interface on a faster parser. A tool's payload can hold a whole file.
	json "github.com/go-json-experiment/json/v1"

	"holdfast/core/text"
)

// Cap is the most that Claude Code passes on from one hook command, in UTF-16 code units.
const Cap = 10_000

// Parts is how many SessionStart commands are installed.
const Parts = 4

// These are the hook events that holdfast handles.
const (
	PreCompact         = "PreCompact"
	SessionStart       = "SessionStart"
	SessionEnd         = "SessionEnd"
	UserPromptSubmit   = "UserPromptSubmit"
	PostToolUse        = "PostToolUse"
	PostToolUseFailure = "PostToolUseFailure"
)

// IsReminderEvent reports whether the event fires at a prompt or a tool call, where a lesson can be recalled.
func IsReminderEvent(event string) bool {
	return event == UserPromptSubmit || event == PostToolUse || event == PostToolUseFailure
}

// A Source is why SessionStart fired.
type Source string

// These are the sources that Claude Code sends.
const (
	Compact Source = "compact"
	Startup Source = "startup"
	Resume  Source = "resume"
	Clear   Source = "clear"
	Fork    Source = "fork"
)

// Sources lists them all.
var Sources = []Source{Compact, Startup, Resume, Clear, Fork}

// These are the tools whose calls can bring a reminder.
var (
	hookFileTools  = []string{"Read", "Edit", "MultiEdit", "Write", "NotebookEdit"}
	hookShellTools = []string{"Bash", "PowerShell"}
)

// ToolMatcher is the matcher, in Claude Code's settings, that selects those tools.
func ToolMatcher() string { return strings.Join(slices.Concat(hookFileTools, hookShellTools), "|") }

// A Payload is what Claude Code writes to a hook's standard input.
type Payload struct {
	Event      string `json:"hook_event_name"`
	SessionID  string `json:"session_id"`
	Transcript string `json:"transcript_path"`
	Cwd        string `json:"cwd"`
	AgentID    string `json:"agent_id,omitempty"` // It is set only in a subagent, and never by version 2.1.30.

	Source       Source `json:"source,omitempty"`              // SessionStart
	Reason       Source `json:"reason,omitempty"`              // SessionEnd
	Instructions string `json:"custom_instructions,omitempty"` // PreCompact
	Prompt       string `json:"prompt,omitempty"`              // UserPromptSubmit

	Tool        string    `json:"tool_name,omitempty"`    // PostToolUse and PostToolUseFailure
	ToolInput   ToolInput `json:"tool_input,omitzero"`    // Read it with File and Command.
	Error       string    `json:"error,omitempty"`        // PostToolUseFailure; see ErrorText.
	Interrupted bool      `json:"is_interrupt,omitempty"` // The call failed because the user stopped it.
}

// ToolInput holds the arguments of a tool call that say what it acted on.
type ToolInput struct {
	FilePath     string `json:"file_path,omitempty"`
	NotebookPath string `json:"notebook_path,omitempty"`
	Command      string `json:"command,omitempty"`
}

// File returns the path that the tool call read or edited, or "".
func (p Payload) File() string {
	switch {
	case !slices.Contains(hookFileTools, p.Tool):
		return ""
	case p.ToolInput.FilePath != "":
		return p.ToolInput.FilePath
	}
	return p.ToolInput.NotebookPath
}

// Command returns the shell command that the tool call ran, or "".
func (p Payload) Command() string {
	if !slices.Contains(hookShellTools, p.Tool) {
		return ""
	}
	return p.ToolInput.Command
}

// ErrorText returns what a failed call printed, without the "Exit code 1" line that Claude Code puts first.
func (p Payload) ErrorText() string {
	first, rest, _ := strings.Cut(p.Error, "\n")
	code, found := strings.CutPrefix(first, "Exit code ")
	if found && strings.Trim(code, "-0123456789\r") == "" {
		return rest
	}
	return p.Error
}

// ReadPayload returns as soon as the payload is whole, whether or not r is closed.
// A field of an unexpected type is left empty, and the other fields are still read.
func ReadPayload(r io.Reader) (Payload, error) {
	const maxPayload = 256 << 20 // An edit's payload repeats the whole file.
	input := bufio.NewReader(io.LimitReader(r, maxPayload))
	if start, _ := input.Peek(len(text.BOM)); string(start) == text.BOM {
		_, _ = input.Discard(len(text.BOM)) // Peek has buffered these bytes.
	}
	var payload Payload
	err := json.NewDecoder(input).Decode(&payload)
	if _, wrongType := errors.AsType[*json.UnmarshalTypeError](err); err != nil && !wrongType {
		return payload, fmt.Errorf("standard input is not a hook payload: %w", err)
	}
	if payload.Event == "" {
		return payload, errors.New("standard input is not a hook payload: it has no hook_event_name")
	}
	return payload, nil
}

// HookOutput builds the answer to SessionStart or a reminder event: context for the model and a message for the
// user. It returns "" when both are empty. PreCompact takes plain text instead.
func HookOutput(event, context, message string) string {
	if context == "" && message == "" {
		return ""
	}
	type specific struct {
		Event   string `json:"hookEventName"`
		Context string `json:"additionalContext"`
	}
	output := struct {
		Message  string   `json:"systemMessage,omitempty"`
		Specific specific `json:"hookSpecificOutput,omitzero"`
	}{Message: message}
	if context != "" {
		output.Specific = specific{event, context}
	}
	encoded, _ := json.Marshal(output) // Strings always encode.
	return string(encoded)
}

// StartOutput is HookOutput for SessionStart.
func StartOutput(context, message string) string { return HookOutput(SessionStart, context, message) }
