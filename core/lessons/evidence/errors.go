package evidence

// This file finds the lines of output that came back in several sessions.

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"holdfast/core/text"
)

// A symptom is a kind of line, with the failures that printed it.
type symptom struct {
	failures []*Failure // one for each session: those with a fix first, and then the newest
	weight   float64
	isError  bool // the line is worded as an error
	shown    bool
}

func errorRows(failures []*Failure) (rows []row) {
	slices.SortStableFunc(failures, func(a, b *Failure) int {
		return cmp.Or(cmp.Compare(min(b.FixLine, 1), min(a.FixLine, 1)), cmp.Compare(b.Time, a.Time))
	})
	var symptoms []*symptom
	byKind, byLine := map[string]*symptom{}, map[string]*symptom{}
	for _, f := range failures {
		for i, line := range f.lines() {
			s := byLine[line]
			if s == nil {
				kind := kindOf(line)
				if byKind[kind] == nil {
					byKind[kind] = &symptom{weight: f.lineWeight(i, kind), isError: i < len(f.Errors)}
					symptoms = append(symptoms, byKind[kind])
				}
				s = byKind[kind]
				byLine[line] = s
			}
			s.failures = append(s.failures, f)
		}
	}
	symptoms = slices.DeleteFunc(symptoms, func(s *symptom) bool {
		s.failures = oneForEachSession(s.failures)
		s.weight *= math.Log2(float64(len(s.failures)))
		return len(s.failures) < 2
	})
	slices.SortStableFunc(symptoms, func(a, b *symptom) int { return cmp.Compare(b.weight, a.weight) })
	covering := map[*Failure]int{} // the fewest sessions that a row with this failure has
	for _, s := range symptoms {
		if s.shown || !s.isError && s.isCovered(covering) {
			continue
		}
		rows = append(rows, s.row(byLine))
		for _, f := range s.failures {
			covering[f] = min(cmp.Or(covering[f], len(s.failures)), len(s.failures))
		}
	}
	return rows
}

// isCovered reports whether half of the symptom's failures have a row. A row of many more sessions does not count,
// since a line such as "the hook failed" has several causes.
func (s *symptom) isCovered(covering map[*Failure]int) bool {
	covered := 0
	for _, f := range s.failures {
		if sessions := covering[f]; sessions > 0 && sessions < 2*len(s.failures) {
			covered++
		}
	}
	return 2*covered >= len(s.failures)
}

func (f *Failure) lines() []string { return slices.Concat(f.Errors, f.Others) }

// lineWeight says how likely the line at an index is to name a cause that a lesson could avoid.
func (f *Failure) lineWeight(index int, kind string) float64 {
	const tellingLetters = 28 // "2 failed" has fewer
	weight := min(float64(len(kind))/tellingLetters, 1)
	switch {
	case len(f.Errors) > 0 && index >= len(f.Errors):
		weight *= 0.4
	case len(f.Errors) == 0 || index > 0:
		weight *= 0.8
	}
	if !f.IsShell { // Most of these are Claude Code's own complaints, which are the same in every project.
		weight *= 0.4
	}
	return weight
}

// row shows one failure with this symptom. It also quotes the lines that came back with it, which then need no row.
func (s *symptom) row(byLine map[string]*symptom) row {
	const (
		mostCited = 3
		quoteRoom = 330
	)
	example := s.failures[0]
	sessions := map[string]bool{}
	for _, f := range s.failures {
		sessions[f.Session] = true
	}
	var quoted []string
	room := text.Budget(quoteRoom)
	for i, line := range example.lines() {
		if i > 0 && i == len(example.Errors) && s.isError { // The error says most, so its surroundings get little.
			room = min(room, quoteRoom/3)
		}
		other := byLine[line]
		together := 0
		for _, f := range other.failures {
			if sessions[f.Session] {
				together++
			}
		}
		isCompanion := together > 1 && 2*together > len(s.failures) && !other.shown
		if isCompanion && (room.Take(line) || other == s) {
			quoted = append(quoted, line)
		}
		// A line that did not fit gets no row of its own either, unless it also came without this symptom.
		other.shown = other.shown || isCompanion && (together == len(other.failures) || slices.Contains(quoted, line))
	}
	latest := slices.MaxFunc(s.failures, func(a, b *Failure) int { return cmp.Compare(a.Time, b.Time) })
	heading := fmt.Sprintf("- %d sessions, last on %s: ", len(s.failures), latest.date())
	printed := strings.Join(quoted, " ⏎ ")
	fix := ""
	if example.Fix != "" {
		fix = fmt.Sprintf("\n  then worked, at L%d: %s", example.FixLine, example.Fix)
	}
	whole := heading + cite(s.failures, mostCited) + "\n  `" + example.Command + "` printed: " + printed + fix
	if s.isError {
		printed = quoted[0]
	}
	return row{text: whole, short: heading + cite(s.failures[:2], 2) + ": " + printed + fix}
}
