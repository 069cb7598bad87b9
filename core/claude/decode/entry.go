package decode

import (
	"hash/maphash"

	"holdfast/core/claude/transcript"
)

// This file defines what the decoder hands to the assembler.

// A key is the hash of an id, such as a record's uuid. The key of a missing id is 0.
type key uint64

var keySeed = maphash.MakeSeed()

func keyOf(id []byte) key {
	if len(id) == 0 {
		return 0
	}
	return key(maphash.Bytes(keySeed, id))
}

// A role says what the assembler does with an entry.
type role uint8

const (
	// These entries place a record in the tree of the conversation. They come before the record's other entries.
	chainedRecord   role = iota // The record names its parent, or starts the conversation.
	boundaryRecord              // The record continues the conversation, even if its parent is not known.
	unchainedRecord             // The record is outside the tree: it is a subagent's, or has no uuid.

	plainEvent
	turnEvent        // The event starts a turn, so a branch can begin here.
	tipMarker        // The conversation now stands at the record that the entry names, or else at this one.
	toolResult       // The entry ends the call that it names.
	summaryText      // The event's text belongs to the last compaction.
	enqueuedMessage  // The event stands for a message until it is delivered.
	queueRead        // A message left the queue while the model worked. The record may not say which.
	withdrawnMessage // The user took this text back out of the queue.
	hiddenMessage    // Claude Code wrote this text. It is no event, but it may have been in the queue.
	namedSecret      // The user typed this secret beside its name.
	summaryTitle     // The text is a title for the conversation that ends at the record that the entry names.
	scheduledPrompt  // Claude asked a timer to send this text later.
)

// An entry is one fact that a line states. What it means can depend on other lines.
type entry struct {
	role     role
	byPerson bool  // The record says that a person typed the message.
	line     int32 // It counts from the start of the batch.
	id       key   // This is the record's uuid, or the id of the tool call that the entry is about.
	parent   key
	event    *transcript.Event
	result   *transcript.Result
}

// A batch is what a run of lines decodes to.
type batch struct {
	meta    transcript.Meta
	entries []entry
	damaged []int32 // These lines held something other than whole records.
	records int
	lines   int
	before  int // This many lines of the file come before the batch.

	end        int64 // The next batch starts at this offset.
	unfinished bool  // The batch is a last line that has no newline yet.
}

// place gives the batch its position in the file. It runs once, before other goroutines can see the results.
func (b *batch) place(before int) {
	b.before = before
	for _, e := range b.entries {
		if e.event != nil {
			e.event.Line = before + int(e.line)
		}
		if e.result != nil {
			e.result.Line = before + int(e.line)
		}
	}
}
