package widget

import (
	"io"
	"strings"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"
	"github.com/rivo/uniseg"

	"holdfast/core/text"
)

// Wrap breaks a styled text into lines, each of which opens and closes its own styles.
func Wrap(body string, width int) []string {
	var broken strings.Builder
	for i, line := range strings.Split(strings.ReplaceAll(body, "\t", "    "), "\n") {
		if i > 0 {
			broken.WriteByte('\n')
		}
		breakLine(&broken, line, max(2, width))
	}
	var styled strings.Builder
	restyler := lipgloss.NewWrapWriter(&styled)
	_, _ = io.WriteString(restyler, broken.String()) // A Builder does not fail.
	_ = restyler.Close()
	return strings.Split(styled.String(), "\n")
}

// breakLine breaks a line where Unicode allows. Breaking only at spaces would leave Japanese ragged, or would start
// a line with a full stop.
func breakLine(out *strings.Builder, line string, width int) {
	if ansi.StringWidth(line) <= width {
		out.WriteString(line)
		return
	}
	plain := ansi.Strip(line)
	state := -1
	usedCells := 0
	wordBytesLeft := 0
	for line != "" {
		next, cells, size, _ := ansi.DecodeSequence(line, ansi.NormalState, nil)
		line = line[size:]
		if next[0] == ansi.ESC {
			out.WriteString(next)
			continue
		}
		neededCells := cells
		if wordBytesLeft <= 0 {
			var word string
			word, plain, _, state = uniseg.FirstLineSegmentInString(plain, state)
			if wordCells := ansi.StringWidth(strings.TrimRight(word, " ")); wordCells <= width {
				neededCells = max(cells, wordCells)
			}
			wordBytesLeft += len(word)
		}
		wordBytesLeft -= size
		if usedCells+neededCells > width {
			if next == " " {
				continue
			}
			out.WriteByte('\n')
			usedCells = 0
		}
		out.WriteString(next)
		usedCells += cells
	}
}

// Clip keeps the first lines, and marks the cut.
func Clip(lines []string, maxLines, width int) []string {
	if len(lines) <= maxLines {
		return lines
	}
	last := lines[maxLines-1]
	used := ansi.StringWidth(strings.TrimRight(ansi.Strip(last), " "))
	return append(lines[:maxLines-1:maxLines-1], ansi.Truncate(last, min(used, width-1), "")+text.Ellipsis)
}

// ClipWrapped is Clip for the lines of one paragraph. It fills the last line with the start of the next one.
func ClipWrapped(lines []string, maxLines, width int) []string {
	if len(lines) <= maxLines {
		return lines
	}
	last := ansi.Truncate(lines[maxLines-1]+lines[maxLines], width-1, "")
	return append(lines[:maxLines-1:maxLines-1], last+text.Ellipsis)
}

// Hang wraps a styled text after a prefix, and indents the following lines by the prefix's width.
func Hang(prefix, body string, width int) []string {
	return Prefix(prefix, Wrap(body, width-ansi.StringWidth(prefix)))
}

// Prefix puts a prefix before the first line, and indents the others by its width.
func Prefix(prefix string, lines []string) []string {
	out := Indent(strings.Repeat(" ", ansi.StringWidth(prefix)), lines)
	if len(lines) > 0 {
		out[0] = prefix + lines[0]
	}
	return out
}

// Indent puts the same prefix before every line.
func Indent(prefix string, lines []string) []string {
	out := make([]string, len(lines))
	for i, line := range lines {
		out[i] = prefix + line
	}
	return out
}

// Paint wraps a plain text and styles each line.
func Paint(style lipgloss.Style, body string, width int) []string {
	lines := Wrap(body, width)
	for i, line := range lines {
		lines[i] = style.Render(line)
	}
	return lines
}
