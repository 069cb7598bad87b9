// Package brief packs what SessionStart gives to the model into parts of a limited size. It is pure.
//
// Start with Build. Each part stands alone. The first holds what changes: the snapshot, and the status (status.go).
// The others hold the lessons (lessons.go), which never vary with the time or the source, so that Claude Code drops
// them as repeats on a resume. A long snapshot goes on in the parts that the lessons leave empty.
package brief

import (
	"slices"
	"strings"
	"time"

	"holdfast/core/snapshot"
	"holdfast/core/text"
)

// statusRoom is what the first part keeps for warnings, the handoff and git.
const statusRoom = 990

// mostSnapshotParts leaves one of the four parts to the lessons, even before there are any.
const mostSnapshotParts = 3

// A Layout is how many parts there are, and the most that each can hold, in UTF-16 units.
type Layout struct{ Parts, Size int }

// A SnapshotFunc makes a snapshot that fits in parts of the given sizes.
type SnapshotFunc func(partSizes []int) snapshot.Snapshot

// Input is all that a brief is made from.
type Input struct {
	Layout   Layout
	Snapshot SnapshotFunc // nil if nothing is carried
	Lessons  Lessons
	Handoff  Handoff
	Git      Git
	Warnings []string
	Now      time.Time
	Subagent bool // A subagent gets no status.
}

// A Brief is the text of each part, which may be empty, and what the user should be told.
type Brief struct {
	Parts    []string
	Warnings []string
	Snapshot snapshot.Snapshot // the one that the parts hold
	Given    Given             // set only by Pack
}

// SnapshotSizes is the room that a brief with these lessons has for a snapshot: one size for each part.
func (l Layout) SnapshotSizes(lessons Lessons) []int { return l.snapshotSizes(l.Pack(lessons)) }

// Pack packs the lessons alone, into the parts that a brief leaves for them.
func (l Layout) Pack(lessons Lessons) Brief { return lessons.Pack(max(1, l.Parts-1), l.Size) }

func (l Layout) snapshotSizes(lessons Brief) []int {
	const paragraphBreak = 2
	first := l.Size - statusRoom - paragraphBreak
	if l.Parts == 1 {
		// The snapshot and the lessons get half each, and whatever the other leaves.
		return []int{first - min(first/2, int(text.Cost(lessons.Parts[0])))}
	}
	return append([]int{first}, slices.Repeat([]int{l.Size}, len(l.snapshotParts(lessons))-1)...)
}

// SnapshotParts numbers the parts of a brief with these lessons that can hold some of the snapshot. The first is 1.
func (l Layout) SnapshotParts(lessons Lessons) []int { return l.snapshotParts(l.Pack(lessons)) }

func (l Layout) snapshotParts(lessons Brief) []int {
	parts := []int{1}
	for part := max(2, l.Parts-mostSnapshotParts+2); part <= l.Parts; part++ {
		if lessons.Parts[part-2] == "" {
			parts = append(parts, part)
		}
	}
	return parts
}

// Build packs the brief.
func Build(in Input) Brief {
	lessons := in.Layout.Pack(in.Lessons)
	var carried snapshot.Snapshot
	if in.Snapshot != nil {
		carried = in.Snapshot(in.Layout.snapshotSizes(lessons))
	}
	parts := make([]string, in.Layout.Parts)
	copy(parts[1:], lessons.Parts)
	for i, part := range carried.Parts {
		parts[in.Layout.snapshotParts(lessons)[i]-1] = part
	}
	if in.Layout.Parts == 1 {
		left := in.Layout.Size - statusRoom - text.Units(parts[0]) - 1
		if text.Units(lessons.Parts[0]) > left {
			lessons = in.Lessons.Pack(1, left)
		}
		parts[0] = paragraphs(parts[0], lessons.Parts[0])
	}
	if in.Subagent {
		return Brief{Parts: parts}
	}
	warnings := slices.Concat(in.Warnings, carried.Warnings, lessons.Warnings)
	room := text.Budget(in.Layout.Size - text.Units(parts[0]) - 2)
	parts[0] = paragraphs(parts[0], in.status(warnings, room, strings.Join(parts, "") != ""))
	return Brief{Parts: parts, Warnings: warnings, Snapshot: carried}
}

func paragraphs(texts ...string) string {
	return strings.Join(slices.DeleteFunc(texts, func(s string) bool { return s == "" }), "\n\n")
}
