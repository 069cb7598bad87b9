package snapshot

import (
	"slices"
	"strings"
)

// Beyond is what s quotes of the conversation and other does not.
func (s Snapshot) Beyond(other Snapshot) []Item {
	quoted := map[int][]string{}
	for _, item := range other.Items {
		quoted[item.Line] = append(quoted[item.Line], item.Quotes...)
	}
	var items []Item
	for _, item := range s.Items {
		if item.Section != Conversation {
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
