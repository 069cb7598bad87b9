// Package search finds literal text in transcripts, ignoring case. It keeps no index.
package search

import (
	"bytes"
	"context"
	"errors"
	"io"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"holdfast/core/claude"
	"holdfast/core/redact"
	"holdfast/core/safefile"
	"holdfast/core/text"
	"holdfast/core/transcript"
)

// How much of a passage stands around a match, in characters.
const (
	contextBefore = 30
	contextAfter  = 110
)

// A Hit is a line that holds the text. Its excerpt is safe to show.
type Hit struct {
	Line    int    `json:"line"`
	From    string `json:"from"` // user, claude or tool
	Excerpt string `json:"excerpt"`
	Start   int    `json:"-"` // the match, in bytes of Excerpt
	End     int    `json:"-"`
}

// A Query can search many files at once.
type Query struct {
	finder  text.Finder
	tools   bool
	needles []needle
	scratch sync.Pool
}

type scratch struct {
	buffer  []byte
	decoder claude.Decoder
}

// New prepares a search for a text that is not empty: in what was said, and with tools in their calls and output too.
func New(literal string, tools bool) *Query {
	return &Query{finder: text.NewFinder(literal), tools: tools, needles: needles(literal), scratch: sync.Pool{New: func() any { return new(scratch) }}}
}

// A place is a line that may match.
type place struct {
	line, length int
	offset       int64
}

// File returns the newest hits in a transcript, newest first and at most limit. Older lines are never decoded.
func (q *Query) File(ctx context.Context, path string, limit int) (hits []Hit, err error) {
	file, _, err := safefile.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	s := q.scratch.Get().(*scratch)
	defer q.scratch.Put(s)
	places, err := q.places(ctx, file, &s.buffer)
	if err != nil {
		return nil, err
	}
	returned := map[string]int{} // prompts, each of which may be a queued message that came back as a record
	for _, at := range slices.Backward(places) {
		if len(hits) == limit || ctx.Err() != nil {
			break
		}
		n, err := file.ReadAt(s.buffer[:at.length], at.offset) // the buffer has held this line before
		if err != nil && !errors.Is(err, io.EOF) {
			return nil, err
		}
		hit, passage, found := q.firstHit(s.decoder.Passages(s.buffer[:n], q.tools))
		if passage.Queued && returned[passage.Text] > 0 {
			returned[passage.Text]--
			continue
		}
		if passage.Kind == transcript.Prompt && !passage.Queued {
			returned[passage.Text]++
		}
		if found {
			hit.Line = at.line
			hits = append(hits, hit)
		}
	}
	return hits, ctx.Err()
}

func (q *Query) places(ctx context.Context, file io.ReaderAt, buffer *[]byte) (places []place, err error) {
	for chunks, line := (claude.Chunks{File: file}), 1; ctx.Err() == nil; {
		chunk, err := chunks.Next(buffer)
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
		counted := 0
		for _, start := range q.candidates(chunk.Data) {
			line, counted = line+bytes.Count(chunk.Data[counted:start], newline), start
			record, _, _ := bytes.Cut(chunk.Data[start:], newline)
			places = append(places, place{line, len(record), chunk.Offset + int64(start)})
		}
		line += bytes.Count(chunk.Data[counted:], newline)
	}
	return places, ctx.Err()
}

var newline = []byte("\n")

// candidates gives the starts of the lines that may match, in order.
func (q *Query) candidates(data []byte) (starts []int) {
	for _, n := range q.needles {
		for from := 0; ; {
			at := n.index(data[from:])
			if at < 0 {
				break
			}
			starts = append(starts, from+bytes.LastIndexByte(data[from:from+at], '\n')+1)
			_, rest, _ := bytes.Cut(data[from+at:], newline)
			from = len(data) - len(rest)
		}
	}
	slices.Sort(starts)
	return slices.Compact(starts)
}

var speakers = [...]string{transcript.Prompt: "user", transcript.Reply: "claude", transcript.Plan: "claude", transcript.ToolCall: "tool"}

func (q *Query) firstHit(passages []claude.Passage) (Hit, claude.Passage, bool) {
	for _, passage := range passages {
		if !q.finder.In(passage.Text) {
			continue
		}
		if hit, ok := q.excerpt(passage.Text); ok {
			hit.From = speakers[passage.Kind]
			return hit, passage, true
		}
	}
	return Hit{}, claude.Passage{}, false
}

// excerpt looks again after masking, so that a search cannot spell out a secret.
func (q *Query) excerpt(passage string) (Hit, bool) {
	passage = redact.Safe(passage)
	start, end := q.finder.Index(passage)
	if start < 0 {
		return Hit{}, false
	}
	from := start
	for range contextBefore {
		_, size := utf8.DecodeLastRuneInString(passage[:from])
		from -= size
	}
	flat := strings.NewReplacer("\n", " ", "\t", " ").Replace
	before := flat(passage[from:start])
	if from > 0 {
		before = text.Ellipsis + before
	}
	return Hit{Excerpt: before + flat(passage[start:end]+text.Clip(passage[end:], contextAfter)), Start: len(before), End: len(before) + end - start}, true
}
