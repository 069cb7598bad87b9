package claude

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"

	"al.essio.dev/pkg/shellescape"
	"golang.org/x/text/encoding/unicode"
)

// Cap is the most that the host passes on from one hook command, in UTF-16 units.
const Cap = 10_000

// Parts is how many SessionStart commands are installed.
const Parts = 4

// The events that holdfast handles.
const (
	PreCompact   = "PreCompact"
	SessionStart = "SessionStart"
	SessionEnd   = "SessionEnd"
)

// A Source is why SessionStart fired.
type Source string

// The sources.
const (
	Compact Source = "compact"
	Startup Source = "startup"
	Resume  Source = "resume"
	Clear   Source = "clear"
	Fork    Source = "fork"
)

// Sources lists them all.
var Sources = []Source{Compact, Startup, Resume, Clear, Fork}

// A Payload is what the host writes to a hook's standard input.
type Payload struct {
	Event        string `json:"hook_event_name"`
	SessionID    string `json:"session_id"`
	Transcript   string `json:"transcript_path"`
	Cwd          string `json:"cwd"`
	Source       Source `json:"source,omitempty"`
	Reason       Source `json:"reason,omitempty"`
	Instructions string `json:"custom_instructions,omitempty"`
	AgentID      string `json:"agent_id,omitempty"`
}

// ReadPayload returns as soon as the payload is whole, whether or not r is closed.
// A field of an unexpected type costs only that field.
func ReadPayload(r io.Reader) (Payload, error) {
	const maxPayload = 16 << 20
	var payload Payload
	err := json.NewDecoder(unicode.UTF8BOM.NewDecoder().Reader(io.LimitReader(r, maxPayload))).Decode(&payload)
	if _, odd := errors.AsType[*json.UnmarshalTypeError](err); err != nil && !odd {
		return payload, fmt.Errorf("standard input is not a hook payload: %w", err)
	}
	if payload.Event == "" {
		return payload, errors.New("standard input is not a hook payload: it has no hook_event_name")
	}
	return payload, nil
}

// StartOutput is SessionStart's answer: context for the model and a message for the user.
func StartOutput(context, message string) string {
	type specific struct {
		Event   string `json:"hookEventName"`
		Context string `json:"additionalContext"`
	}
	var output struct {
		Message  string   `json:"systemMessage,omitempty"`
		Specific specific `json:"hookSpecificOutput,omitzero"`
	}
	if context == "" && message == "" {
		return ""
	}
	if output.Message = message; context != "" {
		output.Specific = specific{SessionStart, context}
	}
	encoded, _ := json.Marshal(output) // strings always encode
	return string(encoded)
}

// Export gives later shell commands what they would lack: the session's id on old hosts,
// and a holdfast command, which the skill and the brief name, when the binary is not on PATH.
func (e Env) Export(sessionID string) error {
	var script string
	if sessionID != "" && sessionID != e.SessionID {
		script = fmt.Sprintf("export %s=%s\n", SessionVariable, shellescape.Quote(sessionID))
	}
	if _, missing := exec.LookPath("holdfast"); missing != nil {
		if binary, err := os.Executable(); err == nil {
			script += fmt.Sprintf("holdfast() { %s \"$@\"; }\n", shellescape.Quote(filepath.ToSlash(binary)))
		}
	}
	if e.EnvFile == "" || script == "" {
		return nil
	}
	file, err := os.OpenFile(e.EnvFile, os.O_WRONLY|os.O_APPEND|os.O_CREATE|syscall.O_NONBLOCK, 0o600)
	if err != nil {
		return err
	}
	_, err = file.WriteString(script)
	return errors.Join(err, file.Close())
}
