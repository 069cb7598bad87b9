package lessons

import (
	"bytes"
	"slices"
	"strings"
	"time"

	"holdfast/core/hint"
)

// KeptSummaries is how many summaries stay in the handoff file.
const KeptSummaries = 3

const japaneseTitle = "作業サマリー"

// A summary is a dated heading with its body.
type summary struct {
	lesson int
	date   time.Time
}

// NewestSummary returns the latest date in the headings of a handoff file, at midnight UTC.
func NewestSummary(src []byte) (date time.Time, ok bool) {
	// The digits of a date survive most other encodings.
	f, err := Parse(bytes.ToValidUTF8(src, []byte("?")))
	if err != nil {
		return time.Time{}, false
	}
	for _, s := range f.dated() {
		if !ok || s.date.After(date) {
			date, ok = s.date, true
		}
	}
	return date, ok
}

func (f *File) dated() []summary {
	var all []summary
	for i, lesson := range f.Lessons {
		if lesson.Kind != Heading {
			continue
		}
		if date, ok := dateIn(f.title(i)); ok {
			all = append(all, summary{i, date})
		}
	}
	return all
}

// summaries returns the outermost dated headings in file order. The file's title is not one, and
// neither is a date yet to come, such as a deadline.
func (f *File) summaries(today time.Time) []summary {
	var found []summary
	end, hasTitle := 0, f.headingsByLevel()[1] == 1
	for _, s := range f.dated() {
		lesson := f.Lessons[s.lesson]
		if lesson.Start > end && !s.date.After(today) && (!hasTitle || f.level(s.lesson) > 1) {
			found, end = append(found, s), lesson.End
		}
	}
	return found
}

// AddSummary writes body under a heading with now's date, in the order that the file keeps. It cuts
// out the summaries before the newest three and returns them, oldest first, for the archive.
func AddSummary(src []byte, body string, now time.Time) (updated []byte, older []string, err error) {
	f, err := Parse(src)
	if err != nil {
		return nil, nil, err
	}
	if err := f.checkClosed(); err != nil {
		return nil, nil, err
	}
	today := time.Date(now.Year(), now.Month(), now.Day(), 0, 0, 0, 0, time.UTC)
	existing := f.summaries(today)
	level, line := 2, f.trim(Range{1, f.Lines}).End
	ascending := len(existing) > 1 && existing[0].date.Before(existing[len(existing)-1].date)
	if ascending {
		last := existing[len(existing)-1].lesson
		level, line = f.level(last), f.Lessons[last].End
	} else if len(existing) > 0 {
		first := existing[0].lesson
		level, line = f.level(first), f.trim(Range{1, f.Lessons[first].Start - 1}).End
	}
	written, err := writeSummary(level, f.summaryTitle(today), body)
	if err != nil {
		return nil, nil, err
	}
	if f, _, err = f.insert(line, written, true); err != nil {
		return nil, nil, err
	}
	return f.cutOlder(today, ascending)
}

func (f *File) summaryTitle(day time.Time) string {
	if strings.Contains(f.text, japaneseTitle) {
		return japaneseTitle + "（" + day.Format(time.DateOnly) + "）"
	}
	return "Work summary (" + day.Format(time.DateOnly) + ")"
}

// writeSummary puts body under a heading, and lowers the headings in it until they lie below that one.
func writeSummary(level int, title, body string) (string, error) {
	const lowest = 6
	body, err := tidy(body)
	if err != nil {
		return "", err
	}
	// The heading comes first so that the body cannot pass for front matter.
	f, err := Parse([]byte(strings.Repeat("#", level) + " " + title + "\n\n" + body + "\n"))
	if err != nil {
		return "", err
	}
	if f.Unclosed > 0 {
		return "", hint.Errorf("close it and save again", "the summary has a code block or comment that is never closed")
	}
	shift := 0
	for i := 1; i < len(f.Lessons); i++ {
		if f.level(i) > 0 {
			shift = max(shift, level+1-f.level(i))
		}
	}
	var out strings.Builder
	done := 0
	for i := 1; i < len(f.Lessons) && shift > 0; i++ {
		if f.level(i) > 0 {
			heading := f.own(i)[0]
			out.WriteString(f.text[done:f.starts[heading.Start-1]])
			out.WriteString(strings.Repeat("#", min(f.level(i)+shift, lowest)) + " " + f.title(i) + "\n")
			done = f.starts[heading.End]
		}
	}
	return strings.TrimSuffix(out.String()+f.text[done:], "\n"), nil
}

func (f *File) cutOlder(today time.Time, ascending bool) (updated []byte, older []string, err error) {
	all := f.summaries(today)
	if !ascending {
		slices.Reverse(all)
	}
	slices.SortStableFunc(all, func(a, b summary) int { return a.date.Compare(b.date) })
	old := all[:max(0, len(all)-KeptSummaries)]
	for _, s := range old {
		older = append(older, f.Lessons[s.lesson].Text)
	}
	// From the bottom up, so that the others keep their places.
	slices.SortFunc(old, func(a, b summary) int { return b.lesson - a.lesson })
	for _, s := range old {
		if f, err = f.remove(s.lesson); err != nil {
			return nil, nil, err
		}
	}
	return f.raw, older, nil
}
