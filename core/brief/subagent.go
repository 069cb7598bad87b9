package brief

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"holdfast/core/lessons"
	"holdfast/core/text"
)

// ForSubagent is what a subagent starts with, in at most size UTF-16 code units: the user's pins and notes, which
// marks prints in the room that it is given, and the 🔴 lessons. Each gets half, and whatever the other leaves.
func ForSubagent(l Lessons, marks func(size int) string, size int) string {
	const paragraphBreak = 2
	size -= paragraphBreak
	marked := marks(size - text.Units(l.onlyReds(size/2)))
	return paragraphs(marked, l.onlyReds(size-text.Units(marked)))
}

// onlyReds prints the 🔴 lessons that fit, and counts the others. It returns "" if there are none.
func (l Lessons) onlyReds(size int) string {
	const (
		heading = "# 🔴 lessons (holdfast)\nThey hold for your task too."
		notice  = "No room for %s. Read the lines marked 🔴 in %s now."
	)
	sources := slices.DeleteFunc(l.Sources.ForBrief(), func(s lessons.Source) bool { return len(s.File.Reds()) == 0 })
	if len(sources) == 0 {
		return ""
	}
	var places []string
	for _, source := range sources {
		if place := ShownPath(cmp.Or(source.Dir, source.Path)); !slices.Contains(places, place) {
			places = append(places, place)
		}
	}
	where := strings.Join(places, " and ")
	room := text.Budget(size) - text.Cost(heading, notice, where, "1,000,000 🔴 lessons")
	lines, missing := []string{heading}, 0
	for _, source := range sources {
		opening := []string{"", "From " + ShownPath(source.Path) + ":"}
		var last lessons.Quote
		for _, red := range source.File.RedQuotes() {
			added := slices.Concat(opening, red.Context(last), []string{red.Item(true)})
			if !room.Take(added...) {
				missing++
				continue
			}
			lines = append(lines, added...)
			opening, last = nil, red
		}
	}
	if missing > 0 {
		lines = append(lines, "", fmt.Sprintf(notice, text.Count(missing, "🔴 lesson"), where))
	}
	return strings.Join(lines, "\n")
}
