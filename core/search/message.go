package search

import (
	"strings"
	"time"

	"holdfast/core/claude/transcript"
	"holdfast/core/conversation"
	"holdfast/core/conversation/load"
	"holdfast/core/text"
)

// Title is the speaker of a hit in a session's title. The hit's line is that of the session's first message.
const Title conversation.Speaker = "title"

// A Message is a text that can be found. It is masked, and holds no control sequence.
type Message struct {
	Line    int
	From    conversation.Speaker
	About   string // It says where the text comes from, if that is not plain conversation.
	Time    time.Time
	Text    string
	Rewound bool
	id      string // A fork's copy of the message has the same id.
}

// messageOf returns what an event says. An answer comes with its question, and a tool call is its input.
func messageOf(e *conversation.Event) Message {
	m := Message{Line: e.Line, From: e.Speaker, Time: e.Time, Text: e.Text.String(), Rewound: e.Rewound, id: e.ID}
	switch {
	case e.Kind == transcript.ToolCall:
		m.About = text.Clip(e.Call.Tool, maxAbout)
	case e.Kind == transcript.Prompt && e.Via == transcript.Answer:
		m.Text = strings.TrimSpace(e.About.String() + " → " + e.Text.String() + "\n" + e.Option.String())
	}
	if m.Rewound {
		m.About = strings.TrimSuffix("rewound, "+m.About, ", ")
	}
	return m
}

const maxAbout = 80

// IsConversation reports whether a search without tools looks at an event.
func IsConversation(e *conversation.Event) bool {
	switch e.Kind {
	case transcript.Prompt, transcript.Reply, transcript.Plan, transcript.Automated:
		return !e.InSubagent
	}
	return false
}

// A part is the half of a session that one index covers: the conversation, or what tools and subagents did.
type part struct {
	Source
	place int // This is the session's place among the sources.
	tools bool
	alone bool // This search leaves the session's tools out.
}

// readConversation returns the session's title, and then what was said in it.
func readConversation(source Source) ([]Message, error) {
	t := source.Transcript
	if t == nil {
		var err error
		if t, err = load.Read(source.Path); err != nil {
			return nil, err
		}
	}
	messages := make([]Message, 1)
	for _, e := range t.Everything {
		if IsConversation(e) {
			messages = append(messages, messageOf(e))
		}
	}
	if len(messages) == 1 {
		return nil, nil
	}
	first := messages[1]
	if !t.IsNamed {
		return messages[1:], nil // The title only repeats the first request.
	}
	messages[0] = Message{Line: first.Line, From: Title, Time: first.Time, Text: source.Title, id: first.id}
	return messages, nil
}
