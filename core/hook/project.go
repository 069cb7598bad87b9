package hook

import (
	"cmp"

	"holdfast/core/claude"
	"holdfast/core/project"
	"holdfast/core/sys/safefile"
)

// openProject finds the session's transcript and project. It runs at every tool call,
// so it starts no process, and it opens the transcript only if CLAUDE_PROJECT_DIR is not set.
func (h *Hook) openProject() {
	if !safefile.Exists(h.payload.Transcript) {
		h.payload.Transcript = cmp.Or(h.Env.Transcript(h.payload.SessionID), h.payload.Transcript)
	}
	h.payload.SessionID = cmp.Or(h.payload.SessionID, claude.SessionID(h.payload.Transcript))
	h.Env.WorkDir = cmp.Or(h.payload.Cwd, h.Env.WorkDir)
	launchDir := h.Env.ProjectDir
	if launchDir == "" {
		summary, _ := claude.Peek(h.payload.Transcript)
		launchDir = cmp.Or(summary.LaunchDir, h.Env.WorkDir)
	}
	h.Env.ProjectDir = project.SessionDir(h.Env, h.payload.Transcript, launchDir, h.payload.Cwd)
	h.project, h.configErr = project.OpenNear(h.Env, h.Env.ProjectDir)
	if h.payload.Event == claude.SessionStart && h.Part == 1 {
		h.project.RememberPath()
	}
}
