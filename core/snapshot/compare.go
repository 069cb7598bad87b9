package snapshot

import (
	"slices"
	"strings"

	"holdfast/core/config"
	"holdfast/core/text"
	"holdfast/core/transcript"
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

// KeywordHits counts the messages that hold each keyword.
func KeywordHits(t *transcript.Transcript, keywords []config.Keyword) map[string]int {
	hits := map[string]int{}
	for _, k := range keywords {
		finder := text.NewFinder(k.Word)
		for i := range t.Events {
			if e := &t.Events[i]; e.Speech() && finder.In(e.Text) {
				hits[k.Word]++
			}
		}
	}
	return hits
}
