package tui

import (
	"fmt"
	"slices"
	"strings"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"

	"holdfast/core/text"
)

// A rect is a place on the screen.
type rect struct{ x, y, w, h int }

func (r rect) holds(x, y int) bool { return x >= r.x && x < r.x+r.w && y >= r.y && y < r.y+r.h }

// fit cuts or pads a styled line to exactly width cells.
func fit(line string, width int) string {
	used := ansi.StringWidth(line)
	if used > width {
		line = ansi.Truncate(line, width, text.Ellipsis)
		used = ansi.StringWidth(line)
	}
	return line + strings.Repeat(" ", max(0, width-used))
}

// spread puts left and right at the two ends of a line. Left gives way.
func spread(left, right string, width int) string {
	if room := width - ansi.StringWidth(right); room > 1 && right != "" {
		return fit(left, room-1) + " " + right
	}
	return fit(left, width)
}

// lineNumber is L12 and the spaces that fill a column as wide as the last line's. Line 0 is blank.
func lineNumber(line, last int) string {
	width := len(fmt.Sprint("L", last, " "))
	if line == 0 {
		return fit("", width)
	}
	return fit(fmt.Sprint("L", line), width)
}

// dotted joins the parts that are not empty.
func dotted(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " · ")
}

// box draws a border around lines that are already as wide as its inside.
func (t theme) box(title, footer string, lines []string, width int, focused bool) []string {
	edge := t.faint
	if focused {
		edge = t.accent
	}
	rule := func(left, label, right string, flushRight bool) string {
		if ansi.StringWidth(label) > 0 {
			label = " " + ansi.Truncate(label, max(0, width-6), text.Ellipsis) + " "
		}
		before, after := "─", strings.Repeat("─", max(0, width-3-ansi.StringWidth(label)))
		if flushRight {
			before, after = after, before
		}
		return edge.Render(left+before) + label + edge.Render(after+right)
	}
	side := edge.Render("│")
	boxed := []string{rule("╭", title, "╮", false)}
	for _, line := range lines {
		boxed = append(boxed, side+line+side)
	}
	return append(boxed, rule("╰", footer, "╯", true))
}

// overlay draws top over the screen's lines, at a place.
func overlay(screen, top []string, at rect) {
	for i, line := range top {
		if y := at.y + i; y >= 0 && y < len(screen) {
			width := ansi.StringWidth(screen[y])
			right := ansi.TruncateLeft(screen[y], at.x+at.w, "")
			if ansi.StringWidth(right) > width-at.x-at.w { // a wide character was split
				right = ansi.TruncateLeft(screen[y], at.x+at.w+1, " ")
			}
			screen[y] = fit(ansi.Truncate(screen[y], at.x, ""), at.x) + ansi.ResetStyle + line + right
		}
	}
}

// highlight marks each match in a styled line.
func (t theme) highlight(line string, finder text.Finder) string {
	var ranges []lipgloss.Range
	for rest, column := ansi.Strip(line), 0; ; {
		start, end := finder.Index(rest)
		if start < 0 || end == start {
			return lipgloss.StyleRanges(line, ranges...)
		}
		from := column + ansi.StringWidth(rest[:start])
		column, rest = from+ansi.StringWidth(rest[start:end]), rest[end:]
		ranges = append(ranges, lipgloss.NewRange(from, column, t.match))
	}
}
