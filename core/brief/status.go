package brief

import (
	"fmt"
	"strings"
	"time"

	"holdfast/core/git"
	"holdfast/core/redact"
	"holdfast/core/text"
)

// Handoff names the files of docs/session that exist.
type Handoff struct {
	Next, Environment, Archive string
	Newest                     time.Time // of the summaries in Next
	StaleDays                  int
}

// status is the warnings, the handoff and git, in that order of need. Git alone is not worth a brief.
func (in Input) status(warnings []string, room text.Budget, hasMore bool) string {
	var lines []string
	for _, warning := range warnings {
		lines = append(lines, "- Warning, for the user: "+redact.Excerpt(warning, 300))
	}
	lines = append(lines, in.Handoff.lines(in.Now)...)
	if len(lines) > 0 || hasMore {
		lines = append(lines, gitLines(in.Git)...)
	}
	if len(lines) == 0 {
		return ""
	}
	const title = "# This project now (holdfast)"
	if room -= text.Cost(title); text.Cost(lines...) > room {
		room -= text.Cost(noRoom(len(lines)))
	}
	kept := []string{title}
	for _, line := range lines {
		if room.Take(line) {
			kept = append(kept, line)
		}
	}
	if left := len(lines) + 1 - len(kept); left > 0 {
		kept = append(kept, noRoom(left))
	}
	return strings.Join(kept, "\n")
}

func noRoom(lines int) string {
	return "- No room for " + text.Count(lines, "more line") + ": `holdfast brief --source startup` has them."
}

func (h Handoff) lines(now time.Time) (lines []string) {
	if h.Next != "" {
		lines = append(lines, "- Read "+redact.Quote(h.Next)+" whole."+h.age(now))
	}
	if h.Environment != "" {
		lines = append(lines, "- Search "+redact.Quote(h.Environment)+" when you need it.")
	}
	if h.Archive != "" {
		lines = append(lines, "- Leave "+redact.Quote(h.Archive)+" unread.")
	}
	return lines
}

func (h Handoff) age(now time.Time) string {
	if h.Newest.IsZero() {
		return ""
	}
	today := time.Date(now.Year(), now.Month(), now.Day(), 0, 0, 0, 0, time.UTC)
	days := int(today.Sub(h.Newest).Hours() / 24)
	said := " Its newest summary is of " + h.Newest.Format(time.DateOnly)
	switch {
	case days < 0:
		return said + ", a date still to come."
	case days == 0:
		return said + ", today."
	case days < h.StaleDays:
		return fmt.Sprintf("%s, %s ago.", said, text.Count(days, "day"))
	}
	return fmt.Sprintf("%s, %s ago: check what has changed upstream since.", said, text.Count(days, "day"))
}

func gitLines(status git.Status) (lines []string) {
	if status.Branch != "" {
		lines = append(lines, "- Branch: "+redact.Excerpt(status.Branch, 100))
	}
	for _, commit := range status.Commits {
		lines = append(lines, "- Recent commit: "+redact.Excerpt(commit, 80))
	}
	return lines
}
