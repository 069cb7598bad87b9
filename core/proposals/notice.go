package proposals

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"holdfast/core/lessons"
	"holdfast/core/project"
	"holdfast/core/text"
)

// longHistory is the number of sessions from which lessons are likely to be found.
const longHistory = 10

// Notice returns the line that the user should see at the start of a session, or "". Each line comes once, and only
// if isShown, which is asked last. It reads no transcript.
func Notice(p *project.Project, isShown func() bool) (line string) {
	store, root := p.Store(), rootOf(p)
	all, err := store.Proposals(root)
	before := store.Announced(root).Read()
	now := before
	switch waiting := onlyWaiting(all); {
	case err != nil: // The commands and the Lessons tab say what is wrong with the file.
	case len(waiting) > 0:
		now.Proposal = all[len(all)-1].ID
		line = text.Count(len(waiting), "proposed lesson") + " waiting: run holdfast, and press 4 for the Lessons tab"
	case len(all) == 0 && !before.History:
		sessions := countSessions(p)
		now.History = sessions >= longHistory
		if now.History && !hasLessons(p) {
			line = fmt.Sprintf("this project has %d sessions and no lessons; /find-lessons proposes some", sessions)
		}
	}
	// A line that cannot be recorded would come at every start.
	if now == before || !isShown() || store.Announced(root).Write(now) != nil {
		return ""
	}
	return line
}

func hasLessons(p *project.Project) bool {
	read, err := p.Lessons()
	return err != nil || HasOwnLessons(read.Sources)
}

// HasOwnLessons reports whether a project has lessons, besides the user's, auto memory and an empty template.
func HasOwnLessons(sources lessons.Sources) bool {
	return slices.ContainsFunc(sources.ForBrief(), func(source lessons.Source) bool {
		return source.Origin != lessons.UserFile && len(source.File.Lessons) > 0 && !source.File.IsTemplate()
	})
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
