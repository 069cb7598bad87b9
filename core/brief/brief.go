// Package brief packs what SessionStart injects into parts under the host's cap. It is pure.
//
// The host delivers parts in any order, so each stands alone. The first holds what changes; the others hold
// the lessons and never vary with time or source, so that the host drops them as repeats on resume.
package brief

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"holdfast/core/git"
	"holdfast/core/host"
	"holdfast/core/text"
)

// statusRoom is what warnings, the handoff and git have beside a snapshot of the largest budget.
const statusRoom = 990

// Input is all that a brief is made from.
type Input struct {
	Parts    int
	Snapshot func(budget int) (text string, warnings []string) // nil where nothing is carried
	Lessons  Lessons
	Handoff  Handoff
	Git      git.Status
	Warnings []string
	Now      time.Time
	Subagent bool // gets the lessons only
}

// Handoff names the files of docs/session that exist.
type Handoff struct {
	Next, Environment, Archive string
	Newest                     time.Time // of the summaries in Next
	StaleDays                  int
}

// A Brief is the text of each part, which may be empty, and what the user should be told.
type Brief struct {
	Parts    []string
	Warnings []string
}

// Build packs the brief.
func Build(in Input) Brief {
	room := host.Cap - statusRoom
	lessons := in.Lessons.Pack(max(1, in.Parts-1), host.Cap)
	if in.Parts == 1 { // half each, and what the other leaves
		room -= min(room/2, int(text.Cost(lessons.Parts[0])))
	}
	var carried string
	var warnings []string
	if in.Snapshot != nil {
		carried, warnings = in.Snapshot(room - 2)
	}
	first := []string{carried}
	if in.Parts == 1 {
		if left := host.Cap - statusRoom - text.Units(carried) - 1; text.Units(lessons.Parts[0]) > left {
			lessons = in.Lessons.Pack(1, left)
		}
		first, lessons.Parts = append(first, lessons.Parts[0]), nil
	}
	warnings = slices.Concat(in.Warnings, warnings, lessons.Warnings)
	if in.Subagent {
		return Brief{Parts: append([]string{paragraphs(first...)}, lessons.Parts...)}
	}
	body := paragraphs(first...)
	status := in.status(warnings, text.Budget(host.Cap-text.Units(body)-2), body+strings.Join(lessons.Parts, "") != "")
	return Brief{append([]string{paragraphs(body, status)}, lessons.Parts...), warnings}
}

func paragraphs(texts ...string) string {
	return strings.Join(slices.DeleteFunc(texts, func(s string) bool { return s == "" }), "\n\n")
}

// status is the warnings, the handoff and git, in that order of need. Git alone is not worth a brief.
func (in Input) status(warnings []string, room text.Budget, hasMore bool) string {
	var lines []string
	for _, warning := range warnings {
		lines = append(lines, "- Warning, for the user: "+text.Excerpt(warning, 300))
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
		lines = append(lines, "- Read "+text.Quote(h.Next)+" whole."+h.age(now))
	}
	if h.Environment != "" {
		lines = append(lines, "- Search "+text.Quote(h.Environment)+" when you need it.")
	}
	if h.Archive != "" {
		lines = append(lines, "- Leave "+text.Quote(h.Archive)+" unread.")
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
		lines = append(lines, "- Branch: "+text.Excerpt(status.Branch, 100))
	}
	for _, commit := range status.Commits {
		lines = append(lines, "- Recent commit: "+text.Excerpt(commit, 80))
	}
	return lines
}
