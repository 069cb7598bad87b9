package conversation

import (
	"strings"
	"testing"

	"holdfast/core/claude/transcript"
)

func TestSentences(t *testing.T) {
	for _, c := range []struct {
		kind       transcript.Kind
		said, want string
	}{
		{transcript.Reply, "It fails in `a. b`, e.g. on start. Then it stops.", "It fails in `a. b`, e.g. on start.|Then it stops."},
		{transcript.Reply, "原因はキャッシュです。「消して。」と出ます。", "原因はキャッシュです。|「消して。」と出ます。"},
		{transcript.Reply, "## Plan\n- **one** thing\n2. two `**kwargs`", "Plan|one thing|2. two `**kwargs`"},
		{transcript.Reply, "Run this:\n```sh\nmake all\n```", "Run this: `make all`"},
		{transcript.Reply, "````md\n```sh\nmake\n```\nInside.\n````\nOutside.", "```sh ⏎ make ⏎ ``` ⏎ Inside.|Outside."},
		{transcript.Prompt, "# of workers is **4**", "# of workers is **4**"},
		{transcript.Prompt, "```\na=1\nb=2```\nKeep it.\n```\nc=3\nd=4\n```", "a=1 ⏎ b=2|Keep it.|c=3 ⏎ d=4"},
		{transcript.Prompt, "```\nx=1\nKeep it.", "x=1|Keep it."},
	} {
		e := Event{Kind: c.kind, Text: Text{c.said}}
		if got := strings.Join(e.SentenceTexts(), "|"); got != c.want {
			t.Errorf("%q gave %q, want %q", c.said, got, c.want)
		}
	}
}

func TestASentenceKnowsWhatLeadsInToIt(t *testing.T) {
	e := Event{Kind: transcript.Reply, Text: Text{"## Queue\nTwo ways:\n- Poll\n  - each minute\n- Push\n\nBoth work."}}
	want := map[string]string{"Two ways:": "Queue", "Poll": "Two ways:", "each minute": "Poll", "Push": "Two ways:"}
	for _, s := range e.Sentences() {
		lead := ""
		if s.Lead != nil {
			lead = s.Lead.Text.String()
		}
		if lead != want[s.Text.String()] {
			t.Errorf("%q follows from %q", s.Text, lead)
		}
	}
}
