package claude

import "holdfast/core/transcript"

// This file keeps the decoder's former interface until its last callers have moved.

const summary transcript.Kind = 100

type identity struct{ id, text string }

type decodedChunk struct {
	meta    transcript.Meta
	entries []transcript.Event
}

func (d *Decoder) chunk(chunk Chunk) decodedChunk {
	out := decodedChunk{meta: d.meta(chunk.Data)}
	for _, e := range d.out.entries {
		if e.role == summaryText {
			e.event.Kind = summary
			out.entries = append(out.entries, *e.event)
		}
	}
	return out
}

// A Passage is a stretch of text on a line, and who it is from.
type Passage struct {
	Kind   transcript.Kind
	Text   string
	Queued bool
}

// Passages returns what one line says, with all of its tools' input and output.
func (d *Decoder) Passages(line []byte, tools bool) (passages []Passage) {
	d.toolText = tools
	for _, entry := range d.decodeChunk(Chunk{Data: line}).entries {
		switch e := entry.event; {
		case tools && entry.result != nil:
			passages = append(passages, Passage{Kind: transcript.ToolCall, Text: e.Output})
		case e == nil || e.Sidechain && !tools || entry.role == withdrawnMessage:
		case e.Via == transcript.Answer:
			passages = append(passages, Passage{Kind: transcript.Prompt, Text: e.About + " → " + e.Text})
		case e.Speaker() == transcript.User:
			passages = append(passages, Passage{transcript.Prompt, e.Text, entry.role == enqueuedMessage})
		case e.Speaker() == transcript.Claude:
			passages = append(passages, Passage{Kind: max(e.Kind, transcript.Reply), Text: e.Text})
		case tools && e.Kind == transcript.ToolCall:
			passages = append(passages, Passage{Kind: transcript.ToolCall, Text: e.Text})
		}
	}
	return passages
}
