package claude

import (
	"holdfast/core/claude/decode"
)

// A FileSummary is what the two ends of a transcript tell. It quotes nothing that was said.
type FileSummary = decode.FileSummary

// Peek reads as little of a transcript as a list of sessions needs.
func Peek(path string) (FileSummary, error) { return decode.Peek(path) }
