package claude

import (
	"holdfast/core/claude/decode"
	"holdfast/core/claude/transcript"
)

// A FileSummary is what the two ends of a transcript tell. It quotes nothing that was said.
type FileSummary = decode.FileSummary

// Peek reads as little of a transcript as a list of sessions needs.
func Peek(path string) (FileSummary, error) { return decode.Peek(path) }

// HasNews reports whether a transcript now says more than it did up to a bookmark. It reads only what follows.
func HasNews(path string, mark transcript.Bookmark) bool { return decode.HasNews(path, mark) }
