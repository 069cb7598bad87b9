package claude

import (
	"path/filepath"
	"strings"

	"holdfast/core/safefile"
	"holdfast/core/transcript"
)

// jobEnd reads the host's notice that a background job has ended.
func jobEnd(notice string) transcript.Event {
	return transcript.Event{Kind: transcript.JobEnd, About: inTag(notice, "task-id"), Text: inTag(notice, "summary")}
}

// SubagentTranscript is the file of one of a session's subagents, or "".
func SubagentTranscript(session, agentID string) string {
	name := "agent-" + agentID + transcriptExt
	for _, folder := range []string{filepath.Join(strings.TrimSuffix(session, transcriptExt), "subagents"), filepath.Dir(session)} {
		if path := filepath.Join(folder, name); filepath.Base(name) == name && safefile.Exists(path) {
			return path
		}
	}
	return ""
}
