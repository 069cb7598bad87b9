package decode

import (
	"bytes"
	"errors"
	"fmt"
	"os"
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
	Stored string // the file with the whole output, if Output is only its start
}

// A File is a transcript from which details are read. It is opened when the first is asked for.
type File struct {
	Path string

	file    *os.File
	decoder decoder
}

// Close closes the file.
func (f *File) Close() {
	if f.file != nil {
		f.file.Close()
	}
}

// Detail reads a tool call's input and output.
func (f *File) Detail(call transcript.Place) (Detail, error) {
	made, err := f.find(call.Offset, func(e *entry) bool {
		return e.event != nil && e.event.Kind == transcript.ToolCall && e.event.CallIndex == call.CallIndex
	})
	if err != nil {
		return Detail{}, err
	}
	detail := f.input(made)
	if call.ResultOffset > 0 {
		ended, err := f.find(call.ResultOffset, func(e *entry) bool { return e.role == toolResult && e.id == made.id })
		if err != nil {
			return Detail{}, err
		}
		detail.Output = ended.event.Output
		detail.Stored = ended.result.Stored
	}
	return detail, nil
}

// find decodes the line at an offset, and returns its first entry that is wanted.
func (f *File) find(offset int64, wanted func(*entry) bool) (entry, error) {
	const firstRead = 16 << 10 // Most lines are shorter.
	if f.file == nil {
		file, _, err := safefile.Open(f.Path)
		if err != nil {
			return entry{}, err
		}
		f.file, f.decoder = file, decoder{toolText: true, buffer: make([]byte, firstRead)}
	}
	chunks := chunkReader{f.file, offset}
	buffer := f.decoder.buffer // It stays small, so that one long line does not make every later read long.
	chunk, err := chunks.Next(&buffer)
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
