package claude

import (
	"bytes"
	"io"
	"slices"
	"time"

	"holdfast/core/safefile"
	"holdfast/core/transcript"
)

// How much of a file's two ends Peek reads.
const (
	peekStep = 16 << 10
	peekHead = 4 << 20
	peekTail = 32 << 10
)

// A FileSummary is what the two ends of a transcript tell.
type FileSummary struct {
	transcript.Meta
	Size     int64
	Modified time.Time
}

// Peek reads a transcript up to its first request, and its last lines, where the host repeats the title.
func Peek(path string) (FileSummary, error) {
	file, info, err := safefile.Open(path)
	if err != nil {
		return FileSummary{}, err
	}
	defer file.Close()
	glance := FileSummary{Size: info.Size(), Modified: info.ModTime()}
	d := decoders.Get().(*Decoder)
	defer decoders.Put(d)
	if cap(d.buffer) == 0 {
		d.buffer = make([]byte, chunkSize)
	}
	chunks := Chunks{File: file}
	for !glance.named() && chunks.Offset < peekHead {
		step := d.buffer[:peekStep:peekStep]
		chunk, err := chunks.Next(&step)
		if err != nil {
			return glance, ignoreEOF(err)
		}
		for line := range bytes.Lines(chunk.Data) {
			if !glance.named() || mayBeTitle(line) {
				glance.Add(d.chunk(Chunk{Data: line}).meta)
			}
		}
	}
	n, err := file.ReadAt(d.buffer[:peekTail], max(0, info.Size()-peekTail))
	var last transcript.Meta
	for _, line := range slices.Backward(bytes.Split(d.buffer[:n], newline)) {
		if last.Version == "" && len(line) > 0 || mayBeTitle(line) {
			earlier := d.chunk(Chunk{Data: line}).meta
			earlier.Add(last)
			last = earlier
		}
	}
	glance.Add(last)
	return glance, ignoreEOF(err)
}

func (g *FileSummary) named() bool { return g.Title() != "" && g.LaunchDir != "" }

// mayBeTitle goes by length too: a title's record is short.
func mayBeTitle(line []byte) bool {
	const longest = 2048
	return len(line) < longest && (bytes.Contains(line, []byte(`Title"`)) || bytes.Contains(line, []byte(`"summary"`)))
}

func ignoreEOF(err error) error {
	if err == io.EOF { //nolint:errorlint // readers return it unwrapped
		return nil
	}
	return err
}

// CountCompactions reads a whole transcript, but decodes only the lines that may be a summary: old hosts write no boundary.
func CountCompactions(path string) int {
	file, _, err := safefile.Open(path)
	if err != nil {
		return 0
	}
	defer file.Close()
	d := decoders.Get().(*Decoder)
	defer decoders.Put(d)
	summaries := map[identity]bool{}
	for chunks := (Chunks{File: file}); ; {
		chunk, err := chunks.Next(&d.buffer)
		if err != nil {
			return len(summaries)
		}
		for data := chunk.Data; ; {
			before, after, found := bytes.Cut(data, []byte(`CompactSummary"`))
			if !found {
				break
			}
			_, rest, _ := bytes.Cut(after, newline)
			for _, e := range d.chunk(Chunk{Data: data[bytes.LastIndexByte(before, '\n')+1 : len(data)-len(rest)]}).entries {
				if e.Kind == summary && !e.Sidechain {
					summaries[identity{id: e.ID, text: e.Text}] = true
				}
			}
			data = rest
		}
	}
}
