package brief

import (
	"fmt"
	"slices"
	"strings"

	"holdfast/core/lessons"
	"holdfast/core/text"
)

const (
	contentsHeading = "## Contents"
	redHeading      = "## 🔴 lessons, in full"
	// After maxMisses lessons did not fit, the parts count as full. This bounds the time for a very large file.
	maxMisses = 100
)

// A layout spreads the chapters over the parts.
type layout struct {
	chapters []*placedChapter
	room     []text.Budget // by part
	numbered bool          // each lesson opens with its line number
	given    Given
	missed   int // how many 🔴 lessons found no room
}

type placedChapter struct {
	chapter
	blocks   []block // by part
	isWhole  bool
	missing  []red
	unlisted int // how many sections or files the contents had no room for
}

// A block is what one part holds of one chapter.
type block struct {
	opening        string // "" until the part has paid for it
	contents, reds []string
	last           lessons.Quote // whose heading and parents need no repeating
}

// placeReds lays out the small files and the 🔴 lessons. While they do not all fit, it gives up one small file after
// the other, and then the line numbers. If that is not enough, it keeps room to name the lessons that are left out.
func (l Lessons) placeReds(count, size int) *layout {
	chapters := l.chapters()
	for wholeUpTo := len(chapters); wholeUpTo >= 0; wholeUpTo-- {
		if wholeUpTo > 0 && !chapters[wholeUpTo-1].isSmall() {
			continue
		}
		if plan := newLayout(chapters, count, size, wholeUpTo); plan.fill(true, 0) {
			return plan
		}
	}
	if plan := newLayout(chapters, count, size, 0); plan.fill(false, 0) {
		return plan
	}
	plan := newLayout(chapters, count, size, 0)
	plan.fill(true, maxMisses)
	return plan
}

// newLayout plans to give the small files before the chapter wholeUpTo whole.
func newLayout(chapters []chapter, count, size, wholeUpTo int) *layout {
	plan := &layout{given: Given{}}
	for part := range count {
		plan.room = append(plan.room, text.Budget(size)-text.Cost(title(part)))
	}
	for i, c := range chapters {
		placed := &placedChapter{chapter: c, blocks: make([]block, count), isWhole: i < wholeUpTo && c.isSmall()}
		plan.chapters = append(plan.chapters, placed)
	}
	return plan
}

// fill reports whether all that must be given in full has found room.
func (plan *layout) fill(numbered bool, allowedMisses int) bool {
	plan.numbered = numbered
	// The first part says of every chapter how to read it, and what was left out.
	for _, c := range plan.chapters {
		if !c.isWhole {
			plan.room[0] -= c.costToOpen(0) + text.Cost(c.longestNotices(allowedMisses > 0)...)
			c.blocks[0].opening = c.opening(0)
		}
	}
	for _, c := range plan.chapters {
		if c.isWhole && !plan.placeWhole(c) {
			return false
		}
	}
	for _, c := range plan.chapters {
		if c.isWhole {
			continue
		}
		for _, red := range c.reds {
			if len(c.missing) <= allowedMisses && plan.place(c, red.Quote) {
				plan.given[red.path] = append(append(plan.given[red.path], red.Range), red.Repeats...)
			} else {
				c.missing = append(c.missing, red)
			}
		}
		plan.missed += len(c.missing)
	}
	return plan.missed == 0
}

func (plan *layout) placeWhole(c *placedChapter) bool {
	whole := c.whole()
	for part := range plan.room {
		if plan.room[part].Take("", whole) {
			c.blocks[part].opening = whole
			plan.given[c.Path] = []lessons.Range{{Start: 1, End: c.File.Lines}}
			return true
		}
	}
	return false
}

func (c *placedChapter) costToOpen(part int) text.Budget {
	if c.blocks[part].opening != "" {
		return 0
	}
	return text.Cost("", c.opening(part), "", contentsHeading, "", redHeading)
}

