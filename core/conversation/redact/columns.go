package redact

import (
	"strings"

	"holdfast/core/text"
)

// maxRowBytes is the length of the longest header or row that is read as part of a table.
const maxRowBytes = 400

var (
	csvHeader    = text.Pattern(`^[^\s,(=:][^,(=:]*(?:,[^\s,(=:][^,(=:]*)+$`)
	insertValues = text.Pattern("(?i)^[\\w\\s,`\"]*\\)\\s*values\\s*\\(")
	nextRow      = text.Pattern(`^[^;]*?\),\s*\(`)
)

// column finds the secrets under a name that is a column's heading, and reports whether it is one.
// It reads tables with | or │ between cells, CSV, TSV, and the column list of a SQL INSERT.
func (f *finder) column(n name) bool {
	if n.kind < tokenName || n.uncertain {
		return false
	}
	s := f.s
	isPadding := func(c byte) bool { return c == ' ' || c == '*' || isQuote(c) }
	after := s[skip(s, n.End, maxNameBytes, isPadding):]
	cellStart := skipBack(s, n.Start, maxNameBytes, func(c byte) bool { return isPadding(c) || isNameByte(c) })
	if strings.HasPrefix(after, ",") || strings.HasPrefix(after, ")") {
		if f.insertColumn(n) {
			return true
		}
	}
	for _, separator := range [...]string{"|", "│", "\t", ","} {
		endsRow := after == "" || after[0] == '\n' || after[0] == '\r'
		inCell := len(separator) > 1 || separator == "|"
		if strings.HasPrefix(after, separator) || strings.HasSuffix(s[:cellStart], separator) && (endsRow || inCell) {
			return f.tableColumn(n, separator)
		}
	}
	return false
}

func (f *finder) tableColumn(n name, separator string) bool {
	s := f.s
	start := skipBack(s, n.Start, maxRowBytes, isInLine)
	end := skip(s, n.End, maxRowBytes, isInLine)
	inKnownTable := start > f.table.Start && start < f.table.End
	if inKnownTable || byteAt(s, start-1) != '\n' || byteAt(s, end) != '\n' {
		return false
	}
	headerStart := start
	start = min(n.Start, skipLineMarks(s, start))
	if separator == "," && !csvHeader().MatchString(s[start:end]) {
		return false
	}
	separators := strings.Count(s[start:end], separator)
	index := strings.Count(s[start:n.Start], separator)

	t := adjacent // Without a line under the header, this may be no table at all.
	for end < len(s) {
		rowStart := end + 1
		end = skip(s, rowStart, maxRowBytes, isInLine)
		if start > headerStart {
			rowStart = min(end, skipLineMarks(s, rowStart))
		}
		row := s[rowStart:end]
		if strings.ContainsAny(row, "-─") && strings.Trim(row, "-─=+|:├┼┤ \r") == "" {
			t = stated
			continue
		}
		if strings.Count(row, separator) != separators {
			break
		}
		f.cell(n, Span{rowStart, end}, separator, index, t)
		f.table = Span{start, end}
	}
	return t == stated || separator == "," && f.table.Start == start && f.table.End > start
}

func (f *finder) insertColumn(n name) bool {
	const maxRows = 50
	s := f.s
	rest := ahead(s, n.End, maxRowBytes)
	if !strings.Contains(rest, "VALUES") && !strings.Contains(rest, "values") {
		return false
	}
	start := n.End + len(insertValues().FindString(rest))
	if start == n.End {
		return false
	}
	columns := behind(s, n.Start, maxRowBytes)
	index := strings.Count(columns[strings.LastIndexByte(columns, '(')+1:], ",")
	for range maxRows {
		row := ahead(s, start, maxRowBytes)
		f.cell(n, Span{start, start + len(row)}, ",", index, stated)
		next := nextRow().FindStringIndex(row)
		if next == nil {
			break
		}
		start += next[1]
	}
	return true
}

// cell tests one cell of a row. A cell with more than one word in it is a description.
func (f *finder) cell(n name, row Span, separator string, index int, t tie) {
	start := row.Start
	for range index {
		length := strings.Index(f.s[start:row.End], separator)
		if length < 0 {
			return
		}
		start += length + len(separator)
	}
	content, _, _ := strings.Cut(f.s[start:row.End], separator)
	content, _, _ = strings.Cut(content, "')")
	trimmed := strings.Trim(content, " \r\"'`*")
	if trimmed == "" || strings.ContainsAny(trimmed, ` "`) || isWide(trimmed) && !hasDigit(trimmed) {
		return
	}
	start += strings.Index(content, trimmed)
	end := start + len(trimmed)
	f.accept(n, hasSpace, value{Span{start, end}, '"', end}, t)
}
