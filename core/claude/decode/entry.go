package decode

import (
	"hash/maphash"
	"slices"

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
	chainedRecord   role = iota // names its parent, or starts the conversation
	boundaryRecord              // continues the conversation, even if its parent is not known
	unchainedRecord             // outside the tree: a subagent's, or without a uuid

	plainEvent
	turnEvent        // starts a turn, so a branch can begin here
	tipMarker        // the conversation now stands at the record that id names, or else at this one
	toolResult       // ends the call that id names
	shellOutput      // what the last command after "!" printed
	commandCaveat    // announces a local command and Claude Code's reply to it
	summaryText      // the text of the last compaction
	enqueuedMessage  // stands for a message until it is delivered
	queueRead        // a message left the queue while the model worked; the record may not say which
	withdrawnMessage // the user took this text back out of the queue
	blockedMessage   // another hook kept this text from the model
	hiddenMessage    // written by Claude Code, so no event, but it may have been in the queue
	scheduledPrompt  // Claude asked a timer to send this text later
	attachedFile     // the model was shown this text from the file that About names
	userTitle
	hostTitle
	summaryTitle // a title for the conversation that ends at the record that id names
)

// An entry is one fact that a line states. What it means can depend on other lines.
type entry struct {
	role     role
	byPerson bool  // the record says that a person typed the message
	line     int32 // counted from the start of the batch
	id       key   // the record's uuid, or the id of the call that the entry is about
	parent   key
	event    *transcript.Event
	result   *transcript.Result
}

// A batch is what a run of lines decodes to.
type batch struct {
	meta    transcript.Meta
	entries []entry
	damaged []int32 // the lines that held something other than whole records
	records int
	lines   int
	before  int // how many lines of the file come before the batch

	end        int64 // the offset of the next batch
	unfinished bool  // a last line that has no newline yet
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

// clone copies the batch with its events, so that it can be assembled again when the file has grown.
func (b *batch) clone() *batch {
	copied := *b
	copied.entries = slices.Clone(b.entries)
	for i, e := range b.entries {
		if e.event != nil {
			copied.entries[i].event = new(*e.event)
		}
	}
	return &copied
}
