package brief

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"al.essio.dev/pkg/shellescape"

	"holdfast/core/conversation/redact"
	"holdfast/core/lessons"
	"holdfast/core/text"
)

// maxRanges is how many ranges name the 🔴 lessons that did not fit. With more lessons, a range covers several.
const maxRanges = 40

// A chapter is what the brief has to say of one lessons file, or of one folder.
type chapter struct {
	lessons.Source                 // the first, for a folder
	topics         lessons.Sources // nil unless it is a folder
	reds           []red
}

// A red is a 🔴 lesson and the path of its file.
type red struct {
	lessons.Quote
	path string
}

// chapters leaves out the files in which nothing is written. Folders come last, because their lists can be long.
func (l Lessons) chapters() []chapter {
	var files, folders []chapter
	for _, source := range l.Sources {
		file := source.File
		isEmpty := file != nil && (len(file.Lessons) == 0 && file.Unclosed == 0 || file.IsTemplate())
		switch {
		case isEmpty || source.Origin == lessons.Memory:
		case source.Dir == "":
			files = append(files, chapter{Source: source, reds: redsOf(source)})
		default:
			if len(folders) == 0 || folders[len(folders)-1].Dir != source.Dir {
				folders = append(folders, chapter{Source: source})
			}
			last := &folders[len(folders)-1]
			last.topics = append(last.topics, source)
			last.reds = append(last.reds, redsOf(source)...)
		}
	}
	return append(files, folders...)
}

func redsOf(source lessons.Source) (reds []red) {
	if source.File == nil || len(source.File.Reds()) == 0 {
		return nil
	}
	for _, quote := range source.File.RedQuotes() {
		if source.Dir != "" {
			quote.Heading = strings.TrimSuffix(topicName(source)+" > "+quote.Heading, " > ")
		}
		reds = append(reds, red{quote, source.Path})
	}
	return reds
}

func topicName(topic lessons.Source) string {
	return shownName(filepath.ToSlash(strings.TrimPrefix(topic.Path, topic.Dir))[1:], 300)
}

func (c chapter) isFolder() bool { return c.topics != nil }

func (c chapter) isSmall() bool {
	return !c.isFolder() && c.File != nil && c.File.FitsIn(WholeFileLimit)
}

// whose comes before whatever first names the file.
func (c chapter) whose() string {
	if c.Origin == lessons.UserFile {
		return "The user keeps lessons of their own, which hold in all their projects. "
	}
	return ""
}

func (c chapter) whole() string {
	return c.whose() + "These are all the lessons in " + ShownPath(c.Path) + ", so you need not read that file.\n\n" +
		c.File.QuoteWhole()
}

// opening says how to read the chapter's files. Parts arrive in any order, so a later part names them again.
func (c chapter) opening(part int) string {
	const readWhole = "Read %s whole. It could not be indexed: %s."
	path := ShownPath(c.Path)
	switch {
	case c.isFolder() && part > 0:
		return "More of the folder " + ShownPath(c.Dir) + "."
	case c.isFolder():
		return fmt.Sprintf("The folder %s has a file for each lesson (%s). Do not read them all. "+
			"Before you work on a subject, read its file.", ShownPath(c.Dir), text.Count(len(c.topics), "file"))
	case part > 0:
		return c.whose() + "More of " + path + "."
	case c.Err != nil:
		return c.whose() + fmt.Sprintf(readWhole, path, redact.Excerpt(c.Err.Error(), 700))
	case len(c.File.Sections) == 0:
		return c.whose() + fmt.Sprintf(readWhole, path, "it has no section headings")
	}
	sections := c.File.Sections
	return c.whose() + fmt.Sprintf("Do not read %s whole (%s, about %s tokens). "+
		"Before you work on a subject, read its section: `sed -n '%d,%dp' %s`, or Read with offset and limit.",
		shownName(filepath.Base(c.Path), 100), text.Count(len(sections), "section"), text.Round(c.File.Tokens),
		sections[0].Start, sections[0].End, shellescape.Quote(filepath.ToSlash(path)))
}

// An entry is a line of the contents, which stands for count sections or files.
type entry struct {
	line  string
	count int
}

const maxTitle = 120

func (c chapter) contents(given Given) (entries []entry) {
	if c.isFolder() {
		return c.listTopics(given)
	}
	if c.File == nil {
		return nil
	}
	for sections := c.File.Masked().Sections; len(sections) > 0; {
		// Generated files repeat one heading many times, which needs only one line.
		section := sections[0]
		repeats := 1
		for repeats < len(sections) && sections[repeats].Title == section.Title {
			section.End = sections[repeats].End
			repeats++
		}
		line := section.String() + "  " + redact.Excerpt(section.Title, maxTitle)
		if repeats > 1 {
			line += fmt.Sprintf(" (%d times)", repeats)
		}
		entries = append(entries, entry{line, repeats})
		sections = sections[repeats:]
	}
	return entries
}

// listTopics names each file that is not given in full, with its title.
func (c chapter) listTopics(given Given) (entries []entry) {
	for _, topic := range c.topics {
		title := "(could not be read)"
		if file := topic.File; file != nil {
			lines := given[topic.Path]
			if len(lines) > 0 && file.IsWhole(lessons.Lesson{Range: lines[0]}) {
				continue
			}
			title = redact.Excerpt(file.Masked().Title, maxTitle)
		}
		entries = append(entries, entry{strings.TrimSpace("- " + topicName(topic) + "  " + title), 1})
	}
	// Names that open with a date or a number go from new to old, so that a list that is cut lacks the oldest.
	if unicode.IsDigit(rune(topicName(c.topics[len(c.topics)/2])[0])) {
		slices.Reverse(entries)
	}
	return entries
}

func (c chapter) unlistedNotice(count int) string {
	if c.isFolder() {
		return fmt.Sprintf("No room to list %s: search the folder for your subject.", text.Count(count, "file"))
	}
	return fmt.Sprintf("No room to list %s: search the file for your subject.", text.Count(count, "section"))
}

// longestNotices is no shorter than any unlistedNotice of the chapter, and than any missingNotice if that is asked for.
func (c chapter) longestNotices(withMissing bool) []string {
	notices := []string{c.unlistedNotice(lessons.MaxLines)}
	if withMissing && len(c.reds) > 0 {
		last := c.reds[len(c.reds)-1].End
		widest := fmt.Sprintf("L%[1]d-%[1]d, ", last)
		notices = append(notices, c.missingNotice(c.reds), strings.Repeat(widest, min(len(c.reds), maxRanges)))
	}
	return notices
}

func (c chapter) missingNotice(missing []red) string {
	notice := "No room for " + text.Count(len(missing), "🔴 lesson") + ". Read them now: "
	if c.isFolder() {
		return notice + "search the folder, but not its archive, for 🔴."
	}
	var joined []lessons.Range
	for _, r := range missing {
		last := len(joined) - 1
		if last >= 0 && r.Start <= joined[last].End+2 {
			joined[last].End = r.End
		} else {
			joined = append(joined, r.Range)
		}
	}
	var ranges []string
	for group := range slices.Chunk(joined, (len(joined)+maxRanges-1)/maxRanges) {
		ranges = append(ranges, lessons.Range{Start: group[0].Start, End: group[len(group)-1].End}.String())
	}
	return notice + strings.Join(ranges, ", ") + "."
}
