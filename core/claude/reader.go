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
	"holdfast/core/transcript"
)

// A Reader follows one transcript. Only Progress may be called during an Update.
type Reader struct {
	Path string

	file     fs.FileInfo
	offset   int64  // where the first unfinished line starts
	lastRead []byte // the bytes before offset, to notice a file written anew
	whole    batch  // the lines before offset
	open     batch  // a last line that has no newline yet
	taken    atomic.Int64
}

// A batch is what some lines decode to. Its line numbers count from its own start.
type batch struct {
	meta    transcript.Meta
	entries []transcript.Event
	lines   int
	records int
	damaged []int
}

func (b *batch) add(later *batch) {
	for _, e := range later.entries {
		if e.Line += b.lines; e.Result != nil && e.Result.Line != e.Line {
			e.Result.Line = e.Line // only once: a published result is read by other goroutines
		}
		b.entries = append(b.entries, e)
	}
	for _, line := range later.damaged {
		b.damaged = append(b.damaged, b.lines+line)
	}
	b.meta.Add(later.meta)
	b.lines += later.lines
	b.records += later.records
}

// Read reads the whole transcript at path.
func Read(path string) (*transcript.Transcript, error) {
	reader := Reader{Path: path}
	if _, err := reader.Update(); err != nil {
		return nil, err
	}
	return reader.Transcript(), nil
}

// Progress is how many bytes have been read.
func (r *Reader) Progress() int64 { return r.taken.Load() }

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
	if grown := same && info.Size() > r.file.Size() && bytes.Equal(r.lastRead, bytesBefore(file, r.offset)); !grown {
		r.offset, r.whole = 0, batch{}
	}
	r.file = nil // until this read has succeeded
	if err := r.decodeFrom(io.NewSectionReader(file, 0, info.Size())); err != nil {
		return false, err
	}
	r.lastRead = bytesBefore(file, r.offset)
	if r.whole.records+r.open.records == 0 && (len(r.whole.damaged) > 0 || len(r.open.damaged) > 0 && start(file) != "{\"") {
		return false, notATranscript(r.Path, start(file))
	}
	r.file = info
	return true, nil
}

func (r *Reader) decodeFrom(file *io.SectionReader) error {
	var (
		turn    sync.Mutex
		chunks  = Chunks{file, r.offset}
		end     = r.offset
		batches []*batch
		open    = new(batch)
	)
	next := func(buffer *[]byte) (Chunk, *batch, error) {
		turn.Lock()
		defer turn.Unlock()
		chunk, err := chunks.Next(buffer)
		r.taken.Store(chunks.Offset)
		if err != nil || !bytes.HasSuffix(chunk.Data, newline) {
			chunks.Offset = file.Size() // a file that is cut and grows again must not give a second last line
			return chunk, open, err
		}
		end, batches = chunks.Offset, append(batches, new(batch))
		return chunk, batches[len(batches)-1], nil
	}
	err := parallel.Workers(int((file.Size()-r.offset)/chunkSize), func() error {
		d := decoders.Get().(*Decoder)
		defer decoders.Put(d)
		for {
			chunk, into, err := next(&d.buffer)
			if errors.Is(err, io.EOF) {
				return nil
			} else if err != nil {
				return err
			}
			*into = d.chunk(chunk)
		}
	})
	if err != nil {
		return err
	}
	entries := 0
	for _, b := range batches {
		entries += len(b.entries)
	}
	r.whole.entries = slices.Grow(r.whole.entries, entries+len(open.entries))
	for _, b := range batches {
		r.whole.add(b)
		b.entries = nil
	}
	r.offset, r.open = end, *open
	return nil
}

// Transcript is the session as far as it has been read.
func (r *Reader) Transcript() *transcript.Transcript { return r.At(math.MaxInt) }

// At is the session as it stood once that line was written.
func (r *Reader) At(line int) *transcript.Transcript {
	all := r.whole
	all.add(&r.open) // into spare capacity, which whole does not see
	damaged, _ := slices.BinarySearch(all.damaged, min(line, all.lines)+1)
	return &transcript.Transcript{Meta: all.meta, Events: assemble(transcript.Between(all.entries, 0, line)), Lines: min(line, all.lines), Damaged: damaged}
}

func bytesBefore(file io.ReaderAt, offset int64) []byte {
	const enough = 1024 // to hold a record's uuid and time
	data := make([]byte, min(offset, enough))
	n, _ := file.ReadAt(data, offset-int64(len(data)))
	return data[:n]
}

func start(file io.ReaderAt) string { return string(bytesBefore(file, 2)) }

func notATranscript(path, start string) error {
	switch start {
	case "\xff\xfe", "\xfe\xff":
		return hint.Errorf("save it as UTF-8", "%s: UTF-16, not a transcript as Claude Code writes it", path)
	case "\x1f\x8b":
		return hint.Errorf("unpack it first", "%s: compressed with gzip", path)
	}
	return fmt.Errorf("%s: not a transcript: no line is a JSON record", path)
}
