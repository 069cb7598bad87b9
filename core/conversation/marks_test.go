package conversation_test

import (
	"fmt"
	"strings"
	"testing"

	"holdfast/core/claude/transcript"
	"holdfast/core/conversation"
)

// session has a prompt on each line, whose id and text are one letter. A dot is a line without an event.
func session(lines string) *conversation.Conversation {
	t := &transcript.Transcript{Lines: len(lines), Tree: transcript.Tree{Records: make([]transcript.Record, 1)}}
	for i, id := range strings.Split(lines, "") {
		if id != "." {
			t.Events = append(t.Events, &transcript.Event{Kind: transcript.Prompt, Line: i + 1, ID: id, Text: id})
		}
	}
	return conversation.Of(conversation.Source{Transcript: t})
}

func describe(m conversation.Marks, c *conversation.Conversation) string {
	dropped := ""
	for _, e := range c.Events {
		if m.Dropped(e.Line) {
			dropped += e.ID
		}
	}
	return fmt.Sprintf("pin L%d, note L%d, dropped %s", m.Pins[0].Line, m.Notes[0].Line, dropped)
}

func TestMarksOfFormat1GetAnchorsAndThenFollowTheirRecords(t *testing.T) {
	old := conversation.Marks{
		Pins:  []conversation.Mark{{Line: 2, Text: conversation.Mask("a")}},
		Drops: []conversation.Drop{{LineRange: conversation.LineRange{Line: 3, Through: 5}}},
		Notes: []conversation.Mark{{Line: 7, Text: conversation.Mask("note")}},
	}
	anchored, outdated := old.Place(session(".a.bcd.e"))
	if !outdated {
		t.Error("the anchors would not be stored")
	}
	for lines, want := range map[string]string{
		".a.bcd.e":  "pin L2, note L6, dropped bc",
		"abcde":     "pin L1, note L4, dropped bc",
		"..abxcde":  "pin L3, note L7, dropped bc",
		"cde":       "pin L0, note L2, dropped c",
		"vwxyz....": "pin L0, note L0, dropped ",
		"":          "pin L2, note L6, dropped ",
	} {
		c := session(lines)
		placed, outdated := anchored.Place(c)
		if got := describe(placed, c); got != want || outdated {
			t.Errorf("%q: %s, want %s; outdated: %v", lines, got, want, outdated)
		}
		// Nothing is forgotten while its record is away.
		back, _ := placed.Place(session("abcde"))
		if got := describe(back, session("abcde")); got != "pin L1, note L4, dropped bc" {
			t.Errorf("after %q: %s", lines, got)
		}
	}
}

func TestARangeOfFormat1MovesWithItsFirstRecord(t *testing.T) {
	old := conversation.Marks{
		Pins:  []conversation.Mark{{Line: 9, Record: "a"}},
		Drops: []conversation.Drop{{LineRange: conversation.LineRange{Line: 4, Through: 5, Record: "b"}}},
		Notes: []conversation.Mark{{}},
	}
	withoutTranscript, _ := old.Place(session(""))
	placed, _ := withoutTranscript.Place(session("abcde"))
	if got := describe(placed, session("abcde")); got != "pin L1, note L0, dropped bc" {
		t.Error(got)
	}
}
