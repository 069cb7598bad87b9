package lessons

import "strings"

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
	if level == 0 {
		return
	}
	var starts []int
	for i := range f.Lessons {
		if i == 0 || f.level(i) > 0 && f.level(i) <= level {
			starts = append(starts, i)
		}
	}
	for n, first := range starts {
		end := len(f.Lessons)
		lastLine := f.Lines
		if n+1 < len(starts) {
			end = starts[n+1]
			lastLine = f.Lessons[end].Start - 1
		}
		section := Section{f.trim(Range{f.Lessons[first].Start, lastLine}), Preamble}
		if f.level(first) > 0 {
			section.Title = f.title(first)
		}
		isBareTitle := end == first+1 && f.level(first) > 0 && f.level(first) < level
		if isBareTitle {
			continue
		}
		f.Sections = append(f.Sections, section)
		for i := first; i < end; i++ {
			f.Lessons[i].Section = section.Title
		}
	}
}
