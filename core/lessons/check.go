package lessons

import (
	"fmt"
	"slices"
	"strings"

	"holdfast/core/conversation/redact"
	"holdfast/core/text"
)

// FindingKind says what is wrong with a lesson.
type FindingKind string

// The kinds of finding.
const (
	MissingPath    FindingKind = "missing-path"
	MissingCommand FindingKind = "missing-command"
	Duplicate      FindingKind = "duplicate"
	Secret         FindingKind = "secret"
	IdleMark       FindingKind = "idle-mark"
	RedCost        FindingKind = "red-cost"
	UnclosedBlock  FindingKind = "unclosed-block"
)

// NoCheck in a lesson's own lines says that the lesson is right as it stands, so Check does not report it.
const NoCheck = "<!-- no-check -->"

// A Finding is a reason to look at a line again.
type Finding struct {
	Path    string      `json:"path"`
	Line    int         `json:"line"`
	Kind    FindingKind `json:"kind"`
	Message string      `json:"message"`
	// Lesson is the smallest lesson that holds the line, or nil if none does. It is not masked, so it can be edited.
	Lesson *Lesson `json:"-"`
	// Other is the earlier lesson of a Duplicate, and otherwise nil.
	Other *Lesson `json:"-"`
}

// Check returns the findings, file by file and in line order. It adds those that a file shows by itself to the ones
// that stale finds by looking at the project. The user's own file is about other projects too, so stale is not asked
// about it. Auto memory is Claude's to keep, so it is not checked.
func (all Sources) Check(stale func(*File) []Finding, redWarning int) []Finding {
	findings := []Finding{} // JSON needs an empty list, not nil.
	tooCostly := all.redCost(redWarning)
	for _, source := range all.ForBrief() {
		var found []Finding
		if source.Origin != UserFile {
			found = stale(source.File)
		}
		if tooCostly.Path == source.Path {
			found = append(found, tooCostly)
		}
		for _, finding := range source.File.check(found) {
			finding.Path = source.Path
			findings = append(findings, finding)
		}
	}
	return findings
}

func (f *File) check(others []Finding) []Finding {
	findings := slices.Concat(f.secrets(), others, f.duplicates(), f.idleMarks())
	if f.Unclosed > 0 {
		const message = "this code block or comment is never closed, so it hides the rest of the file"
		findings = append(findings, Finding{Line: f.Unclosed, Kind: UnclosedBlock, Message: message})
	}
	for n := range findings {
		if i := f.indexAt(findings[n].Line); i != none {
			findings[n].Lesson = &f.Lessons[i]
		}
	}
	slices.SortStableFunc(findings, func(a, b Finding) int { return a.Line - b.Line })
	return findings
}

// checked reports whether lesson i is neither retired nor ignored.
func (f *File) checked(i int) bool { return !f.Lessons[i].Retired && !f.shapes[i].noCheck }

// secrets also looks in comments and retired lessons, because those are committed too.
func (f *File) secrets() []Finding {
	const message = "this line seems to hold a secret; remove it, and change the secret if the file was shared"
	var findings []Finding
	for _, secret := range redact.Find(f.text) {
		line := f.lineOf(secret.Start)
		if i := f.indexAt(line); i == none || !f.shapes[i].noCheck {
			findings = append(findings, Finding{Line: line, Kind: Secret, Message: message})
		}
	}
	return slices.Compact(findings)
}

// idleMarks finds the marks that bring nothing into a brief. A mark in a code span is only a mention, so it is fine.
func (f *File) idleMarks() []Finding {
	var findings []Finding
	report := func(line int, place string) {
		message := "this " + RedMark + " does nothing: it is inside " + place
		findings = append(findings, Finding{Line: line, Kind: IdleMark, Message: message})
	}
	for _, b := range f.blocks {
		at := strings.Index(f.slice(b.Range), RedMark)
		if b.kind != codeBlock && b.kind != commentBlock || at < 0 {
			continue
		}
		if i := f.indexAt(b.Start); i == none || f.checked(i) && !f.shapes[i].inRed {
			report(f.lineOf(f.starts[b.Start-1]+at), "a code block or comment")
		}
	}
	for i, lesson := range f.Lessons {
		if lesson.Red && lesson.Retired && !f.shapes[i].struck {
			report(lesson.Start, "a lesson that is struck through")
		}
	}
	return findings
}

// redCost points at the largest 🔴 lesson if they pass the limit together. Otherwise the finding has no Path.
func (all Sources) redCost(redWarning int) Finding {
	_, chars := all.RedCost()
	if chars <= redWarning {
		return Finding{}
	}
	message := fmt.Sprintf("%s lessons add %s characters to every session, over the limit of %s; this is the largest",
		RedMark, text.Number(chars), text.Number(redWarning))
	finding, largest := Finding{Kind: RedCost, Message: message}, 0
	for _, source := range all.ForBrief() {
		for _, red := range source.File.Reds() {
			if cost := source.File.Cost(red); cost > largest {
				finding.Path, finding.Line, largest = source.Path, red.Start, cost
			}
		}
	}
	return finding
}
