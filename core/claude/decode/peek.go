package decode

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"time"

	"holdfast/core/claude/transcript"
	"holdfast/core/sys/safefile"
	"holdfast/core/text"
)

// This file reads as little of a transcript as a list of sessions needs.

const (
	peekStep = 16 << 10 // Peek reads this much at a time.
	peekHead = 4 << 20  // Peek gives up on a file that has no user record within this many bytes.
	peekTail = 8 << 10  // Peek starts with this much of the end.
)

// A FileSummary is what the two ends of a transcript tell. Its title is only the best one that Peek came across.
type FileSummary struct {
	transcript.Meta
	Size     int64
	Modified time.Time
}

// Peek reads a transcript up to its first user record, and from its last user record and last message on.
func Peek(path string) (FileSummary, error) {
	file, info, err := safefile.Open(path)
	if err != nil {
		return FileSummary{}, err
	}
	defer file.Close()
	summary := FileSummary{Size: info.Size(), Modified: info.ModTime()}
	d := decoders.Get().(*decoder)
	defer decoders.Put(d)
	d.buffer = slices.Grow(d.buffer[:0], chunkSize)

	head := chunkReader{File: file}
	for summary.LastDir == "" && head.Offset < peekHead {
		step := d.buffer[:peekStep:peekStep]
		chunk, err := head.Next(&step)
		if err != nil {
			return summary, ignoreEOF(err)
		}
		for line := range bytes.Lines(chunk.Data) {
			summary.Add(d.meta(line))
			if summary.LastDir != "" {
				break
			}
		}
	}
	for size := int64(peekTail); ; size *= 4 {
		size = min(size, info.Size())
		d.buffer = slices.Grow(d.buffer[:0], int(size))
		n, err := file.ReadAt(d.buffer[:size], info.Size()-size)
		lines := d.buffer[:n]
		if size < info.Size() { // The first line is cut.
			_, lines, _ = bytes.Cut(lines, newline)
		}
		tail := d.meta(lines)
		if tail.LastDir != "" && !tail.LastMessage.IsZero() || size == info.Size() || size > MaxLine/2 || err != nil {
			summary.Add(tail)
			return summary, ignoreEOF(err)
		}
	}
}

// mayBePassword matches a word that has both letters and digits, or a long number.
var mayBePassword = text.Pattern(`[A-Za-z]\S*\d|\d[A-Za-z]|\d{6}`)

// ReadTitle finds a session's title anywhere in its transcript. Pass the title through package redact.
// After the first real request it usually decodes only the few lines that can hold a title.
func ReadTitle(path string) (string, error) {
	file, _, err := safefile.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	d := decoders.Get().(*decoder)
	defer decoders.Put(d)
	var meta transcript.Meta
	hasSummary := false
	for chunks := (chunkReader{File: file}); ; {
		chunk, err := chunks.Next(&d.buffer)
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return "", err
		}
		for line := range bytes.Lines(chunk.Data) {
			if meta.TitleRank() < transcript.TitleFromRequest || mayHold(line, `Title"`) {
				meta.Add(d.meta(line))
			}
			hasSummary = hasSummary || mayHold(line, `Uuid"`) && mayHold(line, `"summary"`)
		}
	}
	// Only the whole session can tell whether a summary is its own, or whether Claude's title repeats a secret.
	isNamed := meta.TitleRank() > transcript.TitleFromSummary
	if isNamed && !mayBePassword().MatchString(meta.Title()) || !isNamed && !hasSummary {
		return meta.Title(), nil
	}
	t, err := Read(path)
	if err != nil {
		return "", err
	}
	return t.Title(), nil
}

// mayHold searches only the end of a line. A record with a title is short, but it can follow another on one line.
func mayHold(line []byte, key string) bool {
	const longestRecord = 1024
	return bytes.Contains(line[max(0, len(line)-longestRecord):], []byte(key))
}

func ignoreEOF(err error) error {
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}
