package claude

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/valyala/fastjson"

	"holdfast/core/claude/decode"
	"holdfast/core/text"
)

// Cap is the most that Claude Code passes on from one hook command, in UTF-16 code units.
const Cap = 10_000

// Parts is how many SessionStart commands are installed.
const Parts = 4

// The hook events that holdfast handles.
const (
	PreCompact         = "PreCompact"
	SessionStart       = "SessionStart"
	SessionEnd         = "SessionEnd"
	SubagentStart      = "SubagentStart"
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

// The sources that Claude Code sends.
const (
	Compact Source = "compact"
	Startup Source = "startup"
	Resume  Source = "resume"
	Clear   Source = "clear"
	Fork    Source = "fork"
)

// Sources lists every source.
var Sources = []Source{Compact, Startup, Resume, Clear, Fork}

// The tools whose calls can bring a reminder.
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
	AgentID    string `json:"agent_id,omitempty"` // only in a subagent, and never in 2.1.30
	AgentType  string `json:"agent_type,omitempty"`
	PromptID   string `json:"prompt_id,omitempty"` // names the turn; never in 2.1.30

	Source       Source `json:"source,omitempty"`              // SessionStart
	Reason       Source `json:"reason,omitempty"`              // SessionEnd
	Instructions string `json:"custom_instructions,omitempty"` // PreCompact
	Prompt       string `json:"prompt,omitempty"`              // UserPromptSubmit

	Tool        string       `json:"tool_name,omitempty"`    // PostToolUse and PostToolUseFailure
	ToolInput   ToolInput    `json:"tool_input,omitzero"`    // see File and Command
	Error       string       `json:"error,omitempty"`        // PostToolUseFailure; see ErrorText.
	Interrupted bool         `json:"is_interrupt,omitempty"` // the user stopped the call
	Response    ToolResponse `json:"tool_response,omitzero"` // PostToolUse
}

// ToolResponse holds what a shell command that exited with 0 printed.
type ToolResponse struct {
	Stdout string `json:"stdout,omitempty"`
	Stderr string `json:"stderr,omitempty"`
}

// IsFork reports whether the event is that of a subagent which started with a copy of its parent's context.
func (p Payload) IsFork() bool { return p.AgentID != "" && p.AgentType == "fork" }

// Typed returns what the user wrote in the prompt. Claude Code also sends notifications and reports as prompts.
func (p Payload) Typed() string { return decode.Typed(p.Prompt) }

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
	value, err := readObject(r)
	if err != nil {
		return Payload{}, fmt.Errorf("standard input is not a hook payload: %w", err)
	}
	// Of two equal keys the last one counts, as in JavaScript. fastjson's own lookup would take the first.
	members := map[string]*fastjson.Value{}
	value.GetObject().Visit(func(key []byte, member *fastjson.Value) { members[string(key)] = member })
	field := func(key string, inner ...string) string {
		return strings.ToValidUTF8(string(members[key].GetStringBytes(inner...)), "\uFFFD")
	}
	payload := Payload{
		Event:        field("hook_event_name"),
		SessionID:    field("session_id"),
		Transcript:   field("transcript_path"),
		Cwd:          field("cwd"),
		AgentID:      field("agent_id"),
		AgentType:    field("agent_type"),
		PromptID:     field("prompt_id"),
		Source:       Source(field("source")),
		Reason:       Source(field("reason")),
		Instructions: field("custom_instructions"),
		Prompt:       field("prompt"),
		Tool:         field("tool_name"),
		ToolInput: ToolInput{
			FilePath:     field("tool_input", "file_path"),
			NotebookPath: field("tool_input", "notebook_path"),
			Command:      field("tool_input", "command"),
		},
		Error:       field("error"),
		Interrupted: members["is_interrupt"].GetBool(),
		Response:    ToolResponse{field("tool_response", "stdout"), field("tool_response", "stderr")},
	}
	if payload.Event == "" {
		return payload, errors.New("standard input is not a hook payload: it has no hook_event_name")
	}
	return payload, nil
}

// readObject reads until it has a whole JSON object. An edit's payload repeats the whole file, and encoding/json
// would take longer over that than the rest of the hook takes.
func readObject(r io.Reader) (*fastjson.Value, error) {
	const maxPayload, chunk = 256 << 20, 64 << 10
	r = io.LimitReader(r, maxPayload)
	var input bytes.Buffer
	var scanner fastjson.Scanner
	buffer := make([]byte, chunk)
	for {
		n, readErr := r.Read(buffer)
		input.Write(buffer[:n])
		if readErr == nil && !bytes.HasSuffix(bytes.TrimSpace(buffer[:n]), []byte("}")) {
			continue
		}
		scanner.InitBytes(bytes.TrimPrefix(input.Bytes(), []byte(text.BOM)))
		if scanner.Next() {
			return scanner.Value(), nil
		}
		// The scanner's own error quotes the input, which may hold a secret.
		if errors.Is(readErr, io.EOF) {
			return nil, errors.New("it is not one whole JSON value")
		}
		if readErr != nil {
			return nil, readErr
		}
	}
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
	encoded, _ := json.Marshal(output) // strings always encode
	return string(encoded)
}

// StartOutput is HookOutput for SessionStart.
func StartOutput(context, message string) string { return HookOutput(SessionStart, context, message) }
