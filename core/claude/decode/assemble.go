package decode

import (
	"cmp"
	"slices"
	"strings"

	"holdfast/core/claude/transcript"
)

// This file settles what one line cannot tell, in one pass over the entries in file order.

// removed is the kind of an event that a later entry has replaced.
const removed transcript.Kind = 0

// An assembler turns entries into events. It completes the entries' events in place.
type assembler struct {
	out    transcript.Transcript // all but the events and the tree
	events []*transcript.Event
	tree   tree

	// These describe the current record.
	record   node
	chained  bool // it is in the tree
	isCopy   bool // it has been read before
	byPerson bool // it says that a person typed its message

	// These hold indexes of events.
	calls       map[key]int // calls that wait for a result
	compaction  int         // the compaction that waits for its summary, or -1
	waiting     []int       // messages in the queue, oldest first
	queueReadAt int         // the model may have read the messages before this one straight from the queue

	everQueued map[queuedID]bool
	scheduled  map[string]bool // the prompts that Claude asked a timer to send
	titles     []entry         // also those of other sessions, which old versions of Claude Code write here
	caveat     node            // the latest record that announced a local command
}

// newAssembler prepares for a file of about that many bytes.
func newAssembler(fileSize int64) *assembler {
	const bytesPerRecord = 3 << 10 // the average of real sessions
	const mostRecords = 200_000    // A larger guess would waste too much on a file of a few huge lines.
	return &assembler{
		tree:       newTree(int(min(fileSize/bytesPerRecord, mostRecords))),
		calls:      map[key]int{},
		compaction: -1,
		everQueued: map[queuedID]bool{},
		scheduled:  map[string]bool{},
	}
}

// addBatch takes in the next batch of the file, as far as lastLine.
func (a *assembler) addBatch(b *batch, lastLine int) {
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
		a.tree.Tip = a.tree.find(e.id, a.record)
	case toolResult:
		a.endCall(e)
	case summaryText:
		a.addSummary(e.event)
	case enqueuedMessage:
		a.enqueue(e.event)
	case queueRead:
		a.queueReadAt = len(a.events)
	case withdrawnMessage:
		a.withdraw(e.event.Text)
	case hiddenMessage:
		a.deliverHidden(e.event)
	case blockedMessage:
		a.block(e.event.Text)
	case commandCaveat:
		a.caveat = a.record
	case shellOutput:
		a.addShellOutput(e.event.Text)
	case attachedFile:
		a.out.Attached = append(a.out.Attached, transcript.Attachment{Path: e.event.About, Text: e.event.Text})
	case userTitle:
		a.out.Titles.ByUser = cmp.Or(e.event.Text, a.out.Titles.ByUser)
	case hostTitle:
		a.out.Titles.ByHost = cmp.Or(e.event.Text, a.out.Titles.ByHost)
	case summaryTitle:
		a.titles = append(a.titles, *e)
	case scheduledPrompt:
		a.scheduled[e.event.Text] = true
	case turnEvent:
		if a.isReplyToCommand(e.event) {
			return
		}
		if a.chained {
			a.tree.Records[a.record].StartsTurn = true
		}
		a.addEvent(e)
	default:
		a.addEvent(e)
	}
}

// isReplyToCommand reports what Claude Code says to a mistyped command. Only the caveat before it shows whose it is.
// A command that is echoed there is still the user's.
func (a *assembler) isReplyToCommand(e *transcript.Event) bool {
	followsCaveat := a.chained && a.caveat != transcript.Root && a.tree.Records[a.record].Parent == a.caveat
	isBareText := e.Kind == transcript.Prompt && e.Via == transcript.Typed && !strings.HasPrefix(e.Text, "/")
	return followsCaveat && isBareText && !a.byPerson
}

// addShellOutput gives a command that the user typed after "!" what it printed.
func (a *assembler) addShellOutput(output string) {
	if last := len(a.events) - 1; last >= 0 && a.events[last].Kind == transcript.Aside {
		a.events[last].Output += output + "\n"
	}
}

func (a *assembler) addEvent(entry *entry) {
	e := entry.event
	if a.chained && goesOn(e) {
		a.tree.Tip = a.record
	}
	switch e.Kind {
	case transcript.Prompt:
		a.addPrompt(e, entry.id)
		return
	case transcript.Automated, transcript.JobEnd:
		a.take(e)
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

func (a *assembler) append(e *transcript.Event) {
	if e.Kind == transcript.Compaction && a.chained {
		a.tree.facts[a.record].compactions++
	}
	e.Record = a.record
	a.events = append(a.events, e)
}

func (a *assembler) addPrompt(e *transcript.Event, callID key) {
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
	case e.Via == transcript.Answer && call != nil && transcript.ShortName(call.Tool) != askTool:
		return // Any tool can return a field named "answers".
	case e.Via == transcript.Rejection && call != nil:
		e.About = nameCall(call)
	}
	a.append(e)
}

// nameCall names a call in few words: a command whole, and a file without its folder.
func nameCall(call *transcript.Call) string {
	if strings.Contains(call.Target, " ") {
		return transcript.ShortName(call.Tool) + " " + call.Target
	}
	return strings.TrimSpace(transcript.ShortName(call.Tool) + " " + baseName(call.Target))
}

func (a *assembler) endCall(ended *entry) {
	at, waiting := a.calls[ended.id]
	if !waiting {
		return
	}
	delete(a.calls, ended.id)
	call := a.events[at]
	call.Result = settleResult(call.Call, ended.result)
	if ended.event != nil {
		call.Output = ended.event.Output
	}
}

func (a *assembler) addSummary(e *transcript.Event) {
	if a.chained {
		a.tree.Tip = a.record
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

// finish leaves out the removed events.
func (a *assembler) finish() *transcript.Transcript {
	t := a.out
	t.Tree = a.tree.Tree
	t.Events = slices.DeleteFunc(a.events, func(e *transcript.Event) bool { return e.Kind == removed })
	for _, title := range a.titles {
		if at, found := a.tree.byID[title.id]; found && !a.tree.facts[at].missing {
			t.Titles.Summary = cmp.Or(title.event.Text, t.Titles.Summary)
		}
	}
	return &t
}
