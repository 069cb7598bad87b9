package decode

import (
	"bytes"
	"slices"

	"github.com/valyala/fastjson"

	"holdfast/core/text"
)

// This file finds the records on a line: skipping what says nothing, and recovering from damage.

// maxValues bounds the memory of one line's parse. Real records hold a few thousand values at most.
const maxValues = 500_000

// line decodes every whole record on a line, and reports whether the line held nothing else.
func (d *decoder) line(line []byte) (whole bool) {
	if d.out.meta.LaunchDir != "" && d.skip(line) {
		return true
	}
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

// skip reports whether a line is plainly one whole record of a type that takes many bytes and says nothing, so that
// it needs no parsing. The type must stand before any nested object. Other unknown types are parsed, then ignored.
func (d *decoder) skip(line []byte) bool {
	const typeWithin = 1024
	if len(line) == 0 || line[0] != '{' {
		return false
	}
	outer, _, _ := bytes.Cut(line[1:min(len(line), typeWithin)], []byte("{"))
	before, _, found := bytes.Cut(outer, []byte(`ype":"progress"`)) // A search is faster from a rare letter.
	isProgress := found && bytes.HasSuffix(before, []byte(`"t`))
	isBookkeeping := bytes.HasPrefix(outer, []byte(`"type":"file-history-`)) ||
		bytes.HasPrefix(outer, []byte(`"type":"api-request`))
	if !isProgress && !isBookkeeping || !isOneRecord(line) {
		return false
	}
	return isBookkeeping || d.placeProgress(line, outer)
}

// placeProgress puts a progress record in the tree, since the next record may name it as its parent.
// It reports false if the ids are not where Claude Code writes them.
func (d *decoder) placeProgress(line, outer []byte) bool {
	const uuidKey = `"uuid":"`
	parent, found := bytes.CutPrefix(outer, []byte(`"parentUuid":"`))
	parent, rest, _ := bytes.Cut(parent, []byte(`"`))
	// The record's own uuid comes after its nested objects.
	nestedEnd := bytes.LastIndexByte(bytes.TrimRight(line, "\r\n"+`}`), '}')
	_, id, hasID := bytes.Cut(line[nestedEnd+1:], []byte(uuidKey))
	if !found || !hasID || !bytes.HasPrefix(rest, []byte(`,"isSidechain":false`)) {
		return false
	}
	id, _, _ = bytes.Cut(id, []byte(`"`))
	d.out.records++
	d.add(entry{role: chainedRecord, id: keyOf(id), parent: keyOf(parent)})
	return true
}

// isOneRecord reports whether a line ends as a record does, and no second record starts in it.
func isOneRecord(line []byte) bool {
	if !bytes.HasSuffix(bytes.TrimSpace(line), []byte("}")) {
		return false
	}
	for at := 1; ; at++ {
		next := bytes.IndexByte(line[at:], '{')
		if next < 0 {
			return true
		}
		at += next
		// A nested object never follows a brace, a space or a NUL.
		if line[at+1] == '"' && (line[at-1] == '}' || line[at-1] <= ' ' || startsRecord(line[at:])) {
			return false
		}
	}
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
