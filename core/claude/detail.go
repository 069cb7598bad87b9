package claude

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"holdfast/core/safefile"
	"holdfast/core/transcript"
)

// A Passage is a stretch of text on a line, and who it is from.
type Passage struct {
	Kind   transcript.Kind // Prompt, Reply, Plan, or ToolCall for a tool's input or output
	Text   string
	Queued bool // typed mid-turn, so a later line may repeat it
}

// Passages returns what one line says, with all of its tools' input and output.
func (d *Decoder) Passages(line []byte, tools bool) (passages []Passage) {
	d.full = tools
	for _, e := range d.chunk(Chunk{Data: line}).entries {
		switch {
		case e.Sidechain && !tools:
		case e.Sidechain && e.Kind == transcript.Prompt: // the model's words to a subagent
			passages = append(passages, Passage{Kind: transcript.Reply, Text: e.Text})
		case e.Kind == transcript.Prompt && e.Via == transcript.Answer:
			passages = append(passages, Passage{Kind: transcript.Prompt, Text: e.About + " → " + e.Text})
		case e.Kind == transcript.Prompt, e.Kind == enqueued:
			passages = append(passages, Passage{transcript.Prompt, e.Text, e.Kind == enqueued})
		case e.Kind == transcript.Reply, e.Kind == transcript.Plan:
			passages = append(passages, Passage{Kind: e.Kind, Text: e.Text})
		case tools && (e.Kind == transcript.ToolCall || e.Kind == toolResult):
			passages = append(passages, Passage{Kind: transcript.ToolCall, Text: e.Text})
		}
	}
	return passages
}

// A Detail is the whole of a tool call.
type Detail struct {
	Input  string
	IsDiff bool // Input is a unified diff
	Output string
}

// A File gives the lines behind events.
type File struct {
	chunks Chunks
	close  func() error
	buffer []byte
}

// Open opens a transcript for Line and Detail.
func Open(path string) (*File, error) {
	file, _, err := safefile.Open(path)
	if err != nil {
		return nil, err
	}
	return &File{chunks: Chunks{File: file}, close: file.Close}, nil
}

// Close closes the file.
func (f *File) Close() error { return f.close() }

// line is valid until the next call.
func (f *File) line(offset int64) ([]byte, error) {
	if f.chunks.Offset = offset; f.buffer == nil {
		f.buffer = make([]byte, peekStep)
	}
	chunk, err := f.chunks.Next(&f.buffer)
	if err != nil {
		return nil, fmt.Errorf("the transcript has changed: %w", err)
	}
	line, _, _ := bytes.Cut(chunk.Data, newline)
	return line, nil
}

// Detail reads a tool call's input and output.
func (f *File) Detail(call *transcript.Event) (detail Detail, err error) {
	d := Decoder{full: true}
	find := func(offset int64, kind transcript.Kind) string {
		var line []byte
		if line, err = f.line(offset); err == nil {
			for _, e := range d.chunk(Chunk{Data: line}).entries {
				if e.Kind == kind && e.Link == call.Link {
					return e.Text
				}
			}
		}
		return ""
	}
	detail.Input = find(call.Offset, transcript.ToolCall)
	for _, block := range d.record.GetArray("message", "content") {
		if is(block, "id", call.Link) && call.Call.Action == transcript.EditFile {
			detail.Input, detail.IsDiff = diff(block.Get("input")), true
		} else if is(block, "id", call.Link) && call.Call.Action == transcript.Shell {
			detail.Input = str(block, "input", "command")
		}
	}
	if err == nil && call.Result != nil {
		detail.Output = find(call.Result.Offset, toolResult)
	}
	return detail, err
}

func diff(input *value) string {
	var out strings.Builder
	for _, edit := range append(input.GetArray("edits"), input) {
		before, after := str(edit, "old_string"), str(edit, "new_string")+str(edit, "content")+str(edit, "new_source")
		for line := range strings.Lines(udiff.Unified("a", "b", terminated(before), terminated(after))) {
			if line != "--- a\n" && line != "+++ b\n" && !strings.HasPrefix(line, "@@ -") {
				out.WriteString(line)
			}
		}
	}
	return strings.TrimSuffix(out.String(), "\n")
}

func terminated(s string) string {
	if s == "" || strings.HasSuffix(s, "\n") {
		return s
	}
	return s + "\n"
}
