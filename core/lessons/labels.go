package lessons

import (
	"strings"

	"holdfast/core/text"
)

var (
	// boldLabel matches a short bold line that is no sentence, such as **On Windows**.
	boldLabel = text.Pattern(`^(?:\*\*|__)([^*_\n]{0,59}[^*_\n.!。！])(?:\*\*|__)[:：]?$`)
	// foldedLabel matches the title of a <details> element.
	foldedLabel = text.Pattern(`<summary>(?:<\w+>)*([^<\n]+)`)
)

// A label is a line that its author uses as a subheading, although Markdown does not read it as one.
type label struct {
	line     int
	title    string
	hasColon bool
}

// labels returns the label that each lesson stands under. A label holds until a heading, a separator, a paragraph that
// starts in bold, or the end of its <details>.
func (f *File) labels() []label {
	labels := make([]label, len(f.Lessons))
	var current label
	next := 0
	for i, b := range f.blocks {
		lines := f.slice(b.Range)
		startsBold := b.kind == proseBlock && strings.HasPrefix(strings.TrimSpace(withoutMarks(lines)), "**")
		// "**On staging:**" and a later "On Windows:" are two cases, and neither is inside the other.
		isNextCase := current.hasColon && b.kind == proseBlock && isLabel(lines)
		if b.depth == 0 && (b.kind == headingBlock || b.kind == ruleBlock || startsBold || isNextCase) {
			current = label{}
		}
		if next < len(labels) && f.shapes[next].block == i {
			labels[next] = current
			next++
		}
		if b.kind != proseBlock {
			continue
		}
		if strings.Contains(lines, "</details>") {
			current = label{}
		}
		if title := labelTitle(lines); title != "" && b.depth == 0 && !f.Lessons[next-1].Retired {
			current = label{b.Start, title, strings.ContainsAny(lines, ":：")}
		}
	}
	return labels
}

func labelTitle(paragraph string) string {
	var match []string
	if strings.Contains(paragraph, "<summary>") {
		match = foldedLabel().FindStringSubmatch(paragraph)
	} else if strings.HasPrefix(paragraph, "**") || strings.HasPrefix(paragraph, "__") {
		match = boldLabel().FindStringSubmatch(strings.TrimSpace(paragraph))
	}
	if match == nil || strings.Contains(match[1], RedMark) {
		return ""
	}
	return strings.TrimRight(match[1], ":： ")
}
