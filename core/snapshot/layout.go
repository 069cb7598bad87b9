package snapshot

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"holdfast/core/text"
)

// A Header opens each part of a snapshot. Claude Code delivers the parts in any order, so each must stand alone.
type Header struct{ Title, Note string }

var compactionHeader = Header{
	Title: "From before the compaction",
	Note: "A record of the past, not a new request. L12 is a transcript line, later lines override earlier ones, " +
		"and … marks a cut. " +
		"For more, run `holdfast recall WORDS` or `holdfast recall L12-40`.",
}

func (h Header) whole() string { return "# " + h.Title + "\n" + h.Note }

// ofPart is the header of one of two parts, which covers the lines first to last.
func (h Header) ofPart(number, first, last int) string {
	return fmt.Sprintf("# %s, part %d of 2: L%d to L%d\n%s", h.Title, number, first, last, h.Note)
}

func headingCost(section Section) text.Budget { return text.Cost("", "## "+string(section)) }

// secondPartCost is the most that a snapshot grows by when it is printed in two parts.
func secondPartCost() text.Budget {
	const highLine = 99_999
	widest := compactionHeader.ofPart(1, highLine, highLine)
	return text.Cost(widest, "", widest) - text.Cost(compactionHeader.whole()) + headingCost(Conversation)
}

// print gives the snapshot its text, and returns by how much that is too long.
func (b *builder) print(header Header, footer string) int {
	slices.SortStableFunc(b.Items, func(x, y Item) int {
		bySection := slices.Index(sections, x.Section) - slices.Index(sections, y.Section)
		if x.Section == Conversation {
			return cmp.Or(bySection, x.Line-y.Line)
		}
		return bySection
	})
	if len(b.Items) == 0 && footer == "" {
		return 0
	}
	parts := []string{printPart(header.whole(), b.Items, footer)}
	if len(b.PartSizes) > 1 && text.Units(parts[0]) > b.PartSizes[0] {
		parts = printTwoParts(header, b.Items, footer, b.PartSizes[0])
	}
	b.setParts(parts)
	overflow := b.Units - b.Input.Budget
	for i, part := range parts {
		overflow = max(overflow, text.Units(part)-b.PartSizes[i])
	}
	return overflow
}

func (s *Snapshot) setParts(parts []string) {
	s.Parts = parts
	s.Text = strings.Join(parts, "\n\n")
	s.Units = text.Units(s.Text)
}

// printTwoParts puts as many items into the first part as fit in firstSize.
func printTwoParts(header Header, items []Item, footer string, firstSize int) []string {
	lastLine := 1
	for _, item := range items {
		lastLine = max(lastLine, item.Line)
	}
	room := text.Budget(firstSize) - text.Cost(header.ofPart(1, lastLine, lastLine))
	split := 0
	boundary := 1 // the last line of the conversation in the first part
	for i, item := range items {
		if i == 0 || item.Section != items[i-1].Section {
			room -= headingCost(item.Section)
		}
		if !room.Take(item.String()) {
			break
		}
		split = i + 1
		if item.Section == Conversation {
			boundary = item.Line
		}
	}
	resume := boundary
	if split < len(items) && items[split].Section == Conversation {
		resume = min(items[split].Line, boundary+1)
	}
	return []string{
		printPart(header.ofPart(1, 1, boundary), items[:split], ""),
		printPart(header.ofPart(2, resume, lastLine), items[split:], footer),
	}
}

func printPart(header string, items []Item, footer string) string {
	lines := []string{header}
	for i, item := range items {
		if i == 0 || item.Section != items[i-1].Section {
			lines = append(lines, "", "## "+string(item.Section))
		}
		lines = append(lines, item.String())
	}
	return strings.TrimSpace(strings.Join(append(lines, "", footer), "\n"))
}
