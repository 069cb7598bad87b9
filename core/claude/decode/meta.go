package decode

import (
	"bytes"

	"holdfast/core/claude/transcript"
)

// userMeta takes from a user record what it says about the session as a whole.
func (d *decoder) userMeta(record *value) {
	if d.sidechain { // A subagent can work in a worktree of its own.
		return
	}
	meta := &d.out.meta
	if meta.FirstRecord == "" {
		meta.FirstRecord = str(record, "uuid")
	}
	update(&meta.LastDir, record.GetStringBytes("cwd"))
	update(&meta.Branch, record.GetStringBytes("gitBranch"))
	update(&meta.Version, record.GetStringBytes("version"))
	update(&meta.ForkedFrom, record.GetStringBytes("forkedFrom", "sessionId"))
	if meta.Driver != transcript.Person {
		meta.Driver = max(meta.Driver, driver(record))
	}
}

// startMeta notes when and where the session began, if no earlier record has said so.
func (d *decoder) startMeta(record *value) {
	meta := &d.out.meta
	if meta.Began.IsZero() {
		_ = meta.Began.UnmarshalText(record.GetStringBytes("timestamp")) // A later record may have one.
	}
	if meta.LaunchDir == "" {
		meta.LaunchDir = str(record, "cwd")
	}
}

// update spares an allocation when the value is the same as before, which it nearly always is.
func update(field *string, to []byte) {
	if len(to) > 0 && *field != string(to) {
		*field = string(to)
	}
}

// driver reads a user record's entrypoint. That is "cli" in a terminal, and starts with "sdk" under claude -p.
func driver(record *value) transcript.Driver {
	entrypoint := record.GetStringBytes("entrypoint")
	switch {
	// The records of a team's leader have only teamName.
	case len(record.GetStringBytes("teamName")) > 0 && len(record.GetStringBytes("agentName")) > 0:
		return transcript.Teammate
	case bytes.HasPrefix(entrypoint, []byte("sdk")):
		return transcript.Script
	case len(entrypoint) > 0:
		return transcript.Person
	case is(record, "promptSource", "sdk"):
		return transcript.Script
	}
	return transcript.UnknownDriver
}

// noteTime keeps the time of the last message. Opening a session and typing /exit does not make it the newest.
func (d *decoder) noteTime(e *transcript.Event) {
	switch e.Kind {
	case transcript.Prompt, transcript.Reply, transcript.ToolCall, transcript.Plan, transcript.Automated:
	default:
		if e.Via != transcript.BareCommand {
			return
		}
	}
	if !e.Sidechain && e.Time.After(d.out.meta.LastMessage) {
		d.out.meta.LastMessage = e.Time
	}
}
