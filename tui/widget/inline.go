package widget

import (
	"strings"

	"github.com/charmbracelet/x/ansi"

	"holdfast/core/text"
)

// This file styles Markdown line by line, without parsing it into blocks. It can therefore never renumber a list or
// drop a line, and it is quick enough to run while a frame is drawn.

var (
	codeOrBold = text.Pattern("```+|`` .+? ``|`[^`\n]+`|\\B\\*\\*[^*\\s/](?:[^*\n]*[^*\\s/])?\\*\\*")
	lineMark   = text.Pattern(`^\s*(?:[-*+•] |\d+[.)] |#+ |> )?`)
	ownLine    = text.Pattern(`^\s*(?:\*\*|[^\s:：*"]{1,24}(?::(?:\s|$)|：)|[-*+>] |[|#]|\d+[.)] )`)
	otherMarks = text.Pattern("`[^`\n]+`|\\[([^]\n]*)\\]\\(([^)\\s]*)\\)|\\*+([^*\\s][^*\n]*)\\*+|~~([^~\n]+)~~")
)

// Inline styles code spans and bold text, and removes their marks.
func (t *Theme) Inline(markdown string) string {
	return codeOrBold().ReplaceAllStringFunc(markdown, func(span string) string {
		if strings.HasPrefix(span, "```") { // a fence, not a span
			return span
		}
		// The spaces only set the marks apart from a backtick in the code.
		if strings.HasPrefix(span, "`` ") {
			return t.Code.Render(span[3 : len(span)-3])
		}
		if strings.HasPrefix(span, "`") {
			return t.Code.Render(strings.Trim(span, "`"))
		}
		return t.Bold.Render(strings.ReplaceAll(strings.Trim(span, "*"), "`", ""))
	})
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
