package claude

import (
	"hash/maphash"
	"slices"
	"strings"

	"holdfast/core/transcript"
)

// These entries exist only until assemble folds them into events.
const (
	toolResult transcript.Kind = iota + 100
	summary
	enqueued
	unqueued
)

// An assembler settles what one line cannot tell. It reads in file order, since parent chains name missing records.
type assembler struct {
	events     []transcript.Event
	seed       maphash.Seed
	seen       map[uint64]struct{} // the hash of each identity
	calls      map[string]int      // a call's id to its event
	children   map[string]int      // a record's uuid to the prompt that follows it
	queued     []int               // messages in the queue that have not come back as a record
	compaction int
}

// An identity is shared by a record and the copy that a host appends again.
type identity struct {
	id, text, about string
	kind            transcript.Kind
}

func assemble(entries []transcript.Event) []transcript.Event {
	results := 0
	for i := range entries {
		if entries[i].Kind == toolResult {
			results++
		}
	}
	a := assembler{
		events:     make([]transcript.Event, 0, len(entries)-results),
		seen:       make(map[uint64]struct{}, len(entries)-results),
		seed:       maphash.MakeSeed(),
		calls:      map[string]int{},
		children:   map[string]int{},
		compaction: -1,
	}
	for i := range entries {
		if e := &entries[i]; !a.replayed(e) {
			a.add(e)
		}
	}
	return slices.DeleteFunc(a.events, func(e transcript.Event) bool { return e.Kind == 0 })
}

func (a *assembler) replayed(e *transcript.Event) bool {
	if e.Kind == toolResult || e.ID == "" && e.Time.IsZero() { // a result that comes again finds no call waiting
		return false
	}
	key, before := identity{e.ID, e.Text, e.About, e.Kind}, len(a.seen)
	if e.Kind == transcript.ToolCall { // a prompt's link is left out: its copy can have another parent
		key.about = e.Link
	} else if e.ID == "" {
		key.id = e.Time.String()
	}
	a.seen[maphash.Comparable(a.seed, key)] = struct{}{}
	return len(a.seen) == before
}

func (a *assembler) add(e *transcript.Event) {
	switch e.Kind {
	case toolResult:
		if at, waiting := a.calls[e.Link]; waiting {
			a.events[at].Result = resultOf(e.Result, a.events[at].Call)
			delete(a.calls, e.Link)
		}
		return
	case unqueued:
		a.leaveQueue(e.Text)
		return
	case summary:
		if a.compaction >= 0 {
			a.events[a.compaction].Text, a.compaction = e.Text, -1
			return
		}
	}
	at := len(a.events)
	a.events = append(a.events, *e)
	switch e = &a.events[at]; e.Kind {
	case summary: // old hosts write no boundary
		e.Kind, e.Boundary = transcript.Compaction, new(transcript.Boundary)
	case transcript.Compaction:
		a.compaction = at
	case transcript.ToolCall:
		a.calls[e.Link] = at
	case enqueued:
		e.Kind = transcript.Prompt
		a.queued = append(a.queued, at)
	case transcript.Prompt:
		a.prompt(e, at)
	}
}

// of forgets what was read into an output whose call was in another chunk, and proves to be no command.
func resultOf(r *transcript.Result, call *transcript.Call) *transcript.Result {
	if call.Action == transcript.Shell || r.Status != transcript.Succeeded || r.Failure == "" && r.Commit == "" {
		return r
	}
	plain := *r
	plain.Failure, plain.Commit = "", ""
	return &plain
}

func (a *assembler) prompt(e *transcript.Event, at int) {
	switch {
	case e.Sidechain:
	case e.Via == transcript.Answer: // any tool can return a field named answers
		if call, ok := a.calls[e.Link]; ok && a.events[call].Call.ShortName() != "AskUserQuestion" {
			e.Kind = 0
		}
	case e.Via == transcript.Rejection:
		if call, ok := a.calls[e.Link]; ok {
			e.About = strings.TrimSpace(a.events[call].Call.ShortName() + " " + a.events[call].Call.Target)
		}
	case e.Via == transcript.Typed || e.Via == transcript.MidTurn:
		a.leaveQueue(e.Text)
		a.rewind(e.Link, at)
	}
}

// leaveQueue removes the queued messages that said holds: they came back as a record, perhaps
// several joined, or the user took them back. With nothing said, that is the last one.
func (a *assembler) leaveQueue(said string) {
	const recent = 32 // messages answered from the queue never come back, so do not look at them for ever
	a.queued = a.queued[max(0, len(a.queued)-recent):]
	if said == "" && len(a.queued) > 0 {
		said = a.events[a.queued[len(a.queued)-1]].Text
	}
	a.queued = slices.DeleteFunc(a.queued, func(at int) bool {
		queued := &a.events[at]
		if holdsLines(said, queued.Text) {
			queued.Kind = 0
		}
		return queued.Kind == 0
	})
}

// rewind abandons a branch only on evidence: a second prompt with the same parent.
func (a *assembler) rewind(parent string, at int) {
	if parent == "" {
		return
	}
	if first, ok := a.children[parent]; ok {
		for i := first; i < at; i++ {
			a.events[i].Abandoned = true
		}
	}
	a.children[parent] = at
}

// holdsLines reports whether lines stand in s, whole.
func holdsLines(s, lines string) bool {
	for ; len(s) >= len(lines); _, s, _ = strings.Cut(s, "\n") {
		if rest, ok := strings.CutPrefix(s, lines); ok && (rest == "" || rest[0] == '\n') {
			return true
		}
	}
	return false
}
