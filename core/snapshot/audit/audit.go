// Package audit shows what a past compaction lost. It is pure.
//
// Start with Of, which compares Claude Code's summary with the snapshot of the moment before the compaction.
package audit

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"holdfast/core/claude/transcript"
	"holdfast/core/conversation"
	"holdfast/core/conversation/redact"
	"holdfast/core/snapshot"
	"holdfast/core/text"
)

// Caveat goes with every report.
const Caveat = "The comparison goes by words, so an item that was not found may be in the summary " +
	"in other words, or may no longer matter."

// Latest is how many of a session's compactions are audited by default. Each costs as much as a snapshot.
const Latest = 20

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
	InSummary bool `json:"in_summary"`         // The summary has it word for word.
	Reworded  bool `json:"reworded"`           // or else many of its words close together
	TooShort  bool `json:"too_short,omitzero"` // or else it has too few words to tell, as "yes" has
	Delivered bool `json:"delivered"`          // A hook gave it to the model after the compaction.
}

// Lost reports whether the item was looked for in the summary and not found. That does not prove that its point is
// missing, so what is printed says "not found".
func (i Item) Lost() bool { return !i.InSummary && !i.Reworded && !i.TooShort }

// A Delivery is a hook's output as the model got it.
type Delivery struct {
	Line  int    `json:"line"`
	Hook  string `json:"hook"`
	Units int    `json:"units"`
	Cut   bool   `json:"cut"` // Claude Code gave the model only a preview.
	Start string `json:"start"`
}

// CutOutputs lists every hook output in a session that Claude Code cut.
func CutOutputs(t *conversation.Conversation) []Delivery {
	cut := []Delivery{}
	for _, e := range t.Everything {
		if e.Cut {
			cut = append(cut, deliveryOf(e))
		}
	}
	return cut
}

func deliveryOf(e *conversation.Event) Delivery {
	firstLine, _, _ := strings.Cut(e.Text.String(), "\n")
	return Delivery{
		Line:  e.Line,
		Hook:  e.About.Excerpt(60),
		Units: text.Units(e.Text.String()),
		Cut:   e.Cut,
		Start: text.Excerpt(strings.TrimLeft(firstLine, "# "), 70),
	}
}

// Of reports on a compaction of t, given the snapshot of the moment before it.
func Of(t *conversation.Conversation, compaction *conversation.Event, before snapshot.Snapshot) Report {
	r := Report{
		Line:         compaction.Line,
		Time:         compaction.Time,
		Trigger:      text.Excerpt(compaction.Boundary.Trigger, 20),
		TokensBefore: compaction.Boundary.TokensBefore,
		TokensAfter:  compaction.Boundary.TokensAfter,
		Summary:      compaction.Text.String(),
		Items:        []Item{},
		Deliveries:   []Delivery{},
	}
	var injected strings.Builder
	for _, e := range t.Everything.Range(compaction.Line+1, t.Lines) {
		if e.Kind == transcript.Reply || e.Kind == transcript.ToolCall || e.Kind == transcript.Compaction {
			break
		}
		if e.Kind == transcript.HookOutput && (e.Hook == transcript.SessionStartHook || e.Cut) {
			r.Deliveries = append(r.Deliveries, deliveryOf(e))
			injected.WriteString(e.Text.String() + "\n")
		}
	}
	summary := newDocument(redact.Defang(r.Summary))
	delivered := newDocument(injected.String())
	for _, item := range before.Items {
		if item.Notice {
			continue // No summary could have kept it.
		}
		found := summary.compare(item)
		// A very short quotation proves nothing by itself, but the item's whole line does.
		found.Delivered = delivered.quotes(item) || strings.Contains(injected.String(), item.String()+"\n")
		r.Items = append(r.Items, found)
	}
	return r
}

// Lost lists what the summary lost, the user's own words first.
func (r Report) Lost() []Item {
	var users, others []Item
	for _, item := range r.Items {
		if item.Lost() && item.ByUser() {
			users = append(users, item)
		} else if item.Lost() {
			others = append(others, item)
		}
	}
	return slices.Concat(users, others)
}

// Verdict counts what was not found in the summary, and how much of that a hook delivered.
func (r Report) Verdict() string {
	lost := r.Lost()
	users, rescued := 0, 0
	for _, item := range lost {
		if item.ByUser() {
			users++
		}
		if item.Delivered {
			rescued++
		}
	}
	verdict := fmt.Sprintf("Not found in the summary: %d of the snapshot's %s, %d of them your own words.",
		len(lost), text.Count(len(r.Items), "item"), users)
	if len(r.Deliveries) == 0 {
		return verdict + " The transcript shows no hook output after it."
	}
	return fmt.Sprintf("%s A hook delivered %d of them.", verdict, rescued)
}

func (d Delivery) String() string {
	if d.Cut {
		return fmt.Sprintf("L%d %s: CUT by Claude Code to a preview. %s", d.Line, d.Hook, d.Start)
	}
	return fmt.Sprintf("L%d %s: %s characters, whole. %s", d.Line, d.Hook, text.Number(d.Units), d.Start)
}
