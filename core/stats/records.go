package stats

// This file reads what holdfast did in each session.

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"holdfast/core/claude"
	"holdfast/core/claude/transcript"
	"holdfast/core/conversation"
	"holdfast/core/conversation/load"
	"holdfast/core/lessons/remind"
	"holdfast/core/project"
	"holdfast/core/search"
	"holdfast/core/session"
	"holdfast/core/snapshot"
	"holdfast/core/sys/safefile"
	"holdfast/core/text"
)

type kind uint8

const (
	compaction kind = iota + 1
	snapshotPart
	briefPart
	reminder
	recall
)

// A record is a compaction, or a text that holdfast gave to the model.
type record struct {
	ID     string // the same in a copy of the session
	Kind   kind
	Time   time.Time
	Tokens int      `json:",omitempty"`
	Size   int      `json:",omitempty"` // of a compaction's summary
	Quoted []uint64 `json:",omitempty"` // a reminder's fingerprints
}

// history lists the sessions that were used since a time, and the records of each.
func history(p *project.Project, all bool, since time.Time) ([]session.Entry, [][]record, error) {
	entries, listErr := session.ListUntitled(p, all)
	// A compaction or a hook's output can come after the last message.
	entries = slices.DeleteFunc(entries, func(e session.Entry) bool {
		return e.LastMessage.Before(since) && e.Modified.Before(since)
	})
	records, err := session.Digests(p, entries, "stats", readSession)
	return entries, records, errors.Join(listErr, err)
}

func readSession(entry session.Entry) ([]record, error) {
	records, err := readTranscript(entry.Path, false)
	for _, path := range claude.SubagentTranscripts(entry.Path) {
		more, subagentErr := readTranscript(path, true)
		records = append(records, more...)
		err = errors.Join(err, subagentErr)
	}
	return records, err
}

// readReminders decodes only the sessions that have one, since looking for the heading costs far less.
func readReminders(entry session.Entry) ([]record, error) {
	mayHaveOne := func(path string) bool {
		found, err := safefile.Contains(path, strings.TrimSpace(remind.Title))
		return found || err != nil // readSession reports the error.
	}
	if !mayHaveOne(entry.Path) && !slices.ContainsFunc(claude.SubagentTranscripts(entry.Path), mayHaveOne) {
		return nil, nil
	}
	records, err := readSession(entry)
	return slices.DeleteFunc(records, func(r record) bool { return r.Kind != reminder }), err
}

// readTranscript includes the turns that were rewound, because they were paid for too.
func readTranscript(path string, ofSubagent bool) (records []record, err error) {
	c, err := load.Read(path)
	if err != nil {
		return nil, err
	}
	details := load.DetailsOf(path, c)
	defer details.Close()
	onLine := map[int]int{}
	for _, e := range c.Everything {
		r := record{Kind: kindOf(e), Time: e.Time}
		given := e.Text
		switch r.Kind {
		case 0:
			continue
		case compaction:
			if ofSubagent || e.InSubagent {
				continue
			}
			r.Size = len(given.String())
			given = conversation.Text{}
		case reminder:
			r.Quoted = remind.Fingerprints(given.String())
		case recall:
			detail, _ := details.Of(e) // A transcript that has changed meanwhile is read again next time.
			given = detail.Output
		}
		r.ID = recordID(e, onLine[e.Line])
		r.Tokens = text.Tokens(given.String())
		onLine[e.Line]++
		records = append(records, r)
	}
	return records, nil
}

// recordID tells apart the several outputs that one line can hold.
func recordID(e *conversation.Event, number int) string { return fmt.Sprint(e.ID, "/", number) }

// kindOf returns 0 for an event that is not counted, such as the output of another program's hook.
func kindOf(e *conversation.Event) kind {
	switch e.Kind {
	case transcript.Compaction:
		return compaction
	case transcript.ToolCall:
		ran := e.Result != nil && (e.Result.Status == transcript.Succeeded || e.Result.Status == transcript.Failed)
		if ran && search.RunsRecall(e) {
			return recall
		}
	case transcript.HookOutput:
		heading, _, _ := strings.Cut(e.Text.String(), "\n")
		title, isHeading := strings.CutPrefix(heading, "# ")
		switch {
		case !isHeading:
		case remind.IsReminder(e.Text.String()):
			return reminder
		case strings.HasPrefix(title, snapshot.CompactionTitle):
			return snapshotPart
		case strings.Contains(title, "(holdfast"), title == snapshot.ClearTitle, title == snapshot.SubagentTitle:
			return briefPart
		}
	}
	return 0
}

// distinct joins the sessions' records. Those that a fork copied from its original are there once.
func distinct(sessions [][]record) (records []record) {
	seen := map[string]bool{}
	for _, r := range slices.Concat(sessions...) {
		if !seen[r.ID] {
			seen[r.ID] = true
			records = append(records, r)
		}
	}
	return records
}
