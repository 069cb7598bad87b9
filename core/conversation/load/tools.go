package load

// This file reads what tools were given and what they printed. It is most of a transcript, so it stays in the file
// until it is shown.

import (
	"bytes"
	"io"

	"holdfast/core/claude"
	"holdfast/core/claude/decode"
	"holdfast/core/conversation"
	"holdfast/core/sys/safefile"
	"holdfast/core/text"
)

// A Detail is the whole of a tool call.
type Detail struct {
	Input  conversation.Text
	IsDiff bool // Input is a unified diff
	Output conversation.Text
}

// Details reads the tool calls of one conversation. Only one goroutine may use it.
type Details struct {
	file    decode.File
	secrets *conversation.Secrets
}

// DetailsOf prepares to read the calls of the conversation that was read from path. Close it afterwards.
func DetailsOf(path string, c *conversation.Conversation) *Details {
	return &Details{decode.File{Path: path}, c.Secrets}
}

// Close closes the transcript.
func (d *Details) Close() { d.file.Close() }

// Of reads a tool call's input and output.
func (d *Details) Of(call *conversation.Event) (Detail, error) {
	raw, err := d.file.Detail(call.Call.Place)
	return Detail{d.secrets.MaskIn(call, raw.Input), raw.IsDiff, d.secrets.MaskIn(call, raw.Output)}, err
}

// Secrets returns those that a call's output names. The session has not learned them from a file that is only code.
func (d *Details) Secrets(call *conversation.Event) *conversation.Secrets {
	raw, _ := d.file.Detail(call.Call.Place)
	return conversation.SecretsIn(raw.Output)
}

// Mentions reports whether a call's input or output passes a test before it is masked. Masking is slow, so a search
// asks this first, and then looks in what Of returns.
func (d *Details) Mentions(call *conversation.Event, test func(string) bool) bool {
	raw, _ := d.file.Detail(call.Call.Place)
	return test(text.Clean(raw.Input)) || test(text.Clean(raw.Output))
}

// Printed returns what a command itself printed. Of an output that Claude Code moved to a file it returns the end.
// It reports false if the output, or its end, cannot be read.
func (d *Details) Printed(call *conversation.Event) (conversation.Text, bool) {
	raw, err := d.file.Detail(call.Call.Place)
	if err == nil && raw.Stored != "" {
		raw.Output, err = decode.StoredEnd(claude.StoredOutput(d.file.Path, raw.Stored))
	}
	return d.secrets.MaskIn(call, decode.OwnOutput(raw.Output)), err == nil
}

// StoredOutput reads a file to which Claude Code moved a long output, as far as a line of a transcript could hold it.
// It gives no text for an image or a PDF.
func StoredOutput(path string, secrets *conversation.Secrets) (conversation.Text, error) {
	file, _, err := safefile.Open(path)
	if err != nil {
		return conversation.Text{}, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, decode.MaxLine+1))
	const sniffed = 1024
	if err != nil || bytes.IndexByte(data[:min(len(data), sniffed)], 0) >= 0 {
		return conversation.Text{}, err
	}
	return secrets.Mask(text.Head(string(data), decode.MaxLine)), nil
}
