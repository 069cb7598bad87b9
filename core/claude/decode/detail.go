package decode

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"holdfast/core/claude/transcript"
	"holdfast/core/sys/safefile"
)

// This file reads a tool call's whole input and output, which events leave in the transcript.

// A Detail is the whole of a tool call.
type Detail struct {
	Input  string
	IsDiff bool // Input is a unified diff.
	Output string
}

// A File is an open transcript from which details are read.
type File struct {
	chunks  chunkReader
	close   func() error
	decoder decoder
}

// Open opens a transcript for Detail.
func Open(path string) (*File, error) {
	const firstRead = 16 << 10 // Most lines are shorter than this.
	file, _, err := safefile.Open(path)
	if err != nil {
		return nil, err
	}
	d := decoder{toolText: true, buffer: make([]byte, firstRead)}
	return &File{chunks: chunkReader{File: file}, close: file.Close, decoder: d}, nil
}

// Close closes the file.
func (f *File) Close() error { return f.close() }

// Detail reads a tool call's input and output.
func (f *File) Detail(call *transcript.Event) (Detail, error) {
	made, err := f.find(call.Offset, func(e *entry) bool {
		return e.event != nil && e.event.Kind == transcript.ToolCall && e.event.CallIndex == call.CallIndex
	})
	if err != nil {
		return Detail{}, err
	}
	detail := f.input(made)
	if call.Result != nil {
		ended, err := f.find(call.Result.Offset, func(e *entry) bool { return e.role == toolResult && e.id == made.id })
		if err != nil {
			return Detail{}, err
		}
		detail.Output = ended.event.Output
	}
	if call.Masker != nil {
		detail.Input = call.Masker.Replace(detail.Input)
		detail.Output = call.Masker.Replace(detail.Output)
	}
	return detail, nil
}

// find decodes the line at an offset, and returns its first entry that is wanted.
func (f *File) find(offset int64, wanted func(*entry) bool) (entry, error) {
	f.chunks.Offset = offset
	chunk, err := f.chunks.Next(&f.decoder.buffer)
	if err != nil {
		return entry{}, fmt.Errorf("the transcript has changed: %w", err)
	}
	line, _, _ := bytes.Cut(chunk.Data, newline)
	for _, e := range f.decoder.decodeChunk(fileChunk{Data: line}).entries {
		if wanted(&e) {
			return e, nil
		}
	}
	return entry{}, errors.New("the transcript has changed")
}

// input gives the input of a call that was just decoded, in the form that is easiest to read.
func (f *File) input(call entry) Detail {
	for _, block := range f.decoder.record.GetArray("message", "content") {
		if keyOf(block.GetStringBytes("id")) != call.id {
			continue
		}
		switch call.event.Call.Action {
		case transcript.EditFile:
			return Detail{Input: diff(block.Get("input")), IsDiff: true}
		case transcript.Shell:
			return Detail{Input: str(block, "input", "command")}
		}
	}
	return Detail{Input: call.event.Text}
}

// inputText writes a tool's input as lines of the form "name: value". A secret is often known only by its name.
func inputText(input *value) string {
	var lines []string
	var walk func(label string, v *value)
	walk = func(label string, v *value) {
		for _, item := range v.GetArray() {
			walk(label, item)
		}
		v.GetObject().Visit(func(name []byte, member *value) { walk(string(name)+": ", member) })
		if leaf := id(v); leaf != "" {
			lines = append(lines, label+leaf)
		}
	}
	walk("", input)
	return strings.Join(lines, "\n")
}

// diff writes the input of an editing tool as a unified diff without headers.
func diff(input *value) string {
	var out strings.Builder
	for _, edit := range append(input.GetArray("edits"), input) {
		before := withNewline(str(edit, "old_string"))
		after := withNewline(str(edit, "new_string") + str(edit, "content") + str(edit, "new_source"))
		for line := range strings.Lines(udiff.Unified("a", "b", before, after)) {
			if line != "--- a\n" && line != "+++ b\n" && !strings.HasPrefix(line, "@@ -") {
				out.WriteString(line)
			}
		}
	}
	return strings.TrimSuffix(out.String(), "\n")
}

func withNewline(s string) string {
	if s == "" || strings.HasSuffix(s, "\n") {
		return s
	}
	return s + "\n"
}
