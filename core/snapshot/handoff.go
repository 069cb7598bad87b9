package snapshot

import (
	"fmt"
	"slices"
	"strings"

	"holdfast/core/conversation/redact"
	"holdfast/core/snapshot/rank"
	"holdfast/core/snapshot/work"
	"holdfast/core/text"
)

// These limits keep the handoff draft to about twenty lines.
const (
	handoffPins      = 5
	handoffDecisions = 6
	handoffOpen      = 3
	handoffFacts     = 3 // under each heading
	handoffLine      = 400
)

// Handoff drafts a summary of the session for a person and for the next session: the aim, what was decided,
// what is open, and the state of the checks. Each line is a quotation or a fact, with its line in the transcript.
func Handoff(in Input) string {
	b := newBuilder(in, in.Budget)
	b.findDrops()
	selection := in.rank().Select(b.Dropped)

	var pinned []string
	for _, item := range slices.Backward(b.pinItems()) {
		if len(pinned) < handoffPins {
			pinned = slices.Insert(pinned, 0, handoffEntry(item))
			selection.Exclude(item.Text)
		}
	}
	aim := exchanges(selection.FirstRequest())
	last := exchanges(selection.LastRequest())
	aim = append(aim, exchanges(selection.Highlights(rank.Aim, 1)...)...)
	decided := exchanges(selection.Highlights(rank.Decided, handoffDecisions)...)
	open := exchanges(selection.Highlights(rank.Open, handoffOpen)...)

	facts := in.Work().Facts(maxWork, b.Dropped)
	open = slices.Concat(factEntries(facts, work.OpenTask, work.Running), open)
	decided = append(decided, b.prepEntries("Session Decisions", "Constraints and Blockers")...)
	open = append(open, b.prepEntries("TaskList Summary", "Recovery Notes")...)
	checks := factEntries(facts, work.Failing, work.Unchecked, work.Passed)
	if len(checks) == 0 {
		checks = []string{"The session shows no test, build or lint run."}
	}
	commits := factEntries(facts, work.Committed)

	return strings.Join(slices.Concat(
		[]string{handoffNote(in)},
		underHeading("Aim", aim),
		underHeading("Pinned", pinned),
		underHeading("Decided", decided),
		underHeading("Open", open),
		underHeading("The last request", last),
		underHeading("Checks", append(checks, commits[:min(len(commits), 1)]...)),
	), "\n")
}

func handoffNote(in Input) string {
	const note = "This is a record, not a request."
	if in.Conversation.Branch == "" {
		return note
	}
	return note + " The branch was " + redact.Excerpt(in.Conversation.Branch, 100) + "."
}

func underHeading(heading string, entries []string) []string {
	if len(entries) == 0 {
		return nil
	}
	lines := []string{"", "### " + heading}
	for _, entry := range entries {
		lines = append(lines, "- "+entry)
	}
	return lines
}

func handoffEntry(item Item) string {
	entry := item.Label + ": " + text.Clip(text.OneLine(item.Text), handoffLine)
	if item.Line == 0 {
		return entry
	}
	return fmt.Sprintf("%s (L%d)", entry, item.Line)
}

// exchanges prints each group on one line, as what was said in turn.
func exchanges(groups ...[]*rank.Candidate) []string {
	var entries []string
	for _, group := range groups {
		var messages []*rank.Message
		for _, c := range group {
			if !slices.Contains(messages, c.Message) {
				messages = append(messages, c.Message)
			}
		}
		slices.SortFunc(messages, func(a, b *rank.Message) int { return a.Event.Line - b.Event.Line })
		var turns []string
		for _, m := range messages {
			item := quote(m, func(c *rank.Candidate) bool { return slices.Contains(group, c) })
			turns = append(turns, handoffEntry(item))
		}
		if len(turns) > 0 {
			entries = append(entries, strings.Join(turns, " → "))
		}
	}
	return entries
}

// factEntries prints the first few facts of some kinds, in the order of the kinds, and counts the rest.
func factEntries(facts []work.Fact, kinds ...work.Kind) []string {
	var entries []string
	for _, kind := range kinds {
		for _, fact := range facts {
			if fact.Kind == kind {
				entries = append(entries, handoffEntry(Item{Line: fact.Line, Label: fact.Label, Text: fact.Text}))
			}
		}
	}
	if len(entries) > handoffFacts+1 {
		return append(entries[:handoffFacts], "And "+text.Number(len(entries)-handoffFacts)+" more.")
	}
	return entries
}

// prepEntries quotes some sections of Claude's own account, unless a compaction has outdated it.
func (b *builder) prepEntries(headings ...string) []string {
	bodies, line := b.latestPrep()
	if bodies == nil || b.compactedSince(line) {
		return nil
	}
	var entries []string
	for _, heading := range headings {
		if body := bodies[slices.Index(PrepHeadings, heading)]; !SaysNothing(body) {
			entries = append(entries, handoffEntry(Item{Label: Claude + ", in /compact-prep", Text: redact.Quote(body)}))
		}
	}
	return entries
}
