package claude

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"slices"
	"sync"
	"sync/atomic"

	"holdfast/core/hint"
	"holdfast/core/parallel"
	"holdfast/core/safefile"
	"holdfast/core/text"
	"holdfast/core/transcript"
)

// This file reads a transcript, and follows it as it grows. Chunks of lines are decoded into entries on all cores
// (decode.go), and one pass in file order then assembles the entries into events (assemble.go).

// A Reader follows one transcript. Only Progress may be called during an Update.
type Reader struct {
	Path string

	toolText bool // Each tool's whole input and output is kept.
	unmasked bool // Secrets that were given as answers are kept.

	file      fs.FileInfo
	offset    int64    // The first unfinished line starts here.
	lastRead  []byte   // These bytes came before offset. If they change, the file was written anew.
	batches   []*batch // These hold the lines before offset.
	open      batch    // This holds a last line that has no newline yet.
	bytesRead atomic.Int64
}

// Read reads the whole transcript at path.
func Read(path string) (*transcript.Transcript, error) { return readAll(&Reader{Path: path}) }

// ReadWithToolText is like Read, but each tool call has its whole input in Text and its output in Output.
func ReadWithToolText(path string) (*transcript.Transcript, error) {
	return readAll(&Reader{Path: path, toolText: true})
}

// ReadUnmasked is like Read, but it leaves in the secrets that the user gave as answers.
func ReadUnmasked(path string) (*transcript.Transcript, error) {
	return readAll(&Reader{Path: path, unmasked: true})
}

func readAll(r *Reader) (*transcript.Transcript, error) {
	if _, err := r.Update(); err != nil {
		return nil, err
	}
	return r.Transcript(), nil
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
	var (
		mu      sync.Mutex
		chunks  = Chunks{file, r.offset}
		end     = r.offset
		batches []*batch
		open    batch
	)
	// next reads a chunk, and returns the batch to decode it into.
	next := func(buffer *[]byte) (Chunk, *batch, error) {
		mu.Lock()
		defer mu.Unlock()
		chunk, err := chunks.Next(buffer)
		r.bytesRead.Store(chunks.Offset)
		if err != nil || !bytes.HasSuffix(chunk.Data, newline) {
			chunks.Offset = file.Size() // A file that is cut and grows again must not give a second last line.
			return chunk, &open, err
		}
		end = chunks.Offset
		batches = append(batches, new(batch))
		return chunk, batches[len(batches)-1], nil
	}
	err := parallel.Workers(int((file.Size()-r.offset)/chunkSize), func() error {
		d := decoders.Get().(*Decoder)
		defer decoders.Put(d)
		d.toolText = r.toolText
		defer func() { d.toolText = false }()
		for {
			chunk, into, err := next(&d.buffer)
			if errors.Is(err, io.EOF) {
				return nil
			}
			if err != nil {
				return err
			}
			*into = d.decodeChunk(chunk)
		}
	})
	if err != nil {
		return err
	}
	for _, b := range batches {
		b.place(r.wholeLines())
		r.batches = append(r.batches, b)
	}
	open.place(r.wholeLines())
	r.open = open
	r.offset = end
	return nil
}

// wholeLines is how many lines come before r.offset.
func (r *Reader) wholeLines() int {
	if len(r.batches) == 0 {
		return 0
	}
	last := r.batches[len(r.batches)-1]
	return last.before + last.lines
}

// checkFormat returns an error if the file has lines, but no record. The start is the file's first two bytes.
func (r *Reader) checkFormat(start []byte) error {
	hasRecords := func(b *batch) bool { return b.records > 0 }
	if hasRecords(&r.open) || slices.ContainsFunc(r.batches, hasRecords) {
		return nil
	}
	isDamaged := func(b *batch) bool { return len(b.damaged) > 0 }
	isBeingWritten := string(start) == `{"`
	if !slices.ContainsFunc(r.batches, isDamaged) && (isBeingWritten || !isDamaged(&r.open)) {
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
	batches := append(slices.Clip(r.batches), &r.open)
	t := &transcript.Transcript{Events: assemble(batches, line), Lines: min(line, r.open.before+r.open.lines)}
	for _, b := range batches {
		t.Add(b.meta)
		for _, damaged := range b.damaged {
			if b.before+int(damaged) <= line {
				t.Damaged++
			}
		}
	}
	if !r.unmasked {
		maskAnswers(t.Events)
	}
	return t
}

func bytesBefore(file io.ReaderAt, offset int64) []byte {
	const enough = 1024 // This holds a record's uuid and time.
	data := make([]byte, min(offset, enough))
	n, _ := file.ReadAt(data, offset-int64(len(data)))
	return data[:n]
}
