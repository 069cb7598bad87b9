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

// endsLabel reports whether a label stops holding at block i. A label is a line that its author uses as a subheading,
// although Markdown does not read it as one. It holds until a heading, a separator, a paragraph that starts in bold,
// or the end of its <details>.
func (f *File) endsLabel(i, label int) bool {
	b := f.blocks[i]
	if label == none || strings.Contains(f.slice(f.blocks[i-1].Range), "</details>") {
		return true
	}
	if b.kind != proseBlock {
		return b.depth == 0 && (b.kind == headingBlock || b.kind == ruleBlock)
	}
	lines := f.slice(b.Range)
	// "**On staging:**" and a later "On Windows:" are two cases, and neither is inside the other.
	isNextCase := isLabel(lines) && strings.ContainsAny(f.line(f.blocks[label].Start), ":：")
	return b.depth == 0 && (startsBold(lines) || isNextCase)
}

func startsBold(lines string) bool {
	return strings.HasPrefix(strings.TrimSpace(withoutMarks(lines)), "**")
}

func labelTitle(paragraph string) string {
	var match []string
	if strings.Contains(paragraph, "<summary>") {
		match = foldedLabel().FindStringSubmatch(paragraph)
	} else if strings.HasPrefix(paragraph, "**") || strings.HasPrefix(paragraph, "__") {
		match = boldLabel().FindStringSubmatch(strings.TrimSpace(paragraph))
	}
	if match == nil || strings.Contains(match[1], RedMark) || strings.Contains(match[1], "~~") {
		return ""
	}
	return strings.TrimRight(match[1], ":： ")
}

// isLabel reports whether prose only announces what follows: it ends in a colon, or is all bold.
func isLabel(prose string) bool {
	prose = strings.TrimSpace(withoutMarks(prose))
	bare := strings.TrimRight(prose, "*_ ")
	return strings.HasSuffix(bare, ":") || strings.HasSuffix(bare, "：") ||
		strings.HasPrefix(prose, "**") && strings.HasSuffix(prose, "**") && strings.Count(prose, "**") == 2
}
