package claude

import (
	"io/fs"
	"path/filepath"
	"strings"

	"holdfast/core/sys/safefile"
)

// This file finds what Claude Code stores beside a session's transcript. Each function takes that transcript's path.

const agentPrefix = "agent-"

// SubagentTranscript returns the transcript of one of a session's subagents, or "".
func SubagentTranscript(session, agentID string) string {
	name := agentPrefix + agentID + transcriptExt
	if strings.ContainsAny(name, `/\`) {
		return ""
	}
	// Version 2.0 wrote these files beside the session's own.
	for _, folder := range []string{inSession(session, "subagents"), filepath.Dir(session)} {
		if path := filepath.Join(folder, name); safefile.Exists(path) {
			return path
		}
	}
	return ""
}

// SubagentTranscripts returns the transcripts in a session's folder, those of its workflows' agents too.
func SubagentTranscripts(session string) []string {
	return filesBelow(inSession(session, "subagents"), agentPrefix+"*"+transcriptExt)
}

// WorkflowTranscripts returns the transcripts of the agents of one workflow run, which Result.Stored names.
func WorkflowTranscripts(session, run string) []string {
	if !filepath.IsLocal(run) {
		return nil
	}
	return filesBelow(inSession(session, "subagents", "workflows", run), agentPrefix+"*"+transcriptExt)
}

// AgentID returns the id of the subagent whose transcript is at path.
func AgentID(path string) string {
	return strings.TrimPrefix(strings.TrimSuffix(filepath.Base(path), transcriptExt), agentPrefix)
}

// StoredOutputs returns the files that hold tool output which was too large for the transcript.
func StoredOutputs(session string) []string {
	return filesBelow(inSession(session, "tool-results"), "*")
}

// StoredOutput returns the path of the file that Result.Stored names.
// The path in the transcript is not used, because the session may have moved since.
func StoredOutput(session, name string) string {
	return inSession(session, "tool-results", filepath.Base(name))
}

func inSession(session string, names ...string) string {
	return filepath.Join(strings.TrimSuffix(session, transcriptExt), filepath.Join(names...))
}

// filesBelow returns the regular files at any depth whose names match the pattern. It skips what it cannot read.
func filesBelow(folder, pattern string) (paths []string) {
	_ = filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			if matches, _ := filepath.Match(pattern, entry.Name()); matches {
				paths = append(paths, path)
			}
		}
		return nil
	})
	return paths
}
