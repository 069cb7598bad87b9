package lessons

import (
	"slices"
	"strings"
	"time"

	"holdfast/core/hint"
)

// KeptSummaries is how many summaries stay in the handoff file.
const KeptSummaries = 3

const japaneseTitle = "作業サマリー"

// A HandoffEdit is the result of AddSummary.
type HandoffEdit struct {
	Updated  []byte
	Archived []string // the summaries that were cut out, oldest first
	Replaced bool     // the new summary took the place of an earlier one
}

// AddSummary writes body under a heading with now's date, and cuts out the summaries before the newest three.
// If replaces is the text of a summary that is still in the file unchanged, the new summary takes its place.
func AddSummary(src []byte, body, replaces string, now time.Time) (HandoffEdit, error) {
	f, err := Parse(src)
	if err != nil {
		return HandoffEdit{}, err
	}
	if err := f.checkClosed(); err != nil {
		return HandoffEdit{}, err
	}
	body, err = tidy(body)
	if err != nil {
		return HandoffEdit{}, err
	}
	today := Day(now)
	existing := f.pastSummaries(today)
	oldestFirst := len(existing) > 1 && existing[0].date.Before(existing[len(existing)-1].date)
	if !oldestFirst {
		slices.Reverse(existing)
	}

	// The new summary goes beside the newest one, or at the end of a file that has none.
	const usualLevel = 2
	level := usualLevel
	line := f.trim(Range{1, f.Lines}).End
	title := f.summaryTitle(today)
	replaced := slices.IndexFunc(existing, func(s summary) bool { return f.Lessons[s.lesson].Text == replaces })
	if len(existing) > 0 {
		neighbour := existing[len(existing)-1].lesson
		if replaced != none {
			neighbour = existing[replaced].lesson
			title = f.title(neighbour)
		}
		level = f.level(neighbour)
		line = f.trim(Range{1, f.Lessons[neighbour].Start - 1}).End
		if oldestFirst {
			line = f.Lessons[neighbour].End
		}
	}
	written, err := formatSummary(level, title, f.maskNew(body))
	if err != nil {
		return HandoffEdit{}, err
	}
	if slices.ContainsFunc(existing, func(s summary) bool { return f.Lessons[s.lesson].Text == written }) {
		return HandoffEdit{Updated: src}, nil
	}

	edit := HandoffEdit{Replaced: replaced != none}
	var cuts []int
	if edit.Replaced {
		cuts = append(cuts, existing[replaced].lesson)
		existing = slices.Delete(existing, replaced, replaced+1)
	}
	slices.SortStableFunc(existing, byDate)
	for _, old := range existing[:max(0, len(existing)+1-KeptSummaries)] {
		cuts = append(cuts, old.lesson)
		edit.Archived = append(edit.Archived, f.Lessons[old.lesson].Text)
	}
	edit.Updated, err = f.insertAndCut(line, written, cuts)
	return edit, err
}

// pastSummaries returns the summaries that may be archived. The file's title is not one, nor is a date in the future.
func (f *File) pastSummaries(today time.Time) []summary {
	return slices.DeleteFunc(f.summaries(), func(s summary) bool { return s.date.After(today) || f.isFileTitle(s.lesson) })
}

func (f *File) summaryTitle(day time.Time) string {
	if strings.Contains(f.text, japaneseTitle) {
		return japaneseTitle + "（" + day.Format(time.DateOnly) + "）"
	}
	return "Work summary (" + day.Format(time.DateOnly) + ")"
}

// formatSummary puts body under a heading, and lowers the headings in body until they lie below that one.
func formatSummary(level int, title, body string) (string, error) {
	const lowest = 6
	// The heading is parsed with the body, so that the body cannot be taken for front matter.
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
			heading := f.firstBlock(i)
			out.WriteString(f.text[done:f.starts[heading.Start-1]])
			out.WriteString(strings.Repeat("#", min(f.level(i)+shift, lowest)) + " " + f.title(i) + "\n")
			done = f.starts[heading.End]
		}
	}
	return strings.TrimSuffix(out.String()+f.text[done:], "\n"), nil
}

// insertAndCut writes a summary after a line, and removes the lessons with the given indexes.
func (f *File) insertAndCut(line int, written string, cuts []int) ([]byte, error) {
	now, inserted, err := f.insert(line, written, true)
	if err != nil {
		return nil, err
	}
	for n := range cuts {
		if cuts[n] >= inserted {
			cuts[n] += len(now.Lessons) - len(f.Lessons)
		}
	}
	slices.Sort(cuts)
	now, err = now.remove(cuts...)
	if err != nil {
		return nil, err
	}
	return now.raw, nil
}
