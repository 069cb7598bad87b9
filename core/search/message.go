package search

import (
	"strings"
	"time"

	"holdfast/core/claude/decode"
	"holdfast/core/claude/transcript"
	"holdfast/core/conversation/redact"
	"holdfast/core/text"
)

// Title is the speaker of a hit in a session's title. The hit's line is that of the session's first message.
const Title transcript.Speaker = "title"

// A Message is a text that can be found. It is masked, and holds no control sequence.
type Message struct {
	Line    int
	From    transcript.Speaker
	About   string // It says where the text comes from, if that is not plain conversation.
	Time    time.Time
	Text    string
	Rewound bool
	id      string // A fork's copy of the message has the same id.
}

// messageOf returns what an event says. An answer comes with its question, and a tool call is its input.
func messageOf(e *transcript.Event) Message {
	m := Message{Line: e.Line, From: e.Speaker(), Time: e.Time, Text: e.Text, Rewound: e.Abandoned, id: e.ID}
	switch {
	case e.Kind == transcript.ToolCall:
		m.About = redact.Excerpt(e.Call.ShortName(), maxAbout)
	case e.Kind == transcript.Prompt && e.Via == transcript.Answer:
		m.Text = strings.TrimSpace(e.About + " → " + e.Text + "\n" + e.Option)
	}
	if m.Rewound {
		m.About = strings.TrimSuffix("rewound, "+m.About, ", ")
	}
	m.Text = redact.Safe(m.Text)
	return m
}

const maxAbout = 80

// IsConversation reports whether a search without tools looks at an event.
func IsConversation(e *transcript.Event) bool {
	switch e.Kind {
	case transcript.Prompt, transcript.Reply, transcript.Plan, transcript.Automated:
		return !e.Sidechain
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
		if t, err = decode.Read(source.Path); err != nil {
			return nil, err
		}
	}
	messages := make([]Message, 1)
	for i := range t.Events {
		if e := &t.Events[i]; IsConversation(e) {
			messages = append(messages, messageOf(e))
		}
	}
	if len(messages) == 1 {
		return nil, nil
	}
	first := messages[1]
	if strings.Contains(redact.Quote(first.Text), strings.TrimSuffix(source.Title, text.Ellipsis)) {
		return messages[1:], nil // The title only repeats the first request.
	}
	messages[0] = Message{Line: first.Line, From: Title, Time: first.Time, Text: source.Title, id: first.id}
	return messages, nil
}
