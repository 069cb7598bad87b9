package widget

import (
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"holdfast/core/text"
)

// BoxMargin is how much narrower a list is than its box: two borders, the cursor's column and one blank column.
const BoxMargin = 4

// A Rect is an area of the screen.
type Rect struct{ X, Y, W, H int }

// Contains reports whether a cell is inside the area.
func (r Rect) Contains(x, y int) bool { return x >= r.X && x < r.X+r.W && y >= r.Y && y < r.Y+r.H }

// Fit cuts or pads a styled line to exactly width cells.
func Fit(line string, width int) string {
	used := ansi.StringWidth(line)
	if used > width {
		line = ansi.Truncate(line, width, text.Ellipsis)
		used = ansi.StringWidth(line)
	}
	return line + strings.Repeat(" ", max(0, width-used))
}

// SideBySide joins two columns of the given width, with a bar between them.
func (t *Theme) SideBySide(left, right []string, width int) []string {
	lines := make([]string, max(len(left), len(right)))
	left = append(left, make([]string, len(lines)-len(left))...)
	right = append(right, make([]string, len(lines)-len(right))...)
	for i := range lines {
		lines[i] = Fit(left[i], width) + t.Faint.Render(" │ ") + Fit(right[i], width)
	}
	return lines
}

// Spread puts left and right at the two ends of a line. If both do not fit, left is cut.
func Spread(left, right string, width int) string {
	room := width - ansi.StringWidth(right)
	if room <= 1 || right == "" {
		return Fit(left, width)
	}
	return Fit(left, room-1) + " " + right
}

// Dotted joins the parts that are not empty with a dot between them.
func Dotted(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return ansi.Strip(part) == "" }), " · ")
}

// Rule draws a horizontal line.
func (t *Theme) Rule(width int) string { return t.Faint.Render(strings.Repeat("─", max(0, width))) }

// Meter draws how much of a limit is used. It turns red above the limit.
func (t *Theme) Meter(used, limit, width int) string {
	limit = max(1, limit)
	filled := min(width, (used*width+limit-1)/limit)
	style := t.Accent
	if used > limit {
		style = t.Bad
	}
	return style.Render(strings.Repeat("▰", filled)) + t.Faint.Render(strings.Repeat("▱", width-filled))
}

// Box draws a border around lines that are already as wide as its inside.
func (t *Theme) Box(title, footer string, lines []string, width int, focused bool) []string {
	edge := t.Faint
	if focused {
		edge = t.Accent
	}
	label := func(words string) (padded, rule string) {
		if ansi.StringWidth(words) > 0 {
			padded = " " + ansi.Truncate(words, max(0, width-6), text.Ellipsis) + " "
		}
		return padded, strings.Repeat("─", max(0, width-3-ansi.StringWidth(padded)))
	}
	title, rule := label(title)
	boxed := []string{edge.Render("╭─") + title + edge.Render(rule+"╮")}
	side := edge.Render("│")
	for _, line := range lines {
		boxed = append(boxed, side+line+side)
	}
	footer, rule = label(footer)
	return append(boxed, edge.Render("╰"+rule)+footer+edge.Render("─╯"))
}
