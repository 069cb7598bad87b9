package snapshot

import (
	"slices"
	"strings"
)

// Beyond is what s quotes of the conversation and other does not.
func (s Snapshot) Beyond(other Snapshot) (items []Item) {
	has := map[int][]string{}
	for _, item := range other.Items {
		has[item.Line] = append(has[item.Line], item.Pieces...)
	}
	for _, item := range s.Items {
		item.Pieces = slices.DeleteFunc(slices.Clone(item.Pieces), func(piece string) bool { return slices.Contains(has[item.Line], piece) })
		if item.Text = strings.Join(item.Pieces, gap); item.Section == Conversation && item.Text != "" {
			items = append(items, item)
		}
	}
	return items
}
