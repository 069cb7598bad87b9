// Package decode turns a transcript file into events. Their text is not masked, so only package load and package
// claude may import it. Start with Read.
package decode

import (
	"bytes"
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
	assembler *assembler // If it is set, it takes each batch at once, and no batch is kept.

	file      fs.FileInfo
	offset    int64    // The first unfinished line starts here.
	lastRead  []byte   // These bytes came before offset. If they change, the file was written anew.
	batches   []*batch // the lines before offset
	whole     totals   // counts of the lines before offset
	open      *batch   // a last line that has no newline yet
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
	var size int64
	if info, err := os.Stat(r.Path); err == nil { // Update reports an error.
		size = info.Size()
	}
	r.assembler = newAssembler(size)
	if _, err := r.Update(); err != nil {
		return nil, err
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
	grown := same && info.Size() > r.file.Size() && bytes.Equal(r.lastRead, bytesBefore(file, r.offset))
	if !grown {
		r.offset = 0
		r.batches = nil
		r.whole = totals{}
	}
	r.file = nil // If this read fails, the next one starts over.
	if err := r.decodeRest(io.NewSectionReader(file, 0, info.Size())); err != nil {
		return false, err
	}
	r.lastRead = bytesBefore(file, r.offset)
	if err := r.checkFormat(bytesBefore(file, 2)); err != nil {
		return false, fmt.Errorf("%s: %w", r.Path, err)
	}
	r.file = info
	return true, nil
}

// decodeRest decodes the file from r.offset to its end.
func (r *Reader) decodeRest(file *io.SectionReader) error {
	r.open = new(batch)
	return decodeInOrder(file, r.offset, r.toolText, func(b *batch) {
		b.place(r.whole.lines)
		r.bytesRead.Store(b.end)
		if b.unfinished {
			r.open = b
			return
		}
		r.offset = b.end
		r.whole.add(b)
		if r.assembler != nil {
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
	a := newAssembler(r.offset)
	for _, b := range r.batches {
		a.addBatch(b, line)
	}
	return r.finish(a, line)
}

func (r *Reader) finish(a *assembler, lastLine int) *transcript.Transcript {
	if r.open != nil {
		a.addBatch(r.open, lastLine)
	}
	return a.finish()
}

func bytesBefore(file io.ReaderAt, offset int64) []byte {
	const enough = 1024 // a record's uuid and time
	data := make([]byte, min(offset, enough))
	n, _ := file.ReadAt(data, offset-int64(len(data)))
	return data[:n]
}
