package decode

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"time"

	"holdfast/core/claude/transcript"
	"holdfast/core/sys/safefile"
)

// This file reads as little of a transcript as a list of sessions needs.

const (
	peekStep = 16 << 10 // Peek reads this much at a time.
	peekHead = 4 << 20  // Peek gives up on a file that has no user record within this many bytes.
	peekTail = 8 << 10  // Peek starts with this much of the end.
)

// A FileSummary is what the two ends of a transcript tell.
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

func ignoreEOF(err error) error {
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}
