package claude

import (
	"bytes"

	"holdfast/core/safefile"
)

// CountCompactions reads a whole transcript, but decodes only the lines that may be a summary: old hosts write no boundary.
func CountCompactions(path string) int {
	file, _, err := safefile.Open(path)
	if err != nil {
		return 0
	}
	defer file.Close()
	d := decoders.Get().(*Decoder)
	defer decoders.Put(d)
	summaries := map[string]bool{}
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
			for _, key := range d.summaries(data[bytes.LastIndexByte(before, 10)+1 : len(data)-len(rest)]) {
				summaries[key] = true
			}
			data = rest
		}
	}
}
