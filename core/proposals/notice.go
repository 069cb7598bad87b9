package proposals

import (
	"os"
	"path/filepath"
	"strings"

	"holdfast/core/project"
	"holdfast/core/text"
)

// longHistory is the number of sessions from which lessons are likely to be found.
const longHistory = 10

// Notice returns the line that the user should see at the start of a session, or "". It reads no transcript.
// The line comes again at each start until told is called.
func Notice(p *project.Project, hasLessons bool) (line string, told func()) {
	store, root := p.Store(), rootOf(p)
	all, err := store.Proposals(root)
	announced := store.Announced(root)
	switch waiting := onlyWaiting(all); {
	case err != nil: // The commands and the Lessons tab say what is wrong with the file.
	case len(waiting) > 0 && all[len(all)-1].ID != announced.Proposal:
		announced.Proposal = all[len(all)-1].ID
		line = text.Count(len(waiting), "proposed lesson") + " to accept or dismiss: run holdfast, and press 4"
	case len(all) == 0 && !hasLessons && !announced.History:
		if sessions := countSessions(p); sessions >= longHistory {
			announced.History = true
			line = "this project has " + text.Count(sessions, "session") + " and no lessons; /find-lessons proposes some"
		}
	}
	return line, func() { _ = store.Announce(root, announced) } // At worst the user is told again.
}

// countSessions counts the transcripts that are filed under the project's roots.
func countSessions(p *project.Project) (count int) {
	for _, root := range p.Roots() {
		files, _ := os.ReadDir(filepath.Dir(p.Env.TranscriptPath(root, "any")))
		for _, file := range files {
			// Old versions of Claude Code filed subagents beside the sessions.
			if strings.HasSuffix(file.Name(), ".jsonl") && !strings.HasPrefix(file.Name(), "agent-") {
				count++
			}
		}
	}
	return count
}
