package lessons

import (
	"fmt"
	"strings"

	"holdfast/core/sys/hint"
	"holdfast/core/text"
)

var (
	bulletMark = text.Pattern(`^[ \t]*(?:[-*+]|\d{1,9}[.)])(?:[ \t]{1,4}|\n|$)`)
	// blockMark matches the start of a heading or a separator.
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

// cleanTyped prepares typed text for the file. It removes control characters and the space around the text.
func cleanTyped(typed string) (string, error) {
	if err := text.CheckUTF8([]byte(typed)); err != nil {
		return "", fmt.Errorf("the text is %w", err)
	}
	typed = strings.TrimSpace(text.Clean(typed))
	if strings.TrimSpace(withoutMarks(typed)) == "" {
		return "", hint.Errorf("give the text to write", "the text is empty")
	}
	return typed, nil
}

// format writes typed text in the same form as this lesson.
func (l Lesson) format(typed string) string {
	switch l.Kind {
	case Item:
		return keepIndents(l.Own, typedItem(bulletOf(l.Own), typed))
	case Heading:
		title := text.OneLine(typed[len(headingMark().FindString(typed)):])
		if _, underline, ok := strings.Cut(l.Own, "\n"); ok {
			return title + "\n" + underline
		}
		return strings.Fields(l.Own)[0] + " " + title
	case Row:
		typed = strings.ReplaceAll(typed, "\n", " ")
		if !strings.Contains(typed, "|") {
			return "| " + typed + " |"
		}
	case Paragraph:
		return escapeBlockMark(typed)
	}
	return typed
}

// keepIndents gives each line of an edited item the indent that it had in the old item, so that tabs stay tabs.
// A new line is indented like the line above it.
func keepIndents(old, edited string) string {
	oldLines := strings.Split(old, "\n")[1:]
	if len(oldLines) == 0 {
		return edited
	}
	indents := map[string][]string{}
	for n, content := range strings.Split(fromItem(old), "\n")[1:] {
		indents[content] = append(indents[content], strings.TrimSuffix(oldLines[n], content))
	}
	lines := strings.Split(edited, "\n")
	contents := strings.Split(fromItem(edited), "\n")
	indent := strings.TrimSuffix(oldLines[0], strings.Split(fromItem(old), "\n")[1])
	for n := 1; n < len(lines); n++ {
		content := contents[n]
		if content == "" {
			continue
		}
		if known := indents[content]; len(known) > 0 {
			indent = known[0]
			indents[content] = known[1:]
		}
		lines[n] = indent + content
	}
	return strings.Join(lines, "\n")
}

// escapeBlockMark keeps text from being read as a heading or a separator.
func escapeBlockMark(typed string) string {
	if blockMark().MatchString(typed) {
		return `\` + typed
	}
	return typed
}

// typedItem writes typed text as one list item, whatever it starts with.
func typedItem(bullet, typed string) string {
	if strings.HasPrefix(typed, "- ") || strings.HasPrefix(typed, "* ") {
		typed = strings.TrimSpace(typed[len("- "):])
	}
	return toItem(bullet, escapeBlockMark(typed))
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
	return bullet + indentRest(body, indent)
}

// fromItem undoes toItem.
func fromItem(item string) string {
	bullet := bulletOf(item)
	lines := strings.Split(item[len(bullet):], "\n")
	for i := 1; i < len(lines); i++ {
		indent := len(lines[i]) - len(strings.TrimLeft(lines[i], " \t"))
		// In a code block that is not indented, the indents are part of the code.
		if _, opens := text.OpeningFence(lines[i]); opens && indent == 0 {
			break
		}
		cut := 0
		for cut < indent && columns(lines[i][:cut]) < columns(bullet) {
			cut++
		}
		lines[i] = lines[i][cut:]
	}
	return strings.Join(lines, "\n")
}

// columns is the width of ASCII text, with Markdown's tab stops.
func columns(s string) int {
	const tabStop = 4
	width := 0
	for _, c := range []byte(s) {
		width++
		if c == '\t' {
			width += (tabStop - width%tabStop) % tabStop
		}
	}
	return width
}
