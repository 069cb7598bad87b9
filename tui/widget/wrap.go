package widget

import (
	"io"
	"strings"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"
	"github.com/rivo/uniseg"

	"holdfast/core/text"
)

// wrap breaks a styled text into lines, each with its own styles.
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
	_, _ = io.WriteString(restyler, broken.String()) // a Builder does not fail
	_ = restyler.Close()
	return strings.Split(styled.String(), "\n")
}

// breakLine breaks where Unicode allows. Breaking only at spaces would leave Japanese ragged, or start a line with 。
func breakLine(out *strings.Builder, line string, width int) {
	if ansi.StringWidth(line) <= width {
		out.WriteString(line)
		return
	}
	plain, state := ansi.Strip(line), -1
	used, wordLeft := 0, 0 // cells of the line, and bytes of the word
	for line != "" {
		next, cells, size, _ := ansi.DecodeSequence(line, ansi.NormalState, nil)
		if line = line[size:]; next[0] == ansi.ESC {
			out.WriteString(next)
			continue
		}
		need := cells
		if wordLeft <= 0 {
			var word string
			word, plain, _, state = uniseg.FirstLineSegmentInString(plain, state)
			if whole := ansi.StringWidth(strings.TrimRight(word, " ")); whole <= width {
				need = max(cells, whole)
			}
			wordLeft += len(word)
		}
		if wordLeft -= size; used+need > width {
			if next == " " {
				continue
			}
			out.WriteByte('\n')
			used = 0
		}
		out.WriteString(next)
		used += cells
	}
}

// clip keeps the first lines, and marks the cut.
func Clip(lines []string, most, width int) []string {
	if len(lines) <= most {
		return lines
	}
	last := lines[most-1]
	shown := ansi.StringWidth(strings.TrimRight(ansi.Strip(last), " "))
	return append(lines[:most-1], ansi.Truncate(last, min(shown, width-1), "")+text.Ellipsis)
}

// hang wraps a styled text after a prefix, and indents the lines that follow as far.
func Hang(prefix, body string, width int) []string {
	indent := ansi.StringWidth(prefix)
	return Prefixed(prefix, Wrap(body, width-indent))
}

func Prefixed(prefix string, lines []string) []string {
	out, indent := make([]string, len(lines)), strings.Repeat(" ", ansi.StringWidth(prefix))
	for i, line := range lines {
		out[i], prefix = prefix+line, indent
	}
	return out
}

// paint wraps plain text and styles each line.
func Paint(style lipgloss.Style, body string, width int) []string {
	lines := Wrap(body, width)
	for i, line := range lines {
		lines[i] = style.Render(line)
	}
	return lines
}
