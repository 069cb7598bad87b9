package hook

import (
	"cmp"

	"holdfast/core/claude"
	"holdfast/core/project"
	"holdfast/core/safefile"
)

// openProject finds the session's transcript and project, as far as the payload leaves them open.
func (h *Hook) openProject() {
	if !safefile.Exists(h.payload.Transcript) {
		h.payload.Transcript = cmp.Or(h.Env.Transcript(h.payload.SessionID), h.payload.Transcript)
	}
	h.payload.SessionID = cmp.Or(h.payload.SessionID, claude.SessionID(h.payload.Transcript))
	if h.Env.ProjectDir == "" { // the payload's cwd follows the model's cd, so it comes last
		glance, _ := claude.Peek(h.payload.Transcript)
		h.Env.ProjectDir = cmp.Or(glance.LaunchDir, h.payload.Cwd, h.Env.WorkDir)
	}
	h.project, h.problem = project.Open(h.Env, h.Env.ProjectDir)
}
