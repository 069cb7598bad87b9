package lessons

import (
	"fmt"
	"slices"
	"strings"

	"holdfast/core/text"
)

// LoadErr is the kind of a finding.
type LoadErr string

// What Check looks for.
const (
	MissingPath    LoadErr = "missing-path"
	MissingCommand LoadErr = "missing-command"
	Duplicate      LoadErr = "duplicate"
	IdleMark       LoadErr = "idle-mark"
	RedCost        LoadErr = "red-cost"
	UnclosedBlock  LoadErr = "unclosed-block"
)

// NoCheck, in a lesson's own lines, says that what it names or repeats is meant.
const NoCheck = "<!-- no-check -->"

// A Finding is a reason to look at a line again.
type Finding struct {
	Line    int     `json:"line"`
	Kind    LoadErr `json:"kind"`
	Message string  `json:"message"`
}

// Check lists, in line order, the evidence for pruning. It runs nothing and looks only at tree.
func (f *File) Check(tree *Tree, redWarning int) []Finding {
	findings := append([]Finding{}, slices.Concat(f.missing(tree), f.duplicates(), f.idleMarks())...)
	if f.Unclosed > 0 {
		findings = append(findings, Finding{f.Unclosed, UnclosedBlock, "this code block or comment is never closed, so it hides the rest of the file"})
	}
	if chars := f.RedChars(); chars > redWarning {
		largest := slices.MaxFunc(f.Reds(), func(a, b Lesson) int { return len(a.Text) - len(b.Text) })
		findings = append(findings, Finding{largest.Start, RedCost, fmt.Sprintf(
			"%s lessons take %s characters of every session, over the warning size of %s; this is the largest",
			RedMark, text.Number(chars), text.Number(redWarning))})
	}
	slices.SortStableFunc(findings, func(a, b Finding) int { return a.Line - b.Line })
	return findings
}

// checked reports whether lesson i is in force, and neither it nor one that holds it has NoCheck.
func (f *File) checked(i int) bool {
	for ; i != none; i = f.shapes[i].parent {
		if f.shapes[i].noCheck || f.Lessons[i].Retired {
			return false
		}
	}
	return true
}

// idleMarks finds the marks that bring nothing into a brief. One in a code span is only mentioned.
func (f *File) idleMarks() []Finding {
	var findings []Finding
	for _, b := range f.blocks {
		at := strings.Index(f.slice(b.Range), RedMark)
		if b.kind != codeBlock && b.kind != commentBlock || at < 0 {
			continue
		}
		if i := f.indexAt(b.Start); i == none || f.checked(i) && !f.inRed(i) {
			findings = append(findings, Finding{f.lineOf(f.starts[b.Start-1] + at), IdleMark, "this " + RedMark + " does nothing: it is inside a code block or comment"})
		}
	}
	for i, lesson := range f.Lessons {
		if lesson.Red && lesson.Retired && !f.shapes[i].struck {
			findings = append(findings, Finding{lesson.Start, IdleMark, "this " + RedMark + " does nothing: it is inside a lesson that is struck through"})
		}
	}
	return findings
}

func (f *File) inRed(i int) bool {
	for i != none && !f.Lessons[i].Red {
		i = f.shapes[i].parent
	}
	return i != none
}
