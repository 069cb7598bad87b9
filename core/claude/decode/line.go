package decode

import (
	"bytes"
	"slices"

	"github.com/valyala/fastjson"

	"holdfast/core/text"
)

// This file finds the records on a line, and recovers those on a damaged one.

// maxValues bounds the memory of one line's parse. Real records hold a few thousand values at most.
const maxValues = 500_000

// line decodes every whole record on a line, and reports whether the line held nothing else.
func (d *decoder) line(line []byte) (whole bool) {
	before := len(d.out.entries)
	d.callsOnLine = 0
	if d.records(bytes.TrimPrefix(line, []byte(text.BOM))) {
		return true
	}
	// The line is damaged, so start again and look for the records in it.
	d.out.entries = d.out.entries[:before]
	d.callsOnLine = 0
	whole = true
	for part := range bytes.FieldsFuncSeq(line, func(r rune) bool { return r == 0 || r == '\uFEFF' }) {
		for len(part) > 0 {
			next := nextRecord(part)
			if !d.records(part[:next]) {
				whole = false
			}
			part = part[next:]
		}
	}
	return whole
}

// records decodes the records in data up to the first error, and reports whether there was none.
func (d *decoder) records(data []byte) bool {
	if tooManyValues(data) {
		return false
	}
	d.scanner.InitBytes(data)
	for d.scanner.Next() {
		record := d.scanner.Value()
		if record.Type() != fastjson.TypeObject {
			return false
		}
		d.decode(record)
	}
	return d.scanner.Error() == nil
}

func tooManyValues(line []byte) bool {
	count := func(c byte) int { return bytes.Count(line, []byte{c}) }
	if len(line) <= 2*maxValues || count(',')+count('[')+count('{') <= maxValues {
		return false
	}
	// Commas and brackets in a string, such as a table that a tool printed, cost nothing.
	values := 0
	quoted := false
	for i := 0; i < len(line); i++ {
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

// nextRecord returns where the second record in part starts, or the length of part.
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

// recordStarts begin a record, and no value inside one. In a string their quotes would be escaped.
var recordStarts = []string{
	`{"parentUuid"`, `{"type":"queue-operation"`, `{"type":"custom-title"`, `{"type":"ai-title"`, `{"type":"summary"`,
}

func startsRecord(object []byte) bool {
	return slices.ContainsFunc(recordStarts, func(start string) bool { return bytes.HasPrefix(object, []byte(start)) })
}
