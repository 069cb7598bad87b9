package decode

import (
	"bytes"

	"holdfast/core/claude/transcript"
	"holdfast/core/sys/safefile"
)

// WithStoredOutput returns the result with the verdict at the end of its stored output.
// If that file is gone, it returns the result as it was.
func WithStoredOutput(path string, result transcript.Result) transcript.Result {
	file, info, err := safefile.Open(path)
	if err != nil {
		return result
	}
	defer file.Close()
	end := make([]byte, min(info.Size(), 2*outputEdge))
	if _, err := file.ReadAt(end, info.Size()-int64(len(end))); err != nil {
		return result
	}
	if int64(len(end)) < info.Size() { // The first line is incomplete.
		_, end, _ = bytes.Cut(end, newline)
	}
	readOutput(&result, end)
	return result
}
