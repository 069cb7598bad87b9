package brief

import (
	"fmt"
	"strings"
	"time"

	"holdfast/core/conversation/redact"
	"holdfast/core/lessons/handoff"
	"holdfast/core/text"
)

// Git is the branch and the latest commits of a checkout.
type Git struct {
	Branch  string // "" when HEAD is detached
	Commits []string
}

// Handoff describes the files in docs/session. A path is "" if its file is missing or is still the empty template.
type Handoff struct {
	Next, Environment, Archive string
	InUse                      bool      // the file exists, if only as the template
	Newest                     time.Time // the newest summary's day, at midnight UTC
	Modified                   time.Time // when the file was last written
	StaleDays                  int
	// LastSession is the id of the latest other session in this worktree, or "". It ended at LastEnded.
	LastSession string
	LastEnded   time.Time
}

// status lists the warnings, the handoff files and git, most important first. Git alone is not worth a brief, so it is
// listed only if the brief has something else to say.
func (in Input) status(warnings []string, room text.Budget, hasMore bool) string {
	var lines []string
	for _, warning := range warnings {
		lines = append(lines, "- Warning, for the user: "+redact.Excerpt(warning, 300))
	}
	lines = append(lines, in.Handoff.lines(in.Now)...)
	if len(lines) > 0 || hasMore {
		lines = append(lines, in.Git.lines()...)
	}
	if len(lines) == 0 {
		return ""
	}
	const title = "# This project now (holdfast)"
	room -= text.Cost(title)
	lines = room.Fit(lines, func(leftOut int) string {
		return "- No room for " + text.Count(leftOut, "more line") + ": `holdfast brief --source startup` has them."
	})
	return title + "\n" + strings.Join(lines, "\n")
}

func (h Handoff) lines(now time.Time) []string {
	var lines []string
	if h.Next != "" {
		lines = append(lines, "- Read "+shownName(h.Next, 600)+" whole."+h.age(now))
	}
	if h.missesLastSession(now.Location()) {
		when := "after the newest summary"
		if h.Newest.IsZero() {
			when = "and left no summary"
		}
		lines = append(lines, fmt.Sprintf(
			"- The last session ended on %s, %s. `holdfast recall --session %s` outlines it.",
			h.LastEnded.In(now.Location()).Format(time.DateOnly), when, shownName(h.LastSession, 100)))
	}
	if h.Environment != "" {
		lines = append(lines, "- Search "+shownName(h.Environment, 600)+" when you need a fact about the setup.")
	}
	if h.Archive != "" {
		lines = append(lines, "- Leave "+shownName(h.Archive, 600)+" unread.")
	}
	return lines
}

// missesLastSession reports whether the last session went on after the newest summary was written.
func (h Handoff) missesLastSession(zone *time.Location) bool {
	// A session usually ends a few messages after it writes its summary.
	const windDown = 10 * time.Minute
	if !h.InUse || h.LastSession == "" {
		return false
	}
	day := handoff.Day(h.LastEnded.In(zone))
	if day.Equal(h.Newest) {
		// A summary has only a date, so the file's time decides within that day.
		return h.LastEnded.After(h.Modified.Add(windDown))
	}
	return day.After(h.Newest)
}

func (h Handoff) age(now time.Time) string {
	if h.Newest.IsZero() {
		return ""
	}
	days := int(handoff.Day(now).Sub(h.Newest).Hours() / 24)
	newest := " Its newest summary is from " + h.Newest.Format(time.DateOnly)
	switch {
	case days < 0:
		return newest + ", a date in the future."
	case days == 0:
		return newest + ", today."
	case days < h.StaleDays:
		return fmt.Sprintf("%s, %s ago.", newest, text.Count(days, "day"))
	}
	return fmt.Sprintf("%s, %s ago: check what has changed since then.", newest, text.Count(days, "day"))
}

func (g Git) lines() []string {
	var lines []string
	if g.Branch != "" {
		lines = append(lines, "- Branch: "+redact.Excerpt(g.Branch, 100))
	}
	for _, commit := range g.Commits {
		lines = append(lines, "- Recent commit: "+redact.Excerpt(commit, 80))
	}
	return lines
}
