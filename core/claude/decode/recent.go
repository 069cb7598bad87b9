package decode

import (
	"io"
	"math"
	"strings"

	"holdfast/core/claude/transcript"
	"holdfast/core/sys/safefile"
)

// This file serves the hooks that run at every prompt and tool call.

// ReadFrom reads a transcript from a byte offset on. Lines count from there, and one that is cut counts as damaged.
func ReadFrom(path string, offset int64) (*transcript.Transcript, error) {
	file, info, err := safefile.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	r := &Reader{once: true, mark: transcript.Bookmark{Offset: offset}, assembler: newAssembler(max(0, info.Size()-offset))}
	if err := r.decodeRest(io.NewSectionReader(file, 0, info.Size())); err != nil {
		return nil, err
	}
	return r.finish(r.assembler, math.MaxInt), nil
}

// Typed returns what the user wrote or approved in a prompt that is not in the transcript yet.
func Typed(prompt string) string {
	_, said := splitWrappers(prompt, fromUnknown)
	var typed []string
	for _, p := range classify(said, fromUnknown) {
		if p.role == turnEvent && (p.Kind == transcript.Prompt || p.Kind == transcript.Plan) {
			typed = append(typed, p.Text)
		}
	}
	return strings.Join(typed, "\n\n")
}
