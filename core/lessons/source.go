package lessons

import (
	"bytes"
	"slices"
	"strings"

	"holdfast/core/sys/hint"
	"holdfast/core/text"
)

// These limits are far above real use. They bound the time and memory of a parse.
const (
	MaxLines   = 1_000_000
	MaxNesting = 20 // of lists and quotations
	// goldmark keeps a record for each line of each open list and item.
	maxOpenLines = 4 * MaxLines
)

const archiveAdvice = "move old lessons to the archive"

// A source is a file's text, addressed by line.
type source struct {
	raw    []byte
	text   string // raw without the BOM, and with LF for CRLF
	starts []int  // the offset of each line, then the length of text
	ends   lineEnds
}

// lineEnds is how a file ends its lines. An edit passes it from step to step, since a step may remove every line.
type lineEnds struct {
	crlf       bool // Most lines end in CRLF.
	unfinished bool // The last line has no newline.
}

func readSource(raw []byte) (source, error) {
	if err := text.CheckUTF8(raw); err != nil {
		return source{}, err
	}
	s := source{raw: raw}
	s.text = strings.ReplaceAll(strings.TrimPrefix(string(raw), text.BOM), "\r\n", "\n")
	breaks := strings.Count(s.text, "\n")
	if strings.Count(s.text, "\r") > breaks {
		return source{}, hint.Errorf("save it with LF or CRLF line ends", "its lines end in CR alone")
	}
	if breaks > MaxLines {
		return source{}, hint.Errorf(archiveAdvice, "more than the limit of %s lines", text.Number(MaxLines))
	}
	s.ends.crlf = 2*bytes.Count(raw, []byte("\r\n")) > breaks
	s.ends.unfinished = s.text != "" && !strings.HasSuffix(s.text, "\n")
	s.starts = make([]int, 1, breaks+2)
	for line := range strings.Lines(s.text) {
		s.starts = append(s.starts, s.starts[len(s.starts)-1]+len(line))
	}
	return s, nil
}

func (s source) lineCount() int { return len(s.starts) - 1 }

// lineOf returns the line that holds an offset in the text.
func (s source) lineOf(offset int) int {
	line, _ := slices.BinarySearch(s.starts, offset+1)
	return line
}

func (s source) slice(r Range) string {
	return strings.TrimSuffix(s.text[s.starts[r.Start-1]:s.starts[r.End]], "\n")
}

func (s source) line(n int) string { return s.slice(Range{n, n}) }

func (s source) join(ranges []Range) string {
	parts := make([]string, len(ranges))
	for i, r := range ranges {
		parts[i] = s.slice(r)
	}
	return strings.Join(parts, "\n")
}

// blank reports whether line n is empty or lies outside the file.
func (s source) blank(n int) bool {
	return n < 1 || n > s.lineCount() || strings.TrimLeft(s.line(n), " \t\r") == ""
}

// trim drops the blank lines at both ends of r.
func (s source) trim(r Range) Range {
	for r.Start <= r.End && s.blank(r.End) {
		r.End--
	}
	for r.Start <= r.End && s.blank(r.Start) {
		r.Start++
	}
	return r
}

// subtract returns the runs of lines that are left of r after the cuts, which must be in order.
func (s source) subtract(r Range, cuts []Range) []Range {
	var left []Range
	for _, cut := range append(cuts, after(r.End)) {
		if before := s.trim(Range{r.Start, cut.Start - 1}); before.Start <= before.End {
			left = append(left, before)
		}
		r.Start = max(r.Start, cut.End+1)
	}
	return left
}

// rawOffsets converts offsets in the text, which must be in order, to offsets in the file's bytes.
func (s source) rawOffsets(offsets []int) []int {
	converted := make([]int, len(offsets))
	at := len(s.raw) - len(bytes.TrimPrefix(s.raw, []byte(text.BOM)))
	done := 0
	for i, offset := range offsets {
		for line := range strings.Lines(s.text[done:offset]) {
			at += len(line)
			// Where the text has an LF, the file has either that or the CR of a CRLF.
			if strings.HasSuffix(line, "\n") && s.raw[at-1] == '\r' {
				at++
			}
		}
		converted[i] = at
		done = offset
	}
	return converted
}

// Bytes returns the file as it is stored.
func (f *File) Bytes() []byte { return f.raw }

// FitsIn reports whether the file has at most limit UTF-16 code units. A line end counts as one.
func (f *File) FitsIn(limit int) bool { return f.Chars <= limit && text.Units(f.text) <= limit }

// splice returns the file's bytes with each of the ranges, which must be in order, replaced by lines. Each of those
// ends in LF, and gets the file's own line end. A missing final newline stays missing.
func (s source) splice(lines string, ranges ...Range) []byte {
	var offsets []int
	for _, r := range ranges {
		offsets = append(offsets, s.starts[r.Start-1], s.starts[r.End])
		if r.Start > s.lineCount() && s.text != "" && !strings.HasSuffix(s.text, "\n") {
			lines = "\n" + lines
		}
	}
	if s.ends.crlf {
		lines = strings.ReplaceAll(lines, "\n", "\r\n")
	}
	out := s.replaceRuns(offsets, lines)
	reachesEnd := len(ranges) > 0 && ranges[len(ranges)-1].End == s.lineCount()
	if reachesEnd && s.ends.unfinished {
		out = bytes.TrimSuffix(bytes.TrimSuffix(out, []byte("\n")), []byte("\r"))
	}
	return out
}

// replaceRuns returns the file's bytes with runs of the text replaced. The offsets are each run's start and end.
func (s source) replaceRuns(offsets []int, replacement string) []byte {
	out := make([]byte, 0, len(s.raw)+len(replacement)) // never nil, which means no file
	done := 0
	for run := range slices.Chunk(s.rawOffsets(offsets), 2) {
		out = append(append(out, s.raw[done:run[0]]...), replacement...)
		done = run[1]
	}
	return append(out, s.raw[done:]...)
}

// after is the empty range that follows a line.
func after(line int) Range { return Range{line + 1, line} }
