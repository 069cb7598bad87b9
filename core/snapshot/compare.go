package snapshot

import (
	"slices"
	"strings"
)

// Beyond is what s carries and other does not, pins and notes apart.
func (s Snapshot) Beyond(other Snapshot) []Item {
	quoted := map[int][]string{}
	for _, item := range other.Items {
		quoted[item.Line] = append(quoted[item.Line], item.Quotes...)
	}
	var items []Item
	for _, item := range s.Items {
		if item.Section == Pinned {
			continue
		}
		if item.Section != Conversation {
			isSame := func(kept Item) bool { return kept.Label == item.Label && kept.Line == item.Line }
			if !slices.ContainsFunc(other.Items, isSame) {
				items = append(items, item)
			}
			continue
		}
		item.Quotes = slices.DeleteFunc(slices.Clone(item.Quotes), func(q string) bool {
			return slices.Contains(quoted[item.Line], q)
		})
		item.Text = strings.Join(item.Quotes, gap)
		if item.Text != "" {
			items = append(items, item)
		}
	}
	return items
}
