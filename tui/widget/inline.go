package widget

import (
	"regexp"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"holdfast/core/text"
)

// This file styles Markdown line by line, without parsing it into blocks. It can therefore never renumber a list or
// drop a line, and it is quick enough to run while a frame is drawn.

const codeOrBoldSpan = "```+|`` .+? ``|`[^`\n]+`|" + `\B\*\*[^*\s/](?:[^*\n]*[^*\s/])?\*\*`

var (
	codeOrBold = text.Pattern(codeOrBoldSpan)
	// anySpan adds bold around other marks, italics, struck text and links. It leaves 2*3*4 and __init__ alone.
	anySpan = text.Pattern(codeOrBoldSpan + `|\B\*\*[^\s/](?:\*?[^*])*?\S\*\*+|` +
		`\B\*[^*\s./](?:[^*]*[^*\s/.])?[.]?\*\B|~~[^~]+~~|\B\[[^][]+\]\([^()\s]+\)`)
	lineMark   = text.Pattern(`^\s*(?:[-*+•] |\d+[.)] |#+ |> )?`)
	ownLine    = text.Pattern(`^\s*(?:\*\*|[^\s:：*"]{1,24}(?::(?:\s|$)|：)|[-*+>] |[|#]|\d+[.)] )`)
	otherMarks = text.Pattern("`[^`\n]+`|\\[([^]\n]*)\\]\\(([^)\\s]*)\\)|\\*+([^*\\s][^*\n]*)\\*+|~~([^~\n]+)~~")
)

// Inline styles code spans and bold text, and removes their marks.
func (t *Theme) Inline(markdown string) string { return t.spans(codeOrBold(), markdown, nil) }

// spans styles the spans that pattern finds, on top of the style of the text around them.
func (t *Theme) spans(pattern *regexp.Regexp, markdown string, style ansi.Style) string {
	var out strings.Builder
	code := slices.Clip(style).ForegroundColor(t.Code.GetForeground())
	done := 0
	for _, at := range pattern.FindAllStringIndex(markdown, -1) {
		span := markdown[at[0]:at[1]]
		inner := func(marks int) string { return span[marks : len(span)-marks] }
		switch {
		case strings.HasPrefix(span, "```"): // a fence, not a span
			continue
		case strings.HasPrefix(span, "`` "): // The spaces set the marks apart from a backtick in the code.
			span = code.Styled(inner(3))
		case span[0] == '`':
			span = code.Styled(inner(1))
		case span[0] == '~':
			span = t.spans(pattern, inner(2), style.Strikethrough(true))
		case span[0] == '[':
			label, address, _ := strings.Cut(inner(1), "](")
			span = t.spans(pattern, label, style.Underline(true)) + " " + t.Muted.Render(address)
		case span[1] == '*':
			span = t.spans(pattern, inner(2), style.Bold())
		default:
			span = t.spans(pattern, inner(1), style.Italic(true))
		}
		out.WriteString(style.Styled(markdown[done:at[0]]) + span)
		done = at[1]
	}
	return out.String() + style.Styled(markdown[done:])
}

// Unmark returns Markdown's text as a reader sees it: without inline marks, and on one line.
func Unmark(markdown string) string {
	return text.OneLine(otherMarks().ReplaceAllStringFunc(markdown, func(span string) string {
		if strings.HasPrefix(span, "`") {
			return strings.Trim(span, "`")
		}
		inner := otherMarks().FindStringSubmatch(span)[1:]
		return Unmark(strings.Join(inner, " "))
	}))
}

// TrimLineMark removes the bullet, number or heading mark that a line starts with.
func TrimLineMark(line string) string { return line[len(lineMark().FindString(line)):] }

// Verbatim styles Markdown and keeps every line, word and number as it is written.
func (t *Theme) Verbatim(markdown string, width int) []string {
	var lines []string
	var fences text.FenceScanner
	for line := range strings.SplitSeq(strings.ReplaceAll(markdown, "\t", "    "), "\n") {
		mark := lineMark().FindString(line)
		if ansi.StringWidth(mark) > width/2 {
			mark = ""
		}
		body := line[len(mark):]
		switch kind := fences.Scan(line); {
		case kind == text.FenceOpen, kind == text.FenceClose:
			lines = append(lines, Paint(t.Muted, line, width)...)
		case kind == text.Code:
			lines = append(lines, Paint(t.Code, line, width)...)
		case strings.HasPrefix(mark, "#"):
			lines = append(lines, Paint(t.Title, body, width)...)
		default:
			lines = append(lines, Hang(t.Muted.Render(mark), t.Inline(body), width)...)
		}
	}
	return lines
}

// Unwrap joins the lines of a paragraph that was wrapped by hand. It keeps the break before a labelled line such as
// "**Cause**: …", before a list item or a table row, and in code.
func Unwrap(markdown string) string {
	var lines []string
	var fences text.FenceScanner
	canJoin := false
	for line := range strings.SplitSeq(strings.TrimSpace(markdown), "\n") {
		trimmed := strings.TrimSpace(line)
		isText := fences.Scan(line) == text.Prose && trimmed != ""
		if isText && canJoin && !ownLine().MatchString(line) {
			lines[len(lines)-1] += " " + trimmed
			continue
		}
		if isText && strings.TrimSpace(lineMark().FindString(line)) == "" {
			line = trimmed
		}
		lines = append(lines, line)
		canJoin = isText && !strings.HasPrefix(trimmed, "#")
	}
	return strings.Join(lines, "\n")
}
