package widget

import (
	"slices"
	"strings"
	"unicode"

	"charm.land/lipgloss/v2"
	"charm.land/lipgloss/v2/table"
	"github.com/charmbracelet/x/ansi"

	"holdfast/core/text"
)

var (
	// blockLine splits a line into its quotation marks, its indent, a list item's mark and its text.
	blockLine = text.Pattern(`^((?: *> ?)*)( *)((?:[-*+]|\d+[.)]) +(?:\[[ xX]\] )?)?(.*)`)
	ruleLine  = text.Pattern(`^ *(?:-{3,}|\*{3,}|_{3,})$`)
	tableHead = text.Pattern(`^ *\|.*\n *\|[ :|-]+\n *\|`)
	tableCell = text.Pattern(`(?:\\.|[^|])*\||.+`)

	itemMarks = strings.NewReplacer(
		"- [", "[", "* [", "[", "+ [", "[", "x", "✓", "X", "✓", "-", "•", "*", "•", "+", "•")
)

// A page collects rendered lines.
type page struct {
	*Theme
	width int
	lines []string
	items []openItem // the list items that the next line may continue, the outermost first
}

// An openItem holds the indent of a list item's mark as it is written, and that of its text as it is shown.
type openItem struct{ written, shown int }

// Markdown renders a message. Unlike Verbatim, it draws bullets, tables and links, and hides code fences.
func (t *Theme) Markdown(markdown string, width int) []string {
	p := page{Theme: t, width: width}
	var fences text.FenceScanner
	lines := strings.Split(strings.ReplaceAll(markdown, "\t", "    "), "\n")
	for i := 0; i < len(lines); i++ {
		line := strings.TrimRight(lines[i], " \r")
		switch kind := fences.Scan(line); {
		case kind == text.Code:
			code := strings.TrimLeft(line, " ")
			p.hang(strings.Repeat(" ", 2+len(line)-len(code)), t.Code.Render(code))
		case kind != text.Prose, line == "":
			p.gap()
		case ruleLine().MatchString(line):
			p.block(t.Muted.Render("───"))
		case strings.HasPrefix(lineMark().FindString(line), "#"):
			title := ansi.Style{}.Bold().ForegroundColor(t.Accent.GetForeground())
			p.block(Wrap(t.spans(anySpan(), TrimLineMark(line), title), width)...)
		case tableHead().MatchString(strings.Join(lines[i:min(i+3, len(lines))], "\n")):
			start := i
			for i+1 < len(lines) && strings.HasPrefix(strings.TrimSpace(lines[i+1]), "|") {
				i++
			}
			p.table(lines[start : i+1])
		default:
			p.prose(line)
		}
	}
	p.gap()
	return p.lines[:max(0, len(p.lines)-1)]
}

// gap leaves one blank line between blocks.
func (p *page) gap() {
	if len(p.lines) > 0 && p.lines[len(p.lines)-1] != "" {
		p.lines = append(p.lines, "")
	}
}

func (p *page) block(lines ...string) {
	p.gap()
	p.lines = append(p.lines, lines...)
	p.gap()
	p.items = nil
}

// hang wraps a text below its prefix, unless that would leave it less than half the width.
func (p *page) hang(prefix, body string) {
	if ansi.StringWidth(prefix) >= p.width/2 {
		prefix, body = "", prefix+body
	}
	p.lines = append(p.lines, Hang(prefix, body, p.width)...)
}

// prose adds a line of a paragraph, a quotation or a list.
func (p *page) prose(line string) {
	parts := blockLine().FindStringSubmatch(line)
	quotes, indent, mark, body := parts[1], len(parts[2]), parts[3], p.spans(anySpan(), parts[4], nil)
	if mark != "" {
		mark = itemMarks.Replace(text.OneLine(mark)) + " "
	}
	if quotes != "" {
		bars := strings.Repeat("│ ", strings.Count(quotes, ">"))
		p.lines = append(p.lines, Indent(bars, Hang(parts[2]+mark, body, p.width-ansi.StringWidth(bars)))...)
		return
	}
	// A blank line goes before a list, and none between its items.
	if mark != "" && p.items == nil {
		p.gap()
	} else if mark != "" && p.lines[len(p.lines)-1] == "" {
		p.lines = p.lines[:len(p.lines)-1]
	}
	for len(p.items) > 0 && p.items[len(p.items)-1].written >= indent {
		p.items = p.items[:len(p.items)-1]
	}
	switch {
	case mark != "":
		prefix := strings.Repeat("  ", len(p.items)) + mark
		p.items = append(p.items, openItem{indent, ansi.StringWidth(prefix)})
		p.hang(prefix, body)
	case len(p.items) > 0:
		p.hang(strings.Repeat(" ", p.items[len(p.items)-1].shown), body)
	default:
		p.items = nil
		// A number inside bold text makes no list, but the text still hangs below it.
		number := ansi.StringWidth(lineMark().FindString(ansi.Strip(body)))
		p.hang(parts[2]+ansi.Truncate(body, number, ""), ansi.TruncateLeft(body, number, ""))
	}
}

// table draws a table from its lines, of which the second says how the columns are aligned.
func (p *page) table(lines []string) {
	rows := make([][]string, len(lines))
	for i, line := range lines {
		for _, cell := range tableCell().FindAllString(strings.TrimSpace(line)[1:], -1) {
			cell = strings.TrimSpace(strings.TrimSuffix(cell, "|"))
			rows[i] = append(rows[i], p.spans(anySpan(), cell, nil))
		}
	}
	cellStyle := func(_, column int) lipgloss.Style {
		style := lipgloss.NewStyle().Margin(0, 1)
		switch {
		case column >= len(rows[1]) || !strings.HasSuffix(rows[1][column], ":"):
			return style
		case strings.HasPrefix(rows[1][column], ":"):
			return style.Align(lipgloss.Center)
		}
		return style.Align(lipgloss.Right)
	}
	drawn := table.New().Width(p.width).Headers(rows[0]...).Rows(rows[2:]...).StyleFunc(cellStyle).
		Border(lipgloss.NormalBorder()).BorderTop(false).BorderBottom(false).BorderLeft(false).BorderRight(false).
		String()
	// Lip Gloss cuts what does not fit, such as a wide header. Each row then becomes a list item with labelled cells.
	if countLetters(ansi.Strip(drawn)) == countLetters(ansi.Strip(strings.Join(slices.Concat(rows...), ""))) {
		p.block(Wrap(drawn, p.width)...)
		return
	}
	p.gap()
	for _, row := range rows[2:] {
		bullet := p.Muted.Render("- ")
		for i, cell := range row {
			if i < len(rows[0]) && rows[0][i] != "" {
				cell = rows[0][i] + ": " + cell
			}
			p.hang(bullet, cell)
			bullet = "  "
		}
	}
	p.gap()
}

func countLetters(s string) (count int) {
	for _, r := range s {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			count++
		}
	}
	return count
}
