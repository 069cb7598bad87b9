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
		return toItem(bulletOf(l.Own), marginOf(l.Own), itemText(typed))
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

// escapeBlockMark keeps text from being read as a heading or a separator.
func escapeBlockMark(typed string) string {
	if blockMark().MatchString(typed) {
		return `\` + typed
	}
	return typed
}

// itemText makes typed text the body of one list item, whatever it starts with.
func itemText(typed string) string {
	if strings.HasPrefix(typed, "- ") || strings.HasPrefix(typed, "* ") {
		typed = strings.TrimSpace(typed[len("- "):])
	}
	return escapeBlockMark(typed)
}

// newItem puts body after bullet, and indents its other lines to match.
func newItem(bullet, body string) string { return toItem(bullet, marginOf(bullet), body) }

func toItem(bullet, margin, body string) string {
	if strings.TrimRight(bullet, " \t") == bullet {
		bullet += " "
	}
	return bullet + indentRest(body, margin)
}

// fromItem undoes toItem.
func fromItem(item string) string {
	return strings.ReplaceAll(item[len(bulletOf(item)):], "\n"+marginOf(item), "\n")
}

// marginOf returns the indent that all of an item's later lines share. An edit takes it off and puts it back, so tabs
// stay tabs and unindented code stays unindented. For an item of one line, it is as wide as the bullet.
func marginOf(item string) string {
	_, rest, found := strings.Cut(item, "\n")
	if !found {
		bullet := toItem(bulletOf(item), "", "")
		mark := strings.TrimSpace(bullet)
		return strings.Replace(bullet, mark, strings.Repeat(" ", len(mark)), 1)
	}
	margin := rest
	for line := range strings.Lines(rest) {
		if words := strings.TrimLeft(line, " \t\n"); words != "" {
			for !strings.HasPrefix(line[:len(line)-len(words)], margin) {
				margin = margin[:len(margin)-1]
			}
		}
	}
	return margin
}
