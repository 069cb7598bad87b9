package decode

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"slices"
	"sync"

	"holdfast/core/sys/parallel"
)

// This file cuts a transcript into runs of whole lines, so that several cores can decode it.

const (
	// MaxLine is the longest line that is read. A longer one is counted as damaged.
	MaxLine = 64 << 20
	// chunkSize lets a chunk stay in a core's cache from the read to the end of its decoding.
	chunkSize = 256 << 10
)

// A fileChunk is whole lines. Only the last chunk of a file can end without a newline.
type fileChunk struct {
	Data   []byte
	Offset int64
}

// A chunkReader cuts a file into chunks, from an offset at which a line starts.
type chunkReader struct {
	File   io.ReaderAt
	Offset int64
}

// Next reads the next chunk into buffer, which it grows as needed. At the end it returns io.EOF.
// A line over MaxLine comes as a short line that is no record.
func (c *chunkReader) Next(buffer *[]byte) (fileChunk, error) {
	if cap(*buffer) == 0 {
		*buffer = make([]byte, chunkSize)
	}
	data := (*buffer)[:min(cap(*buffer), chunkSize)]
	n, err := c.File.ReadAt(data, c.Offset)
	if err != nil && !errors.Is(err, io.EOF) {
		return fileChunk{}, err
	}
	if n == 0 {
		return fileChunk{}, io.EOF
	}
	length := int64(bytes.LastIndexByte(data[:n], '\n') + 1)
	if length == 0 {
		return c.longLine(buffer)
	}
	return c.advance(data[:length], length), nil
}

// longLine measures a line before it reads it, so that the buffer grows once and only if the line is wanted.
func (c *chunkReader) longLine(buffer *[]byte) (fileChunk, error) {
	var length int64
	ending := ""
	window := (*buffer)[:min(cap(*buffer), chunkSize)]
	for {
		n, err := c.File.ReadAt(window, c.Offset+length)
		if at := bytes.IndexByte(window[:n], '\n'); at >= 0 {
			length += int64(at) + 1
			ending = "\n"
			break
		}
		length += int64(n)
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return fileChunk{}, err
		}
	}
	if length > MaxLine {
		return c.advance([]byte("too long"+ending), length), nil
	}
	*buffer = slices.Grow((*buffer)[:0], int(length))
	n, err := c.File.ReadAt((*buffer)[:length], c.Offset)
	if n == 0 || err != nil && !errors.Is(err, io.EOF) {
		return fileChunk{}, cmp.Or(err, io.EOF)
	}
	return c.advance((*buffer)[:n], int64(n)), nil
}

func (c *chunkReader) advance(data []byte, length int64) fileChunk {
	c.Offset += length
	return fileChunk{data, c.Offset - length}
}

// decodeInOrder decodes a file from an offset on, on all cores. It calls use for one batch at a time, in file order.
func decodeInOrder(file *io.SectionReader, offset int64, toolText bool, use func(*batch)) error {
	var (
		reading sync.Mutex
		chunks  = chunkReader{file, offset}
		using   sync.Mutex
		decoded = map[int64]*batch{} // These batches wait for an earlier one. The key is where they start.
		used    = offset
	)
	read := func(buffer *[]byte) (chunk fileChunk, end int64, err error) {
		reading.Lock()
		defer reading.Unlock()
		chunk, err = chunks.Next(buffer)
		end = chunks.Offset
		if err != nil || !bytes.HasSuffix(chunk.Data, newline) {
			chunks.Offset = file.Size() // A file that is cut and grows again must not give a second last line.
		}
		return chunk, end, err
	}
	handOver := func(start int64, b *batch) {
		using.Lock()
		defer using.Unlock()
		decoded[start] = b
		for decoded[used] != nil {
			next := decoded[used]
			delete(decoded, used)
			use(next)
			used = next.end
		}
	}
	return parallel.Workers(int((file.Size()-offset)/chunkSize), func() error {
		d := decoders.Get().(*decoder)
		defer decoders.Put(d)
		d.toolText = toolText
		defer func() { d.toolText = false }()
		for {
			chunk, end, err := read(&d.buffer)
			if errors.Is(err, io.EOF) {
				return nil
			}
			if err != nil {
				return err
			}
			b := d.decodeChunk(chunk)
			b.end = end
			b.unfinished = !bytes.HasSuffix(chunk.Data, newline)
			handOver(chunk.Offset, &b)
		}
	})
}
