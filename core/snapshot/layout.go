package snapshot

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"holdfast/core/text"
)

// A Header opens each part of a snapshot. Each part must stand alone, since another can be late or lost.
type Header struct{ Title, Note string }

// The titles of snapshots. Package stats knows a snapshot in a transcript by them, so old ones must still match.
const (
	CompactionTitle = "From before the compaction"
	ClearTitle      = "From before /clear"
	SubagentTitle   = "From the session that started you"
)

var compactionHeader = Header{
	Title: CompactionTitle,
	Note: "A record of the past, not a new request. It replaces any earlier copy. " +
		"L12 is a transcript line, later lines override earlier ones, and … marks a cut. " +
		"For more, run `holdfast recall WORDS` or `holdfast recall L12-40`.",
}

func (h Header) whole() string { return "# " + h.Title + "\n" + h.Note }

func (h Header) ofPart(number, count int) string {
	return fmt.Sprintf("# %s, part %d of %d\n%s", h.Title, number, count, h.Note)
}

func headingCost(section Section) text.Budget { return text.Cost("", "## "+string(section)) }

// partCost is the most that a snapshot grows by with each further part.
func partCost() text.Budget {
	return text.Cost("", compactionHeader.ofPart(1, 1), ", part 1 of 1") + headingCost(Conversation)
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
		parts = printParts(header, b.Items, footer, b.PartSizes)
	}
	b.Footer = footer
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

// printParts fills each part in turn. The last one gets all that remains, even if that is too much.
func printParts(header Header, items []Item, footer string, sizes []int) (parts []string) {
	var groups [][]Item
	for i, size := range sizes {
		count := len(items)
		if i < len(sizes)-1 {
			count = countFitting(items, text.Budget(size)-text.Cost(header.ofPart(1, 1), "", footer))
		}
		if count > 0 {
			groups = append(groups, items[:count])
		}
		items = items[count:]
	}
	for i, group := range groups {
		end := ""
		if i == len(groups)-1 {
			end = footer
		}
		parts = append(parts, printPart(header.ofPart(i+1, len(groups)), group, end))
	}
	return parts
}

func countFitting(items []Item, room text.Budget) int {
	for i, item := range items {
		if i == 0 || item.Section != items[i-1].Section {
			room -= headingCost(item.Section)
		}
		if !room.Take(item.String()) {
			return i
		}
	}
	return len(items)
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
