package redact

import (
	"strings"

	"holdfast/core/text"
)

// minUnnamedBytes is the length from which a random string is masked although nothing says that it is a secret.
const minUnnamedBytes = 20

// Shared is Safe for text that goes into a committed file. It also masks long random strings that have no name.
// Commit hashes, UUIDs and labelled checksums stay.
func Shared(s string) string {
	s = Safe(s)
	isRunByte := func(c byte) bool { return isNameByte(c) || c == '+' || c == '/' }
	var spans []Span
	for start := 0; start < len(s); start++ {
		end := skip(s, start, len(s), isRunByte)
		if end-start >= minUnnamedBytes {
			spans = appendUnnamed(spans, s, Span{start, end})
		}
		start = end
	}
	return Replace(s, spans)
}

// appendUnnamed appends the random parts of a run of characters. A slash may be part of base64, or of a path.
func appendUnnamed(spans []Span, s string, run Span) []Span {
	whole := s[run.Start:run.End]
	if !strings.ContainsAny(whole, "-_") && !hasFolderName(whole) && isUnnamedSecret(s, run) {
		return append(spans, Span{run.Start, skip(s, run.End, 2, func(c byte) bool { return c == '=' })})
	}
	start := run.Start
	for part := range strings.SplitSeq(whole, "/") {
		if span := (Span{start, start + len(part)}); isUnnamedSecret(s, span) {
			spans = append(spans, span)
		}
		start += len(part) + 1
	}
	return spans
}

var isChecksumLabel = wordSet(`sha md checksum digest hash commit integrity etag`)

func isUnnamedSecret(s string, span Span) bool {
	const labelReach = 16
	candidate := s[span.Start:span.End]
	if len(candidate) < minUnnamedBytes || isPublicID(candidate) ||
		containsWord(behind(s, span.Start, labelReach), isChecksumLabel) {
		return false
	}
	// A name may have a UUID or a short hash in it, so one case alone must be random without a break.
	for run := range strings.FieldsFuncSeq(candidate, func(r rune) bool { return !text.IsWordByte(byte(r)) }) {
		if len(run) >= minUnnamedBytes && isRandom(run) && !isPublicID(run) {
			return true
		}
	}
	sh := shapeOf(candidate)
	return min(sh.lower, sh.upper)*5 >= len(candidate) && isRandom(candidate)
}
