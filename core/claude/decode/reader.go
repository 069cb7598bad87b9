// Package decode turns a transcript file into events. Their text is not masked, so only package load and package
// claude may import it. Start with Read.
package decode

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"sync/atomic"

	"holdfast/core/claude/transcript"
	"holdfast/core/sys/hint"
	"holdfast/core/sys/safefile"
	"holdfast/core/text"
)

// This file reads a transcript, and follows it as it grows. Chunks of lines are decoded into entries on all cores
// (decode.go), and one pass in file order then assembles the entries into events (assemble.go).

// A Reader follows one transcript. Only Progress may be called during an Update.
type Reader struct {
	Path string

	toolText  bool       // Each tool's whole input and output is kept.
	once      bool       // read whole, and never asked for an earlier state
	assembler *assembler // if once, it takes each batch as it comes, and no batch is kept
	file      fs.FileInfo
	mark      transcript.Bookmark // where the first unfinished line starts
	batches   []*batch            // the lines before the mark
	whole     totals              // counts of the lines before the mark
	open      *batch              // a last line that has no newline yet
	bytesRead atomic.Int64
}

// totals counts what some batches hold.
type totals struct{ lines, records, damaged int }

func (t *totals) add(b *batch) {
	t.lines += b.lines
	t.records += b.records
	t.damaged += len(b.damaged)
}

// Read reads the whole transcript at path. It is faster than a Reader, and needs about half the memory.
func Read(path string) (*transcript.Transcript, error) { return readAll(&Reader{Path: path}) }

// ReadWithToolText is like Read, but each tool call has its whole input in Text and its output in Output.
func ReadWithToolText(path string) (*transcript.Transcript, error) {
	return readAll(&Reader{Path: path, toolText: true})
}

func readAll(r *Reader) (*transcript.Transcript, error) {
	r.once = true
	// Claude Code writes its last records just after it starts PreCompact. A long read catches up with them.
	for range 2 {
		if _, err := r.Update(); err != nil {
			return nil, err
		}
	}
	return r.finish(r.assembler, math.MaxInt), nil
}

// Progress is how many bytes have been read.
func (r *Reader) Progress() int64 { return r.bytesRead.Load() }

// Update reads what was appended since the last call, or all of a file that was replaced.
func (r *Reader) Update() (changed bool, err error) {
	file, info, err := safefile.Open(r.Path)
	if err != nil {
		return false, err
	}
	defer file.Close()
	same := os.SameFile(r.file, info)
	if same && r.file.Size() == info.Size() && r.file.ModTime().Equal(info.ModTime()) {
		return false, nil
	}
	grown := same && info.Size() > r.file.Size() && bookmarkAt(file, r.mark.Offset) == r.mark
	if !grown {
		r.mark.Offset = 0
		r.batches = nil
		r.whole = totals{}
		if r.once {
			r.assembler = newAssembler(info.Size())
		}
	}
	r.file = nil // If this read fails, the next one starts over.
	if err := r.decodeRest(io.NewSectionReader(file, 0, info.Size())); err != nil {
		return false, err
	}
	r.mark = bookmarkAt(file, r.mark.Offset)
	if err := r.checkFormat(bytesBefore(file, 2, 2)); err != nil {
		return false, fmt.Errorf("%s: %w", r.Path, err)
	}
	r.file = info
	return true, nil
}

// decodeRest decodes the file from r.mark.Offset to its end.
func (r *Reader) decodeRest(file *io.SectionReader) error {
	r.open = new(batch)
	return decodeInOrder(file, r.mark.Offset, r.toolText, func(b *batch) {
		b.place(r.whole.lines)
		r.bytesRead.Store(b.end)
		if b.unfinished {
			r.open = b
			return
		}
		r.mark.Offset = b.end
		r.whole.add(b)
		if r.once {
			r.assembler.addBatch(b, math.MaxInt)
		} else {
			r.batches = append(r.batches, b)
		}
	})
}

// checkFormat returns an error if the file has lines, but no record. The start is the file's first two bytes.
func (r *Reader) checkFormat(start []byte) error {
	all := r.whole
	all.add(r.open)
	isBeingWritten := string(start) == `{"` && r.whole.damaged == 0
	if all.records > 0 || all.damaged == 0 || isBeingWritten {
		return nil
	}
	if err := text.RefuseUTF16(start); err != nil {
		return err
	}
	if string(start) == "\x1f\x8b" {
		return hint.Errorf("unpack it first", "compressed with gzip")
	}
	return errors.New("not a transcript: no line is a JSON record")
}

// Transcript is the session as far as it has been read.
func (r *Reader) Transcript() *transcript.Transcript { return r.At(math.MaxInt) }

// At is the session as it stood once that line was written.
func (r *Reader) At(line int) *transcript.Transcript {
	a := newAssembler(r.mark.Offset)
	for _, b := range r.batches {
		a.addBatch(b.clone(), line)
	}
	return r.finish(a, line)
}

func (r *Reader) finish(a *assembler, lastLine int) *transcript.Transcript {
	if r.open != nil {
		a.addBatch(r.open.clone(), lastLine)
	}
	t := a.finish()
	t.Bookmark = r.mark
	return t
}
