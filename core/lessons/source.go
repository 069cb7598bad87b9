package lessons

import (
	"bytes"
	"slices"
	"strings"
	"unicode/utf8"

	"holdfast/core/hint"
	"holdfast/core/text"
)

// Limits, far above real use, that bound the time and memory of a parse.
const (
	MaxLines   = 1_000_000
	MaxNesting = 20 // lists and quotations inside each other
	// goldmark keeps a record for each line of each open list and item.
	maxOpenLines = 4 * MaxLines
)

// A source is a file's text, addressed by line.
type source struct {
	raw    []byte
	text   string // raw without the BOM, and with LF for CRLF
	starts []int  // where each line starts in text, and then its length
	ends   lineEnds
}

// lineEnds is how a file ends its lines. An edit in steps hands it on, since a step may leave no line to tell by.
type lineEnds struct {
	crlf       bool // most of them
	unfinished bool // the last has no newline
}

func readSource(raw []byte) (source, error) {
	if err := checkEncoding(raw); err != nil {
		return source{}, err
	}
	s := source{raw: raw, text: strings.ReplaceAll(strings.TrimPrefix(string(raw), text.BOM), "\r\n", "\n")}
	breaks := strings.Count(s.text, "\n")
	if strings.Count(s.text, "\r") > breaks {
		return source{}, hint.Errorf("save it with LF or CRLF line ends", "its lines end in CR alone")
	}
	if breaks > MaxLines {
		return source{}, hint.Errorf("move old lessons to the archive", "more than the limit of %s lines", text.Number(MaxLines))
	}
	s.ends = lineEnds{2*bytes.Count(raw, []byte("\r\n")) > breaks, s.text != "" && !strings.HasSuffix(s.text, "\n")}
	s.starts = make([]int, 1, breaks+2)
	for line := range strings.Lines(s.text) {
		s.starts = append(s.starts, s.starts[len(s.starts)-1]+len(line))
	}
	return s, nil
}

func checkEncoding(raw []byte) error {
	const fix = "save it as UTF-8"
	switch {
	case bytes.HasPrefix(raw, []byte("\xff\xfe")), bytes.HasPrefix(raw, []byte("\xfe\xff")):
		return hint.Errorf(fix, "not UTF-8 but UTF-16")
	case bytes.IndexByte(raw, 0) >= 0:
		return hint.Errorf(fix, "not UTF-8 text: it holds NUL bytes, as UTF-16 does")
	case utf8.Valid(raw):
		return nil
	}
	return hint.Errorf(fix, "not UTF-8 at line %d", 1+slices.IndexFunc(bytes.Split(raw, []byte("\n")), func(line []byte) bool { return !utf8.Valid(line) }))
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

// rawStart returns where line n starts in the file's bytes.
func (s source) rawStart(n int) int {
	if n > s.lineCount() {
		return len(s.raw)
	}
	at := len(s.raw) - len(bytes.TrimPrefix(s.raw, []byte(text.BOM)))
	for range n - 1 {
		at += bytes.IndexByte(s.raw[at:], '\n') + 1
	}
	return at
}

// rawOffset returns where an offset in the text lies in the file's bytes.
func (s source) rawOffset(offset int) int {
	line := s.lineOf(offset)
	return s.rawStart(line) + offset - s.starts[line-1]
}

// splice returns the file's bytes with lines, each ending in LF, in the place of r. The new lines
// end as most of the old ones do, and a missing final newline stays missing.
func (s source) splice(r Range, lines string) []byte {
	newline := "\n"
	if s.ends.crlf {
		newline = "\r\n"
	}
	head, tail := s.raw[:s.rawStart(r.Start)], s.raw[s.rawStart(r.End+1):]
	if r.Start > s.lineCount() && s.text != "" && !strings.HasSuffix(s.text, "\n") {
		lines = "\n" + lines
	}
	// Never nil, which would stand for no file at all.
	out := append([]byte{}, slices.Concat(head, []byte(strings.ReplaceAll(lines, "\n", newline)), tail)...)
	if len(tail) == 0 && s.ends.unfinished {
		out = bytes.TrimSuffix(bytes.TrimSuffix(out, []byte("\n")), []byte("\r"))
	}
	return out
}

// after is the empty range that follows a line.
func after(line int) Range { return Range{line + 1, line} }
