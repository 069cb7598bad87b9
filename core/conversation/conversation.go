// Package conversation is the one reading of a session. It follows the live branch, says who spoke, and masks
// secrets, each once, so that no package above it has to. It is pure: package load reads the files.
//
// Start with Conversation. All that was said is of the type Text, which only this package can make, and only from
// text that it has masked. For a text from elsewhere, such as a note, use the session's Secrets.
package conversation

import (
	"sort"

	"holdfast/core/claude/transcript"
	"holdfast/core/sys/parallel"
	"holdfast/core/text"
)

// A Conversation is what was said and done in a session. It never changes, so any goroutine may use it.
type Conversation struct {
	transcript.Meta
	Title   Text
	IsNamed bool // the title is a name, and not just the first request
	// Events are those that the session's own model has seen and still stands by: none is rewound or a subagent's.
	Events Events
	// Everything also has the rewound events and those of subagents. It is for showing and searching a transcript.
	Everything Events
	Secrets    *Secrets
	Bookmark   transcript.Bookmark
	Lines      int
	Damaged    int // lines with a broken record, or over a limit
}

// A Source is what a conversation is made from.
type Source struct {
	Transcript *transcript.Transcript
	// ToolText reads a call's output, or the input of an edit or of a call with no result. Of asks only for calls
	// that may have shown a secret.
	ToolText func(transcript.Place) string
	// Known are secrets from elsewhere in the session, such as the parent of a subagent. It may be nil.
	Known *Secrets
}

// Of reads a transcript.
func Of(source Source) *Conversation {
	raw := source.Transcript.Events
	events := make(Events, len(raw))
	findings := make([]finding, len(raw))
	answered := questionsOf(raw)
	// A secret can be repeated before the line that shows it to be one, so all are learned before any is final.
	eachIndex(len(raw), func(i int) {
		events[i] = &Event{given: givenIn(raw[i], answered[i], source.ToolText)}
		events[i].fill(raw[i], findings[i].learn)
	})
	shareAnswersWithCalls(events)
	title := rawTitle(source.Transcript)
	secrets := collectSecrets(source.Known, events, append(findings, attached(source.Transcript)), title)
	eachIndex(len(raw), func(i int) {
		if mask := secrets.finalMask(events[i], findings[i]); mask != nil {
			events[i].fill(raw[i], mask)
		}
		events[i].fillToolText(raw[i], secrets)
	})
	return assemble(source.Transcript, events, secrets)
}

// Unmasked is Of for a user who has asked to see the secrets. Control sequences are still removed.
func Unmasked(t *transcript.Transcript) *Conversation {
	secrets := &Secrets{shown: true}
	events := make(Events, len(t.Events))
	for i, raw := range t.Events {
		events[i] = new(Event)
		events[i].fill(raw, secrets.Mask)
	}
	return assemble(t, events, secrets)
}

func assemble(t *transcript.Transcript, events Events, secrets *Secrets) *Conversation {
	c := &Conversation{Meta: t.Meta, Secrets: secrets, Bookmark: t.Bookmark, Lines: t.Lines, Damaged: t.Damaged}
	c.Branch = secrets.Mask(t.Branch).masked
	c.Events = make(Events, 0, len(events))
	c.Everything = events
	rewound := rewoundRecords(t.Tree)
	for i, e := range events {
		e.Rewound = rewound[t.Events[i].Record]
		if result := t.Events[i].Result; result != nil && result.Error != "" {
			e.Result.errorText = func() Text { return secrets.MaskIn(e, result.Error) }
		}
		if e.IsLive() {
			c.Events = append(c.Events, e)
		}
	}
	c.Title = secrets.Mask(rawTitle(t))
	c.IsNamed = !c.Title.IsEmpty()
	if !c.IsNamed {
		c.Title = c.Events.FirstRequest()
	}
	return c
}

// rewoundRecords reports for each record whether it is in a turn off the branch that the session ends on.
// Other records hang off that branch too, such as the results of parallel calls, but they start no turn.
func rewoundRecords(tree transcript.Tree) []bool {
	live := make([]bool, len(tree.Records))
	for at := tree.Tip; at != transcript.Root; at = tree.Records[at].Parent {
		live[at] = true
	}
	rewound := make([]bool, len(tree.Records))
	for at, record := range tree.Records {
		rewound[at] = !live[at] && (record.StartsTurn || rewound[record.Parent])
	}
	return rewound
}

// eachIndex calls work with 0 to n-1 on all cores. Most events are tiny, so each core takes a run of them.
func eachIndex(n int, work func(i int)) {
	const run = 128
	parallel.Must((n+run-1)/run, func(number int) {
		for i := number * run; i < min(n, (number+1)*run); i++ {
			work(i)
		}
	})
}

// Events are some events in the order of the file.
type Events []*Event

// Range returns the events on the lines from first to last.
func (events Events) Range(first, last int) Events {
	from := sort.Search(len(events), func(i int) bool { return events[i].Line >= first })
	events = events[from:]
	return events[:sort.Search(len(events), func(i int) bool { return events[i].Line > last })]
}

// At returns what a line holds, or nil. A tool's result stands for its call, and a queued message for its delivery.
func (events Events) At(line int) *Event {
	onLine := events.Range(line, line)
	// A line can hold both the user's words and a notice from Claude Code. The words come first.
	for _, e := range onLine {
		if e.IsMessage() {
			return e
		}
	}
	if len(onLine) > 0 {
		return onLine[0]
	}
	for _, e := range events {
		isResult := e.Kind == transcript.ToolCall && e.Result != nil && e.Result.Line == line
		if isResult || line > 0 && e.QueuedAt == line {
			return e
		}
	}
	return nil
}

// Mentioning lists the messages that hold a word, ignoring case.
func (events Events) Mentioning(word string) (found Events) {
	finder := text.NewFinder(word)
	for _, e := range events {
		if e.IsMessage() && finder.In(e.Text.masked) {
			found = append(found, e)
		}
	}
	return found
}

// Compactions lists the session's own compactions.
func (c *Conversation) Compactions() (found Events) {
	for _, e := range c.Everything {
		if e.Kind == transcript.Compaction && !e.InSubagent {
			found = append(found, e)
		}
	}
	return found
}
