package brief

import (
	"fmt"
	"slices"
	"strings"

	"holdfast/core/conversation/redact"
	"holdfast/core/lessons"
	"holdfast/core/text"
)

const (
	contentsHeading = "## Contents"
	redHeading      = "## 🔴 lessons, in full"
	missingFormat   = "No room for %s. Read them now: %s."
	// maxRanges is how many ranges name the 🔴 lessons that did not fit. With more lessons, a range covers several.
	maxRanges = 40
	// After maxMisses lessons did not fit, the parts count as full. This bounds the time for a very large file.
	maxMisses = 100
)

// A layout spreads the 🔴 lessons and the contents of a large file over the parts.
type layout struct {
	parts    []part
	numbered bool // Each lesson opens with its line number.
	given    []lessons.Range
	missing  []lessons.Range
	unlisted int // how many sections the contents had no room for
}

type part struct {
	room           text.Budget
	contents, reds []string
	last           lessons.Quote // whose heading and parents need no repeating
}

// placeReds lays out the 🔴 lessons. If they do not all fit, it first drops their line numbers. If that is not enough
// either, it keeps room to name the lines of those that are left out.
func (l oneFile) placeReds(count, size int) layout {
	reds := l.File.RedQuotes()
	try := func(numbered bool, notice string, allowedMisses int) layout {
		plan := layout{parts: make([]part, count), numbered: numbered}
		for i := range plan.parts {
			plan.parts[i].room = text.Budget(size) - text.Cost(l.header(i), "", contentsHeading, "", redHeading)
		}
		plan.parts[0].room -= text.Cost(notice, unlistedNotice(len(l.File.Sections)))
		for _, red := range reds {
			if len(plan.missing) <= allowedMisses && plan.place(red) {
				plan.given = append(append(plan.given, red.Range), red.Repeats...)
			} else {
				plan.missing = append(plan.missing, red.Range)
			}
		}
		return plan
	}
	for _, numbered := range []bool{true, false} {
		if plan := try(numbered, "", 0); len(plan.missing) == 0 {
			return plan
		}
	}
	widestRanges := strings.Repeat(fmt.Sprintf("L%[1]d-%[1]d, ", l.File.Lines), min(len(reds), maxRanges))
	return try(true, fmt.Sprintf(missingFormat, text.Count(len(reds), "🔴 lesson"), widestRanges), maxMisses)
}

// place puts a lesson in the first part that has room for it, or else splits it over several.
func (plan *layout) place(red lessons.Quote) bool {
	item := red.Item(plan.numbered)
	for i := range plan.parts {
		if plan.parts[i].add(red, item) {
			return true
		}
	}
	return plan.split(red, item)
}

func (p *part) add(red lessons.Quote, item string) bool {
	lines := append(red.Context(p.last), item)
	if !p.room.Take(lines...) {
		return false
	}
	p.reds = append(p.reds, lines...)
	p.last = red
	return true
}

// split spreads a lesson over the room that the parts have left. If that is too little, it changes nothing.
func (plan *layout) split(red lessons.Quote, item string) bool {
	const smallestChunk = 200
	continued := red
	continued.Text = "(continued)\n"
	opening := continued.Item(true)
	indent := strings.Repeat("  ", len(red.Parents)) + lessons.QuoteIndent
	parts := slices.Clone(plan.parts)
	for i := range parts {
		if parts[i].add(red, item) {
			plan.parts = parts
			return true
		}
		room := int(parts[i].room-text.Cost(red.Context(parts[i].last)...)) - 1
		if room < smallestChunk {
			continue
		}
		chunk := strings.TrimSuffix(text.Clip(item, room), text.Ellipsis)
		// Cutting at a line end keeps each command in one part.
		lineEnd := strings.LastIndexByte(chunk, '\n')
		if lineEnd > len(opening) && len(chunk)-lineEnd < 2*smallestChunk {
			chunk = chunk[:lineEnd]
		}
		parts[i].add(red, chunk)
		rest := strings.TrimPrefix(item[len(chunk):], "\n")
		item = opening + indent + strings.TrimPrefix(rest, indent)
	}
	return false
}

// addContents lists the sections in order, in the room that the 🔴 lessons left.
func (plan *layout) addContents(sections []lessons.Section) {
	for at := 0; len(sections) > 0; {
		// Generated files repeat one heading many times, which needs only one line.
		entry := sections[0]
		repeats := 1
		for repeats < len(sections) && sections[repeats].Title == entry.Title {
			entry.End = sections[repeats].End
			repeats++
		}
		line := entry.String() + "  " + redact.Excerpt(entry.Title, 120)
		if repeats > 1 {
			line += fmt.Sprintf(" (%d times)", repeats)
		}
		for !plan.parts[at].room.Take(line) {
			at++
			if at == len(plan.parts) {
				plan.unlisted = len(sections)
				return
			}
		}
		plan.parts[at].contents = append(plan.parts[at].contents, line)
		sections = sections[repeats:]
	}
}

func (plan *layout) render(index int, header string) string {
	lines := []string{header}
	if index == 0 && len(plan.missing) > 0 {
		lines = append(lines, missingNotice(plan.missing))
	}
	if index == 0 && plan.unlisted > 0 {
		lines = append(lines, unlistedNotice(plan.unlisted))
	}
	part := plan.parts[index]
	if len(part.contents) > 0 {
		lines = slices.Concat(lines, []string{"", contentsHeading}, part.contents)
	}
	if len(part.reds) > 0 {
		lines = slices.Concat(lines, []string{"", redHeading}, part.reds)
	}
	return strings.Join(lines, "\n")
}

func unlistedNotice(sections int) string {
	return fmt.Sprintf("No room to list %s: search the file for your subject.", text.Count(sections, "section"))
}

func missingNotice(missing []lessons.Range) string {
	var joined []lessons.Range
	for _, r := range missing {
		last := len(joined) - 1
		if last >= 0 && r.Start <= joined[last].End+2 {
			joined[last].End = r.End
		} else {
			joined = append(joined, r)
		}
	}
	var ranges []string
	for group := range slices.Chunk(joined, (len(joined)+maxRanges-1)/maxRanges) {
		ranges = append(ranges, lessons.Range{Start: group[0].Start, End: group[len(group)-1].End}.String())
	}
	return fmt.Sprintf(missingFormat, text.Count(len(missing), "🔴 lesson"), strings.Join(ranges, ", "))
}
