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
	raw  []byte
	text string // raw without the BOM, and with LF for CRLF
	// starts holds the offset in text of each line, and then of the end. rawStarts holds the same for raw.
	starts, rawStarts []int
	ends              lineEnds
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
	body := strings.TrimPrefix(string(raw), text.BOM)
	s.text = strings.ReplaceAll(body, "\r\n", "\n")
	breaks := strings.Count(s.text, "\n")
	if strings.Count(s.text, "\r") > breaks {
		return source{}, hint.Errorf("save it with LF or CRLF line ends", "its lines end in CR alone")
	}
	if breaks > MaxLines {
		return source{}, hint.Errorf(archiveAdvice, "more than the limit of %s lines", text.Number(MaxLines))
	}
	s.ends.crlf = 2*bytes.Count(raw, []byte("\r\n")) > breaks
	s.ends.unfinished = s.text != "" && !strings.HasSuffix(s.text, "\n")
	s.starts = lineStarts(s.text, 0)
	s.rawStarts = lineStarts(body, len(raw)-len(body))
	return s, nil
}

func lineStarts(s string, first int) []int {
	starts := []int{first}
	for line := range strings.Lines(s) {
		starts = append(starts, starts[len(starts)-1]+len(line))
	}
	return starts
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

// Bytes returns the file as it is stored.
func (f *File) Bytes() []byte { return f.raw }

// Text returns the file without a BOM, and with LF line ends.
func (f *File) Text() string { return f.text }

// FitsIn reports whether the file has at most limit UTF-16 code units. A line end counts as one.
func (f *File) FitsIn(limit int) bool { return f.Chars <= limit && text.Units(f.text) <= limit }

// after is the empty range that follows a line.
func after(line int) Range { return Range{line + 1, line} }

// splice returns the file's bytes with each of the ranges, which must be in order, replaced by lines. Each of those
// ends in LF, and gets the file's own line end. A missing final newline stays missing.
func (s source) splice(lines string, ranges ...Range) []byte {
	var runs []span
	for _, r := range ranges {
		runs = append(runs, span{s.starts[r.Start-1], s.starts[r.End]})
		if r.Start > s.lineCount() && s.text != "" && !strings.HasSuffix(s.text, "\n") {
			lines = "\n" + lines
		}
	}
	if s.ends.crlf {
		lines = strings.ReplaceAll(lines, "\n", "\r\n")
	}
	out := s.replaceRuns(lines, runs...)
	reachesEnd := len(ranges) > 0 && ranges[len(ranges)-1].End == s.lineCount()
	if reachesEnd && s.ends.unfinished {
		out = bytes.TrimSuffix(bytes.TrimSuffix(out, []byte("\n")), []byte("\r"))
	}
	return out
}

// replaceRuns returns the file's bytes with runs of the text, which must be in order, replaced.
func (s source) replaceRuns(replacement string, runs ...span) []byte {
	inRaw := func(offset int) int {
		line := s.lineOf(offset)
		return s.rawStarts[line-1] + offset - s.starts[line-1]
	}
	out := []byte{} // never nil, which means no file
	done := 0
	for _, run := range runs {
		out = append(append(out, s.raw[done:max(done, inRaw(run.start))]...), replacement...)
		done = inRaw(run.end)
	}
	return append(out, s.raw[done:]...)
}
