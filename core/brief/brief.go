// Package brief packs what SessionStart injects into parts under the host's cap. It is pure.
//
// The host delivers parts in any order, so each stands alone. The first holds what changes; the others hold
// the lessons and never vary with time or source, so that the host drops them as repeats on resume.
package brief

import (
	"slices"
	"strings"
	"time"

	"holdfast/core/claude"
	"holdfast/core/git"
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

// A Brief is the text of each part, which may be empty, and what the user should be told.
type Brief struct {
	Parts    []string
	Warnings []string
}

// Build packs the brief.
func Build(in Input) Brief {
	room := claude.Cap - statusRoom
	lessons := in.Lessons.Pack(max(1, in.Parts-1), claude.Cap)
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
		if left := claude.Cap - statusRoom - text.Units(carried) - 1; text.Units(lessons.Parts[0]) > left {
			lessons = in.Lessons.Pack(1, left)
		}
		first, lessons.Parts = append(first, lessons.Parts[0]), nil
	}
	warnings = slices.Concat(in.Warnings, warnings, lessons.Warnings)
	if in.Subagent {
		return Brief{Parts: append([]string{paragraphs(first...)}, lessons.Parts...)}
	}
	body := paragraphs(first...)
	status := in.status(warnings, text.Budget(claude.Cap-text.Units(body)-2), body+strings.Join(lessons.Parts, "") != "")
	return Brief{append([]string{paragraphs(body, status)}, lessons.Parts...), warnings}
}

func paragraphs(texts ...string) string {
	return strings.Join(slices.DeleteFunc(texts, func(s string) bool { return s == "" }), "\n\n")
}
