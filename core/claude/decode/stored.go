package decode

import (
	"bytes"

	"holdfast/core/sys/safefile"
)

// StoredEnd returns the last lines of a file to which Claude Code moved a long output.
func StoredEnd(path string) (string, error) {
	const most = 16 << 10
	file, info, err := safefile.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	end := make([]byte, min(info.Size(), most))
	if _, err := file.ReadAt(end, info.Size()-int64(len(end))); err != nil {
		return "", err
	}
	if int64(len(end)) < info.Size() { // The first line is incomplete.
		_, end, _ = bytes.Cut(end, newline)
	}
	return string(end), nil
}