// take pays for lines of a chapter in a part, if that has room for them.
func (plan *layout) take(c *placedChapter, part int, lines ...string) bool {
	left := plan.room[part] - c.costToOpen(part)
	if !left.Take(lines...) {
		return false
	}
	plan.room[part] = left
	if c.blocks[part].opening == "" {
		c.blocks[part].opening = c.opening(part)
	}
	return true
}

// place puts a lesson in the first part that has room for it, or else splits it over several.
func (plan *layout) place(c *placedChapter, red lessons.Quote) bool {
	item := red.Item(plan.numbered)
	for part := range plan.room {
		if plan.add(c, part, red, item) {
			return true
		}
	}
	room, blocks := slices.Clone(plan.room), slices.Clone(c.blocks)
	if plan.split(c, red, item) {
		return true
	}
	plan.room, c.blocks = room, blocks
	return false
}

func (plan *layout) add(c *placedChapter, part int, red lessons.Quote, item string) bool {
	b := &c.blocks[part]
	lines := append(red.Context(b.last), item)
	if !plan.take(c, part, lines...) {
		return false
	}
	b.reds = append(b.reds, lines...)
	b.last = red
	return true
}

// split spreads a lesson over the room that the parts have left, and reports whether that was enough.
func (plan *layout) split(c *placedChapter, red lessons.Quote, item string) bool {
	const smallestChunk = 200
	continued := red
	continued.Text = "(continued)\n"
	opening := continued.Item(true)
	indent := strings.Repeat("  ", len(red.Parents)) + lessons.QuoteIndent
	for part := range plan.room {
		if plan.add(c, part, red, item) {
			return true
		}
		room := int(plan.room[part]-c.costToOpen(part)-text.Cost(red.Context(c.blocks[part].last)...)) - 1
		if room < smallestChunk {
			continue
		}
		chunk := strings.TrimSuffix(text.Clip(item, room), text.Ellipsis)
		// Cutting at a line end keeps each command in one part.
		lineEnd := strings.LastIndexByte(chunk, '\n')
		if lineEnd > len(opening) && len(chunk)-lineEnd < 2*smallestChunk {
			chunk = chunk[:lineEnd]
		}
		plan.add(c, part, red, chunk)
		rest := strings.TrimPrefix(item[len(chunk):], "\n")
		item = opening + indent + strings.TrimPrefix(rest, indent)
	}
	return false
}

// addContents lists the sections and files in order, in the room that the 🔴 lessons left.
func (plan *layout) addContents() {
	for _, c := range plan.chapters {
		if c.isWhole {
			continue
		}
		part, end := 0, len(plan.room)
		if c.isFolder() {
			end = max(1, end-1) // A list of files is not worth the last part, which a long snapshot needs.
		}
		for _, entry := range c.contents(plan.given) {
			for part < end && !plan.take(c, part, entry.line) {
				part++
			}
			if part == end {
				c.unlisted += entry.count
			} else {
				c.blocks[part].contents = append(c.blocks[part].contents, entry.line)
			}
		}
	}
}

func (plan *layout) render(part int) string {
	var blocks []string
	for _, c := range plan.chapters {
		b := c.blocks[part]
		lines := []string{b.opening}
		if part == 0 && len(c.missing) > 0 {
			lines = append(lines, c.missingNotice(c.missing))
		}
		if part == 0 && c.unlisted > 0 {
			lines = append(lines, c.unlistedNotice(c.unlisted))
		}
		if len(b.contents) > 0 {
			lines = slices.Concat(lines, []string{"", contentsHeading}, b.contents)
		}
		if len(b.reds) > 0 {
			lines = slices.Concat(lines, []string{"", redHeading}, b.reds)
		}
		blocks = append(blocks, strings.Join(lines, "\n"))
	}
	if body := paragraphs(blocks...); body != "" {
		return title(part) + body
	}
	return ""
}

func title(part int) string {
	return fmt.Sprintf("# Lessons, part %d (holdfast; replaces any earlier copy)\n", part+1)
}
