package lessons

import (
	"strings"

	"holdfast/core/hint"
	"holdfast/core/text"
)

var (
	bulletMark = text.Pattern(`^[ \t]*(?:[-*+]|\d{1,9}[.)])(?:[ \t]{1,4}|\n|$)`)
	// What would make a heading or a separator of the line that it starts.
	blockMark = text.Pattern(`^(?:#{1,6}(?:\s|$)|[-*_][-*_ \t]*(?:\n|$))`)
)

// bulletOf returns the indent, bullet and space that s starts with, if it is a list item.
func bulletOf(s string) string { return strings.TrimSuffix(bulletMark().FindString(s), "\n") }

// Body is the lesson's own text as one would type it for Replace: without its bullet or heading
// mark, its indent and a leading red mark.
func (l Lesson) Body() string {
	body := l.Own
	switch l.Kind {
	case Heading:
		body, _, _ = strings.Cut(strings.TrimLeft(body, " "), "\n")
		body = body[len(headingMark().FindString(body)):]
	case Item:
		body = fromItem(body)
	case Paragraph, Row:
	}
	return strings.TrimPrefix(body, RedMark+" ")
}

// tidy makes typed text fit to be written: no control characters, no blank lines around it.
func tidy(typed string) (string, error) {
	typed = strings.TrimSpace(text.Clean(typed))
	if strings.TrimSpace(withoutMarks(typed)) == "" {
		return "", hint.Errorf("give the text to write", "the text is empty")
	}
	return typed, nil
}

// typedItem writes typed text as one list item, whatever it starts with.
func typedItem(bullet, typed string) string {
	if strings.HasPrefix(typed, "- ") || strings.HasPrefix(typed, "* ") {
		typed = strings.TrimSpace(typed[len("- "):])
	}
	if blockMark().MatchString(typed) {
		typed = `\` + typed
	}
	return toItem(bullet, typed)
}

// toItem puts body after bullet, and indents its other lines to match.
func toItem(bullet, body string) string {
	if strings.TrimRight(bullet, " \t") == bullet {
		bullet += " "
	}
	indent := strings.Map(func(r rune) rune {
		if r == '\t' {
			return r
		}
		return ' '
	}, bullet)
	lines := strings.Split(body, "\n")
	for i := 1; i < len(lines); i++ {
		if lines[i] != "" {
			lines[i] = indent + lines[i]
		}
	}
	return bullet + strings.Join(lines, "\n")
}

// fromItem undoes toItem.
func fromItem(item string) string {
	bullet := bulletOf(item)
	lines := strings.Split(item[len(bullet):], "\n")
	for i := 1; i < len(lines); i++ {
		if isFence(lines[i]) {
			break // an unindented code block, whose own indents must stay
		}
		cut, indent := 0, len(lines[i])-len(strings.TrimLeft(lines[i], " \t"))
		for cut < indent && columns(lines[i][:cut]) < columns(bullet) {
			cut++
		}
		lines[i] = lines[i][cut:]
	}
	return strings.Join(lines, "\n")
}

func isFence(line string) bool {
	return strings.HasPrefix(line, "```") || strings.HasPrefix(line, "~~~")
}

// columns is the width of ASCII text, with Markdown's tab stops.
func columns(s string) int {
	const tabStop = 4
	width := 0
	for _, c := range []byte(s) {
		if width++; c == '\t' {
			width += (tabStop - width%tabStop) % tabStop
		}
	}
	return width
}
