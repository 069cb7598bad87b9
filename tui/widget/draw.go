package widget

import (
	"fmt"
	"slices"
	"strings"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"

	"holdfast/core/text"
)

// A rect is a place on the screen.
type Rect struct{ X, Y, W, H int }

func (r Rect) Holds(x, y int) bool { return x >= r.X && x < r.X+r.W && y >= r.Y && y < r.Y+r.H }

// fit cuts or pads a styled line to exactly width cells.
func Fit(line string, width int) string {
	used := ansi.StringWidth(line)
	if used > width {
		line = ansi.Truncate(line, width, text.Ellipsis)
		used = ansi.StringWidth(line)
	}
	return line + strings.Repeat(" ", max(0, width-used))
}

// spread puts left and right at the two ends of a line. Left gives way.
func Spread(left, right string, width int) string {
	if room := width - ansi.StringWidth(right); room > 1 && right != "" {
		return Fit(left, room-1) + " " + right
	}
	return Fit(left, width)
}

// lineNumber is L12 and the spaces that fill a column as wide as the last line's. Line 0 is blank.
func LineNumber(line, last int) string {
	width := len(fmt.Sprint("L", last, " "))
	if line == 0 {
		return Fit("", width)
	}
	return Fit(fmt.Sprint("L", line), width)
}

// dotted joins the parts that are not empty.
func Dotted(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " · ")
}

// box draws a border around lines that are already as wide as its inside.
func (t Theme) Box(title, footer string, lines []string, width int, focused bool) []string {
	edge := t.Faint
	if focused {
		edge = t.Accent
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
func Overlay(screen, top []string, at Rect) {
	for i, line := range top {
		if y := at.Y + i; y >= 0 && y < len(screen) {
			width := ansi.StringWidth(screen[y])
			right := ansi.TruncateLeft(screen[y], at.X+at.W, "")
			if ansi.StringWidth(right) > width-at.X-at.W { // a wide character was split
				right = ansi.TruncateLeft(screen[y], at.X+at.W+1, " ")
			}
			screen[y] = Fit(ansi.Truncate(screen[y], at.X, ""), at.X) + ansi.ResetStyle + line + right
		}
	}
}

// highlight marks each match in a styled line.
func (t Theme) Highlight(line string, finder text.Finder) string {
	var ranges []lipgloss.Range
	for rest, column := ansi.Strip(line), 0; ; {
		start, end := finder.Index(rest)
		if start < 0 || end == start {
			return lipgloss.StyleRanges(line, ranges...)
		}
		from := column + ansi.StringWidth(rest[:start])
		column, rest = from+ansi.StringWidth(rest[start:end]), rest[end:]
		ranges = append(ranges, lipgloss.NewRange(from, column, t.Match))
	}
}
