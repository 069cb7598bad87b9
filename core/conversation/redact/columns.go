package redact

import (
	"strings"

	"holdfast/core/text"
)

var (
	// cellEnd matches the separator after a heading, or the end of its row.
	cellEnd      = text.Pattern(`^[ *"'\x60]*(?:[|│\t,)\r\n]|\([\w ]+\) *[|│])`)
	csvHeader    = anyOf(`[^\s,(=:][^,(=:]*(?:,[^\s,(=:][^,(=:]*)+`)
	insertValues = text.Pattern(`(?i)^[\w\s,\x60"]*\)\s*values\s*\(`)
	// rowEnd matches the end of a row of values, and has a group if another row follows.
	rowEnd = text.Pattern(`(?i)\)(?:(,\s*\()|\s*(?:;|values\b|\n\s*\n))`)
	// cellValue matches a cell that has one word. A cell with more is a description.
	cellValue = text.Pattern(`^[\s"'\x60*]*([^\s"'\x60]+?)(?:'\)|[\s"'\x60*]*$)`)
)

// column finds the secrets under a name that is a column's heading, and reports whether it is one.
// It reads tables with | or │ between cells, CSV, TSV, and the column list of a SQL INSERT.
func (f *finder) column(n name) bool {
	s := f.s
	if n.kind < tokenName || n.uncertain || !cellEnd().MatchString(ahead(s, n.End, maxNameBytes)) {
		return false
	}
	lineStart := skipBack(s, n.Start, maxRowBytes, isInLine)
	if values := insertValues().FindString(ahead(s, n.End, maxRowBytes)); values != "" {
		columns := behind(s, n.Start, maxRowBytes)
		index := strings.Count(columns[strings.LastIndexByte(columns, '(')+1:], ",")
		f.insertedRows(n, n.End+len(values), index)
		return true
	}
	header := Span{min(n.Start, skipLineMarks(s, lineStart)), skip(s, n.End, maxRowBytes, isInLine)}
	inKnownTable := lineStart > f.table.Start && lineStart < f.table.End
	if inKnownTable || byteAt(s, lineStart-1) != '\n' || byteAt(s, header.End) != '\n' {
		return false
	}
	for _, separator := range [...]string{"|", "│", "\t", ","} {
		if row := s[header.Start:header.End]; strings.Contains(row, separator) {
			return (separator != "," || csvHeader().MatchString(row)) && f.tableRows(n, header, separator, lineStart)
		}
	}
	return false
}

// insertedRows reads one column of an INSERT. It stops at the next statement, so no row is read for many statements.
func (f *finder) insertedRows(n name, start, index int) {
	for {
		f.cell(n, Span{start, min(len(f.s), start+maxRowBytes)}, ",", index, stated)
		end := rowEnd().FindStringSubmatchIndex(ahead(f.s, start, 4*maxValueBytes))
		if end == nil || end[2] < 0 {
			return
		}
		start += end[1]
	}
}

func (f *finder) tableRows(n name, header Span, separator string, lineStart int) bool {
	separators := strings.Count(f.s[header.Start:header.End], separator)
	index := strings.Count(f.s[header.Start:n.Start], separator)
	t := adjacent // Without a line under the header, this may be no table at all.
	for row := header; row.End < len(f.s); {
		row = Span{row.End + 1, skip(f.s, row.End+1, maxRowBytes, isInLine)}
		if header.Start > lineStart {
			row.Start = min(row.End, skipLineMarks(f.s, row.Start))
		}
		cells := f.s[row.Start:row.End]
		if strings.ContainsAny(cells, "-─") && strings.Trim(cells, "-─=+|:├┼┤ \r") == "" {
			t = stated
		} else if strings.Count(cells, separator) != separators {
			break
		}
		f.cell(n, row, separator, index, t)
		f.table = Span{header.Start, row.End}
	}
	return t == stated || separator == "," && f.table.End > header.End
}

func (f *finder) cell(n name, row Span, separator string, index int, t tie) {
	cells := strings.SplitN(f.s[row.Start:row.End], separator, index+2)
	if index >= len(cells) {
		return
	}
	end := row.Start + len(strings.Join(cells[:index+1], separator))
	v, ok := locate(cellValue, f.s, Span{end - len(cells[index]), end})
	if content := f.s[v.Start:v.End]; ok && (!isWide(content) || hasDigit(content)) {
		f.accept(n, v, t)
	}
}
