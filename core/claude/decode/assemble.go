package decode

import (
	"slices"
	"strings"

	"holdfast/core/claude/transcript"
)

// This file settles what one line cannot tell, in one pass over the entries in file order.

// removed is the kind of an event that a later entry has replaced.
const removed transcript.Kind = 0

// An assembler turns entries into events. It never changes an entry, so a reader can assemble again as a file grows.
type assembler struct {
	out      transcript.Transcript // Its events are set last.
	events   []transcript.Event
	nodes    []node // Each event's record is at this place in the tree.
	tree     tree
	fileSize int64

	record   node // The current record is here.
	chained  bool // The current record is in the tree.
	isCopy   bool // The current record has been read before.
	byPerson bool // The current record says that a person typed its message.

	calls       map[key]int // These events are calls that wait for a result.
	compaction  int         // This event waits for its summary, unless it is -1.
	waiting     []int       // These events are messages in the queue, oldest first.
	queueReadAt int         // The model may have read the messages before this event straight from the queue.
	everQueued  map[queuedID]bool
	scheduled   map[string]bool // Claude asked a timer to send these prompts.
	secrets     []string        // The user typed these beside their names.
	titles      []entry         // Old versions of Claude Code also write the titles of other sessions into a file.
}

// newAssembler prepares for a file of about that many bytes.
func newAssembler(fileSize int64) *assembler {
	// These are the averages of real sessions, in which most bytes are the output of tools.
	const bytesPerEvent, recordsPerEvent = 8 << 10, 2
	const mostEvents = 100_000 // A larger guess would waste too much on a file of a few huge lines.
	events := int(min(fileSize/bytesPerEvent, mostEvents))
	return &assembler{
		fileSize:   fileSize,
		events:     make([]transcript.Event, 0, events),
		nodes:      make([]node, 0, events),
		tree:       newTree(events * recordsPerEvent),
		calls:      map[key]int{},
		compaction: -1,
		everQueued: map[queuedID]bool{},
		scheduled:  map[string]bool{},
	}
}

// addBatch takes in the next batch of the file, as far as lastLine.
func (a *assembler) addBatch(b *batch, lastLine int) {
	a.makeRoom(b)
	a.out.Add(b.meta)
	a.out.Lines = max(a.out.Lines, min(b.before+b.lines, lastLine))
	for _, line := range b.damaged {
		if b.before+int(line) <= lastLine {
			a.out.Damaged++
		}
	}
	for i := range b.entries {
		if b.before+int(b.entries[i].line) <= lastLine {
			a.add(&b.entries[i])
		}
	}
}

// makeRoom estimates how many events the whole file has from the share that has been read, and reserves room for them.
// In a file of many short messages, append alone would copy the events several times over.
func (a *assembler) makeRoom(b *batch) {
	if len(a.events)+b.lines <= cap(a.events) {
		return
	}
	// One dense stretch must not make a guess that is far too large.
	const mostGrowth = 4
	share := float64(b.end) / float64(max(a.fileSize, b.end))
	expected := float64(len(a.events)+b.lines) * min(1/share, mostGrowth)
	a.events = slices.Grow(a.events, int(expected)-len(a.events))
}

func (a *assembler) add(e *entry) {
	if e.role <= unchainedRecord {
		a.record, a.isCopy = a.tree.add(e)
		a.chained = e.role != unchainedRecord
		return
	}
	if a.isCopy {
		return
	}
	a.byPerson = e.byPerson
	switch e.role {
	case tipMarker:
		a.tree.tip = a.tree.find(e.id, a.record)
	case toolResult:
		a.endCall(e)
	case summaryText:
		a.addSummary(*e.event)
	case enqueuedMessage:
		a.enqueue(*e.event)
	case queueRead:
		a.queueReadAt = len(a.events)
	case withdrawnMessage:
		a.withdraw(e.event.Text)
	case hiddenMessage:
		a.deliverHidden(*e.event)
	case namedSecret:
		a.secrets = append(a.secrets, e.event.Text)
	case summaryTitle:
		a.titles = append(a.titles, *e)
	case scheduledPrompt:
		a.scheduled[e.event.Text] = true
	case turnEvent:
		if a.chained {
			a.tree.nodes[a.record].startsTurn = true
		}
		a.addEvent(e)
	default:
		a.addEvent(e)
	}
}

func (a *assembler) addEvent(entry *entry) {
	e := *entry.event
	if a.chained && goesOn(&e) {
		a.tree.tip = a.record
	}
	switch e.Kind {
	case transcript.Prompt:
		a.addPrompt(e, entry.id)
		return
	case transcript.Automated, transcript.JobEnd:
		e.QueuedAt = a.take(&e)
	case transcript.Aside: // A shell command waits in the queue without its "!".
		a.take(&transcript.Event{Text: strings.TrimPrefix(e.Text, "! ")})
	case transcript.Compaction:
		a.compaction = len(a.events)
	case transcript.ToolCall:
		a.calls[entry.id] = len(a.events)
	}
	a.append(e)
}

// goesOn reports whether an event shows that its branch is in use. Hooks and jobs can report late, and closing a
// second terminal says nothing against the first.
func goesOn(e *transcript.Event) bool {
	switch e.Kind {
	case transcript.HookOutput, transcript.JobEnd, transcript.TaskReminder:
		return false
	case transcript.Aside:
		return e.Text != "/exit"
	}
	return true
}

func (a *assembler) append(e transcript.Event) {
	a.events = append(a.events, e)
	a.nodes = append(a.nodes, a.record)
}

func (a *assembler) addPrompt(e transcript.Event, callID key) {
	var call *transcript.Call
	if at, waiting := a.calls[callID]; waiting {
		call = a.events[at].Call
	}
	switch {
	case e.Sidechain:
	case e.Via == transcript.Typed || e.Via == transcript.MidTurn:
		a.deliverPrompt(e)
		return
	case e.Via == transcript.Command: // A timer can send a slash command too.
		a.appendPrompt(e)
		return
	case e.Via == transcript.Answer && call != nil && call.ShortName() != askTool:
		return // Any tool can return a field named "answers".
	case e.Via == transcript.Rejection && call != nil:
		e.About = strings.TrimSpace(call.ShortName() + " " + call.Target)
	}
	a.append(e)
}

func (a *assembler) endCall(ended *entry) {
	at, waiting := a.calls[ended.id]
	if !waiting {
		return
	}
	delete(a.calls, ended.id)
	call := &a.events[at]
	call.Result = settleResult(call.Call, ended.result)
	if ended.event != nil {
		call.Output = ended.event.Output
	}
}

func (a *assembler) addSummary(e transcript.Event) {
	if a.chained {
		a.tree.tip = a.record
	}
	if a.compaction >= 0 {
		a.events[a.compaction].Text = e.Text
		a.compaction = -1
		return
	}
	// Old versions of Claude Code write no boundary before the summary.
	e.Kind = transcript.Compaction
	e.Boundary = new(transcript.Boundary)
	a.append(e)
}

// finish marks the abandoned events and leaves out the removed ones.
func (a *assembler) finish() *transcript.Transcript {
	abandoned := a.tree.abandoned()
	kept := a.events[:0]
	for i := range a.events {
		if a.events[i].Kind != removed {
			a.events[i].Abandoned = abandoned[a.nodes[i]]
			kept = append(kept, a.events[i])
		}
	}
	t := a.out
	for _, title := range a.titles {
		if at, found := a.tree.byID[title.id]; found && !a.tree.nodes[at].missing {
			t.OfferTitle(title.event.Text, transcript.TitleFromSummary)
		}
	}
	t.Events = kept
	return &t
}
