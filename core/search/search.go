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
	decoder transcript.Decoder
}

// New prepares a search for a text that is not empty: in what was said, and with tools in their calls and output too.
func New(literal string, tools bool) *Query {
	return &Query{finder: text.NewFinder(literal), tools: tools, needles: needles(literal), scratch: sync.Pool{New: func() any { return new(scratch) }}}
}

type found struct {
	line    int
	passage transcript.Passage
}

// File returns the newest hits in a transcript, newest first and at most limit.
func (q *Query) File(ctx context.Context, path string, limit int) ([]Hit, error) {
	file, _, err := safefile.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	s := q.scratch.Get().(*scratch)
	defer q.scratch.Put(s)
	var matches []found
	for chunks, line := (transcript.Chunks{File: file}), 1; ctx.Err() == nil; {
		chunk, err := chunks.Next(&s.buffer)
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
		counted := 0
		for _, start := range q.candidates(chunk.Data) {
			line, counted = line+bytes.Count(chunk.Data[counted:start], newline), start
			record, _, _ := bytes.Cut(chunk.Data[start:], newline)
			passages := s.decoder.Passages(record, q.tools)
			if at := slices.IndexFunc(passages, func(p transcript.Passage) bool { return q.finder.In(p.Text) }); at >= 0 {
				matches = append(matches, found{line, passages[at]})
			}
		}
		line += bytes.Count(chunk.Data[counted:], newline)
		if len(matches)/4 > limit {
			matches = slices.Delete(matches, 0, len(matches)-2*limit)
		}
	}
	return q.hits(matches, limit), ctx.Err()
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

func (q *Query) hits(matches []found, limit int) (hits []Hit) {
	typed := map[string]bool{}
	for _, match := range slices.Backward(matches) {
		if len(hits) == limit {
			break
		}
		if match.passage.Queued && typed[match.passage.Text] { // it came back as a record
			continue
		}
		from := "claude"
		switch match.passage.Kind {
		case transcript.Prompt:
			from, typed[match.passage.Text] = "user", true
		case transcript.ToolCall:
			from = "tool"
		}
		if hit, ok := q.excerpt(match.passage.Text); ok {
			hit.Line, hit.From = match.line, from
			hits = append(hits, hit)
		}
	}
	return hits
}

// excerpt looks again after masking, so that a search cannot spell out a secret.
func (q *Query) excerpt(passage string) (Hit, bool) {
	passage = text.Safe(passage)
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
