package search

import (
	"slices"
	"strings"
	"time"

	"holdfast/core/claude/transcript"
	"holdfast/core/conversation"
	"holdfast/core/text"
)

// Title is the speaker of a hit in a session's title. The hit's line is that of the session's first message.
const Title conversation.Speaker = "title"

// A Message is a text that can be found. It is masked, and holds no control sequence.
type Message struct {
	Line  int
	From  conversation.Speaker
	About string // where the text comes from, unless it is plain conversation
	Time  time.Time
	Text  string
	flags uint8
	id    string // the same in a fork's copy
}

// messageOf returns what an event says. An answer comes with its question, and a tool call is its input.
func messageOf(e *conversation.Event) Message {
	m := Message{Line: e.Line, From: e.Speaker, Time: e.Time, Text: e.Text.String(), id: e.ID}
	switch {
	case e.Kind == transcript.ToolCall:
		m.About = text.Clip(e.Call.Tool, maxAbout)
	case e.Kind == transcript.Prompt && e.Via == transcript.Answer:
		m.Text = strings.TrimSpace(e.About.String() + " → " + e.Text.String() + "\n" + e.Option.String())
	}
	if e.Rewound {
		m.flags = rewound
		m.About = strings.TrimSuffix("rewound, "+m.About, ", ")
	}
	return m
}

const maxAbout = 80

// IsConversation reports whether a search without tools looks at an event.
func IsConversation(e *conversation.Event) bool { return e.IsMessage() && !e.InSubagent }

// conversationOf returns the session's title, unless that only repeats the first request, and then what was said.
func conversationOf(t *conversation.Conversation, title string) []Message {
	var messages []Message
	for _, e := range t.Everything {
		if IsConversation(e) {
			messages = append(messages, messageOf(e))
		}
	}
	for i := range messages {
		endsTurn := i+1 == len(messages) || messages[i+1].From == conversation.User
		if endsTurn && messages[i].From == conversation.Claude && messages[i].About == "" {
			messages[i].flags |= closing
		}
	}
	if len(messages) == 0 || !t.IsNamed {
		return messages
	}
	first := messages[0]
	named := Message{Line: first.Line, From: Title, Time: first.Time, Text: title, id: first.id}
	return slices.Insert(messages, 0, named)
}
