// Package audit compares what a past compaction kept with what a snapshot would have carried. It is pure.
package audit

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"holdfast/core/redact"
	"holdfast/core/snapshot"
	"holdfast/core/text"
	"holdfast/core/transcript"
)

// Caveat goes with every report.
const Caveat = "Found means word for word, ignoring case and spacing: a paraphrase counts as not found."

// A Report is one compaction. Its texts are safe to show.
type Report struct {
	Line         int        `json:"line"`
	Time         time.Time  `json:"time,omitzero"`
	Trigger      string     `json:"trigger"`
	TokensBefore int        `json:"tokens_before"`
	TokensAfter  int        `json:"tokens_after,omitempty"`
	Summary      string     `json:"summary"`
	Items        []Item     `json:"items"`
	Deliveries   []Delivery `json:"deliveries"`
}

// An Item is one that the snapshot would have carried.
type Item struct {
	snapshot.Item
	InSummary bool `json:"in_summary"`
	Delivered bool `json:"delivered"` // by any hook, after the compaction
}

// A Delivery is a hook's output as the model got it.
type Delivery struct {
	Line  int    `json:"line"`
	Hook  string `json:"hook"`
	Units int    `json:"units"`
	Cut   bool   `json:"cut"` // the host gave the model only a preview
	Start string `json:"start"`
}

// Compactions lists a session's own compactions.
func Compactions(t *transcript.Transcript) (found []*transcript.Event) {
	for i := range t.Events {
		if e := &t.Events[i]; e.Kind == transcript.Compaction && !e.Sidechain {
			found = append(found, e)
		}
	}
	return found
}

// CutOutputs lists every hook output in a session that the host cut.
func CutOutputs(t *transcript.Transcript) []Delivery {
	cut := []Delivery{}
	for i := range t.Events {
		if e := &t.Events[i]; e.Cut {
			cut = append(cut, delivery(e))
		}
	}
	return cut
}

func delivery(e *transcript.Event) Delivery {
	start, _, _ := strings.Cut(e.Text, "\n")
	return Delivery{e.Line, redact.Excerpt(e.About, 60), text.Units(e.Text), e.Cut, redact.Excerpt(strings.TrimLeft(start, "# "), 70)}
}

// Of reports on a compaction of t, given the snapshot of the moment before it.
func Of(t *transcript.Transcript, compaction *transcript.Event, before snapshot.Snapshot) Report {
	r := Report{
		Line: compaction.Line, Time: compaction.Time, Trigger: redact.Excerpt(compaction.Boundary.Trigger, 20), Summary: redact.Safe(compaction.Text),
		TokensBefore: compaction.Boundary.TokensBefore, TokensAfter: compaction.Boundary.TokensAfter, Items: []Item{}, Deliveries: []Delivery{},
	}
	var injected strings.Builder
	for _, e := range t.Range(compaction.Line+1, t.Lines) {
		if e.Kind == transcript.Reply || e.Kind == transcript.ToolCall || e.Kind == transcript.Compaction {
			break
		}
		if e.Kind == transcript.HookOutput && (e.Hook == transcript.SessionStartHook || e.Cut) {
			r.Deliveries = append(r.Deliveries, delivery(&e))
			injected.WriteString(e.Text)
		}
	}
	summary, delivered := text.DedupKey(redact.Defang(r.Summary)), text.DedupKey(injected.String())
	for _, item := range before.Items {
		quotations := item.Quotes
		if quotations == nil {
			quotations = []string{item.Text}
		}
		within := func(s string) bool {
			return !slices.ContainsFunc(quotations, func(q string) bool { return !strings.Contains(s, text.DedupKey(q)) })
		}
		r.Items = append(r.Items, Item{item, within(summary), within(delivered)})
	}
	return r
}

// Heading says how the compaction came and what it did to the context.
func Heading(b transcript.Boundary) string {
	heading := "compacted"
	switch b.Trigger {
	case "auto":
		heading += " automatically"
	case "manual":
		heading += " on request"
	}
	if b.TokensBefore > 0 {
		heading += " at " + text.Round(b.TokensBefore) + " tokens"
	}
	if b.TokensAfter > 0 {
		heading += ", to " + text.Round(b.TokensAfter)
	}
	return heading
}

// Verdict counts what the summary kept.
func (r Report) Verdict() string {
	var found, users, usersFound, delivered int
	for _, item := range r.Items {
		if item.ByUser() {
			users++
		}
		if item.InSummary {
			if found++; item.ByUser() {
				usersFound++
			}
		}
		if item.Delivered {
			delivered++
		}
	}
	verdict := fmt.Sprintf("The summary has %d of %s word for word, and %d of %d of your own.", found, text.Count(len(r.Items), "item"), usersFound, users)
	if len(r.Deliveries) == 0 {
		return verdict + " The transcript shows no hook output after it."
	}
	return fmt.Sprintf("%s Hooks delivered %d.", verdict, delivered)
}

func (d Delivery) String() string {
	if d.Cut {
		return fmt.Sprintf("L%d %s: CUT by the host to a preview. %s", d.Line, d.Hook, d.Start)
	}
	return fmt.Sprintf("L%d %s: %s units, whole. %s", d.Line, d.Hook, text.Number(d.Units), d.Start)
}
