package conversation

// Claude Code records a rewind only with the next message, which is too late for a /compact that follows at once.
// This file finds such a rewind from the messages that Claude Code still holds.

import (
	"slices"
	"strings"

	"holdfast/core/claude/transcript"
)

// A Held message is one that Claude Code has in its context. Its text is not masked.
type Held struct {
	ID   string `json:"id"` // the id of its record, as far as Claude Code has been seen to behave
	Text string `json:"text"`
}

// A Rewind is the last turns of a transcript, which the user has rewound. The zero Rewind is none.
type Rewind struct {
	First string `json:"first,omitempty"` // the id of the first prompt that was taken back
	Lines int    `json:"lines,omitempty"` // the length of the transcript at the time
}

// FindRewind looks for turns after the last of the held messages, which are the newest ones, in order.
// In any doubt it finds none, because losing a live turn is worse than carrying a rewound one.
func (c *Conversation) FindRewind(held []Held) Rewind {
	position := map[string]int{}
	for i, message := range held {
		position[message.ID] = i
	}
	var first *Event
	for _, e := range slices.Backward(c.Events) {
		if at, isHeld := position[e.ID]; isHeld {
			// A prompt may be held under another id, for example when it was joined with the next.
			hasItsText := func(m Held) bool {
				return strings.Contains(c.Secrets.Mask(m.Text).Quote(), first.Text.Quote())
			}
			if first == nil || slices.ContainsFunc(held[at+1:], hasItsText) {
				break
			}
			return Rewind{first.ID, c.Lines}
		}
		if e.Kind == transcript.Compaction {
			break
		}
		if e.isTypedPrompt() {
			first = e
		}
	}
	return Rewind{}
}

func (e *Event) isTypedPrompt() bool {
	return e.Kind == transcript.Prompt && (e.Via == transcript.Typed || e.Via == transcript.Command)
}

// Without returns the conversation without the turns of a rewind. Once the session has gone on, the transcript
// itself says which branch is live, and that may be the rewound one again after a resume.
func (c *Conversation) Without(rewind Rewind) *Conversation {
	if rewind.First == "" {
		return c
	}
	at := slices.IndexFunc(c.Events, func(e *Event) bool { return e.ID == rewind.First })
	goesOn := func(e *Event) bool { return e.IsWork() || e.isTypedPrompt() || e.Kind == transcript.Compaction }
	if at < 0 || c.Lines < rewind.Lines || slices.ContainsFunc(c.Events.Range(rewind.Lines+1, c.Lines), goesOn) {
		return c
	}
	without := *c
	without.Events = nil
	without.Everything = slices.Clone(c.Everything)
	for i, e := range without.Everything {
		if e.IsLive() && c.Events[at].Line <= e.Line && e.Line <= rewind.Lines {
			rewound := *e
			rewound.Rewound = true
			without.Everything[i] = &rewound
		} else if e.IsLive() {
			without.Events = append(without.Events, e)
		}
	}
	return &without
}
