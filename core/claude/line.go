package claude

import (
	"bytes"
	"slices"

	"holdfast/core/text"
)

// This file finds the records on a line: skipping what says nothing, and recovering from damage.

// maxValues bounds the memory of one line's parse. Real records hold a few thousand values at most.
const maxValues = 500_000

// line decodes every whole record on a line, and reports whether that was all there is.
func (d *Decoder) line(line []byte) (whole bool) {
	if d.out.meta.LaunchDir != "" && isBookkeeping(line) {
		return true
	}
	before := len(d.out.entries)
	if d.records(bytes.TrimPrefix(line, []byte(text.BOM))) {
		return true
	}
	d.out.entries, whole = d.out.entries[:before], true
	for part := range bytes.FieldsFuncSeq(line, func(r rune) bool { return r == 0 || r == '\uFEFF' }) {
		for len(part) > 0 {
			next := nextRecord(part)
			whole = d.records(part[:next]) && whole
			part = part[next:]
		}
	}
	return whole
}

// isBookkeeping spares parsing a line that is plainly one whole record of a type that takes many bytes
// and says nothing. The type must stand before any nested object. Other unknown types are parsed, then ignored.
func isBookkeeping(line []byte) bool {
	const typeWithin = 1024
	if len(line) == 0 || line[0] != '{' {
		return false
	}
	outer, _, _ := bytes.Cut(line[1:min(len(line), typeWithin)], []byte("{"))
	before, _, isProgress := bytes.Cut(outer, []byte(`ype":"progress"`)) // found faster from the rare letter
	named := isProgress && bytes.HasSuffix(before, []byte(`"t`)) ||
		bytes.HasPrefix(outer, []byte(`"type":"file-history-`)) || bytes.HasPrefix(outer, []byte(`"type":"api-request`))
	return named && bytes.HasSuffix(bytes.TrimSpace(line), []byte("}")) && isOneRecord(line)
}

func isOneRecord(line []byte) bool {
	for at := 1; ; at++ {
		next := bytes.IndexByte(line[at:], '{')
		if next < 0 {
			return true
		}
		// A nested object never follows a brace, a space or a NUL.
		if at += next; line[at+1] == '"' && (line[at-1] == '}' || line[at-1] <= ' ' || startsRecord(line[at:])) {
			return false
		}
	}
}

func tooManyValues(line []byte) bool {
	count := func(c byte) int { return bytes.Count(line, []byte{c}) }
	if len(line) <= 2*maxValues || count(',')+count('[')+count('{') <= maxValues {
		return false
	}
	values, quoted := 0, false
	for i := 0; i < len(line); i++ { // those in a string, such as a table that a tool printed, cost nothing
		switch c := line[i]; {
		case c == '\\':
			i++
		case c == '"':
			quoted = !quoted
		case !quoted && (c == ',' || c == '[' || c == '{'):
			values++
		}
	}
	return values > maxValues
}

// recordStarts begin a record and no value inside one. In a string their quotes would be escaped.
var recordStarts = []string{`parentUuid"`, `type":"queue-operation"`, `type":"custom-title"`, `type":"ai-title"`, `type":"summary"`}

func nextRecord(part []byte) int {
	for at := 1; ; at++ {
		next := bytes.Index(part[at:], []byte(`{"`))
		if next < 0 {
			return len(part)
		}
		at += next
		if startsRecord(part[at:]) {
			return at
		}
	}
}

func startsRecord(object []byte) bool {
	return slices.ContainsFunc(recordStarts, func(start string) bool { return bytes.HasPrefix(object[len(`{"`):], []byte(start)) })
}
