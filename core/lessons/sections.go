package lessons

import (
	"slices"
	"strings"
)

func (f *File) title(i int) string {
	_, title := f.prose(f.firstBlock(i))
	title = strings.TrimSpace(title)
	if open := strings.TrimRight(title, "#"); strings.HasSuffix(open, " ") {
		return strings.TrimSpace(open)
	}
	return title
}

// isFileTitle reports whether lesson i is the file's only top-level heading, and comes before every other heading.
func (f *File) isFileTitle(i int) bool {
	return f.level(i) == 1 && f.headingCount[1] == 1 && i == f.firstHeading
}

// sectionLevel returns the level of the headings to index, or 0 if the file has at most a title.
func (f *File) sectionLevel() int {
	count := f.headingCount
	count[1]-- // One top-level heading is the file's title.
	for _, level := range []int{2, 3, 1, 4, 5, 6} {
		if count[level] > 0 {
			return level
		}
	}
	return 0
}

// index cuts the file at each heading of the section level or above, so no lesson is left outside.
func (f *File) index() {
	level := f.sectionLevel()
	end, lastLine := len(f.Lessons), f.Lines
	for first := end - 1; first >= 0 && level > 0; first-- {
		isHeading := f.level(first) > 0
		if first > 0 && (!isHeading || f.level(first) > level) {
			continue
		}
		section := Section{f.trim(Range{f.Lessons[first].Start, lastLine}), Preamble}
		if isHeading {
			section.Title = f.title(first)
		}
		if isBareTitle := isHeading && f.level(first) < level && end == first+1; !isBareTitle {
			f.Sections = append(f.Sections, section)
			for i := first; i < end; i++ {
				f.Lessons[i].Section = section.Title
			}
		}
		end, lastLine = first, section.Start-1
	}
	slices.Reverse(f.Sections)
}
