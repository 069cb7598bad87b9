package claude

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"iter"
	"slices"
	"time"

	"holdfast/core/safefile"
	"holdfast/core/text"
	"holdfast/core/transcript"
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
func ReadTitle(path string) (string, error) {
	meta, err := findTitle(path)
	if err != nil || meta.TitleRank() < transcript.TitleFromSummary || !mayBePassword().MatchString(meta.Title()) {
		return meta.Title(), err
	}
	// Claude may have repeated a secret in the title, and only the whole session can tell.
	r := &Reader{Path: path, unmasked: true}
	t, err := readAll(r)
	if err != nil {
		return "", err
	}
	t.Meta = meta
	maskSecrets(t, r.assembler.secrets)
	return t.Title(), nil
}

// findTitle decodes a transcript up to its first real request, and after that only the lines that can hold a title.
func findTitle(path string) (meta transcript.Meta, err error) {
	file, _, err := safefile.Open(path)
	if err != nil {
		return meta, err
	}
	defer file.Close()
	d := decoders.Get().(*decoder)
	defer decoders.Put(d)
	var summaries []summaryRecord
	for data := range allChunks(file, &d.buffer, &err) {
		for line := range bytes.Lines(data) {
			if meta.TitleRank() < transcript.TitleFromRequest || mayHold(line, `Title"`) {
				meta.Add(d.meta(line))
			}
			if mayHold(line, `Uuid"`) && mayHold(line, `"summary"`) {
				var summary summaryRecord
				record := line[max(0, bytes.LastIndex(line, []byte(`{"type":"summary"`))):]
				if json.Unmarshal(record, &summary) == nil && summary.Leaf != "" {
					summaries = append(summaries, summary)
				}
			}
		}
	}
	if len(summaries) == 0 || meta.TitleRank() > transcript.TitleFromSummary {
		return meta, err
	}
	// Old versions of Claude Code also write the summaries of other sessions into a new session's file.
	own := map[string]bool{}
	for data := range allChunks(file, &d.buffer, &err) {
		addRecordIDs(own, data)
	}
	for _, summary := range summaries {
		if own[summary.Leaf] {
			meta.OfferTitle(summary.Title, transcript.TitleFromSummary)
		}
	}
	return meta, err
}

// mayHold searches only the end of a line. A record with a title is short, but it can follow another on one line.
func mayHold(line []byte, key string) bool {
	const longestRecord = 1024
	return bytes.Contains(line[max(0, len(line)-longestRecord):], []byte(key))
}

// A summaryRecord is a title for the conversation that ends at the record whose uuid is Leaf.
type summaryRecord struct {
	Title string `json:"summary"`
	Leaf  string `json:"leafUuid"`
}

// addRecordIDs adds the uuid of each record in data, without decoding any.
func addRecordIDs(ids map[string]bool, data []byte) {
	for {
		_, after, found := bytes.Cut(data, []byte(`"uuid":`))
		if !found {
			return
		}
		var id []byte
		id, data, _ = bytes.Cut(bytes.TrimLeft(after, ` "`), []byte(`"`))
		ids[string(id)] = true
	}
}

// allChunks yields a file's lines, many at a time. It stores a failure to read in err.
func allChunks(file io.ReaderAt, buffer *[]byte, err *error) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for chunks := (chunkReader{File: file}); ; {
			chunk, readErr := chunks.Next(buffer)
			if readErr != nil {
				*err = errors.Join(*err, ignoreEOF(readErr))
				return
			}
			if !yield(chunk.Data) {
				return
			}
		}
	}
}

func ignoreEOF(err error) error {
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}
