package main

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"holdfast/core/brief"
	"holdfast/core/claude"
	"holdfast/core/project/config"
	"holdfast/core/snapshot"
	"holdfast/core/snapshot/work"
	"holdfast/core/text"
)

// measures are what a score reports, in order.
// Rescued counts the facts that the summary lost, and known those that the summary or the snapshot has.
var measures = []string{"all", "user", "rescued", "known", "misleading"}

// A score counts, for each measure, the hits and the cases.
type score struct {
	hits, cases map[string]int
	sessions    int
	units       int
	lost        []string
}

func (t *score) count(measure string, hit bool) {
	t.cases[measure]++
	if hit {
		t.hits[measure]++
	}
}

// add scores the snapshot that a session gets under the default settings.
func (t *score) add(s *session, budget int) {
	defaults, _ := config.Load("", "")
	keywords, _ := config.InForce(defaults.Keywords)
	snap := snapshot.Build(snapshot.Input{
		Session:      s.name,
		Conversation: s.transcript,
		Work:         func() work.State { return s.work },
		Keywords:     keywords,
		Weights:      s.heldOut,
		Budget:       budget,
		PartSizes:    brief.Layout{Parts: claude.Parts, Size: claude.Cap}.SnapshotSizes(brief.Lessons{}),
	})
	t.sessions++
	t.units += snap.Units
	carried := plain(snap.Text)
	for _, f := range s.labels.Facts {
		t.addFact(s, f, carried)
	}
}

func (t *score) addFact(s *session, f fact, carried string) {
	isCarried := func(p phrase) bool { return strings.Contains(carried, plain(p.text)) }
	found := slices.ContainsFunc(f.Evidence, func(wording []phrase) bool {
		return !slices.ContainsFunc(wording, func(p phrase) bool { return !isCarried(p) })
	})
	if f.Corrected != nil {
		t.count("misleading", found && !slices.ContainsFunc(f.Corrected, isCarried))
	}
	if f.Kind == "stale" {
		return
	}
	t.count("all", found)
	t.count(f.Who, found)
	if f.InSummary != nil {
		t.count("known", found || *f.InSummary)
		if !*f.InSummary {
			t.count("rescued", found)
		}
	}
	if !found {
		t.lost = append(t.lost, fmt.Sprint(s.name, " ", f.Who, " ", f.Kind, " ", f.Evidence))
	}
}

func report(out io.Writer, sessions []*session, set string, budget int, withLost bool) {
	t := score{hits: map[string]int{}, cases: map[string]int{}}
	for _, s := range sessions {
		if s.set() == set {
			t.add(s, budget)
		}
	}
	if t.sessions == 0 {
		return
	}
	fmt.Fprintf(out, "%s, budget %d:", text.Count(t.sessions, set+" session"), budget)
	for _, measure := range measures {
		if t.cases[measure] > 0 {
			fmt.Fprintf(out, " %s %.1f%%,", measure, 100*float64(t.hits[measure])/float64(t.cases[measure]))
		}
	}
	fmt.Fprintf(out, " mean length %d\n", t.units/t.sessions)
	if withLost {
		fmt.Fprintln(out, strings.Join(t.lost, "\n"))
	}
}
