package decode

import "bytes"

// This file spares the parser two values that say nothing, and that are half of the bytes of a usual transcript:
// the data of a progress record, and the outcome of an edit, which has the whole file as it was before.

// bulkStart returns where such a value opens, or -1. Each is the last object in its record.
func bulkStart(line []byte) int {
	const editWithin = 4 << 10 // A shorter line is not worth the search.
	first := bytes.IndexByte(line[min(1, len(line)):], '{') + 1
	if bytes.HasSuffix(line[:first], []byte(`"type":"progress","data":`)) {
		return first
	}
	if len(line) <= editWithin {
		return -1
	}
	before, after, _ := bytes.Cut(line[:editWithin], []byte(`{"filePath":`))
	if bytes.HasSuffix(before, []byte(`"toolUseResult":`)) && bytes.Contains(after, []byte(`,"oldString":`)) {
		return len(before)
	}
	return -1
}

// withoutBulk decodes a line that is one record with such a value, and reports whether it is one.
func (d *decoder) withoutBulk(line []byte) bool {
	start := bulkStart(line)
	if start < 0 || nextRecord(line) < len(line) {
		return false
	}
	inner := bytes.TrimSuffix(bytes.TrimSpace(line), []byte("}"))
	d.shortened = append(d.shortened[:0], line[:start+1]...)
	d.shortened = append(d.shortened, line[max(start, bytes.LastIndexByte(inner, '}')):]...)
	record, err := d.parser.ParseBytes(d.shortened)
	if err != nil || !record.Exists("uuid") {
		return false
	}
	d.decode(record)
	return true
}
