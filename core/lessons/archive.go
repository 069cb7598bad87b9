package lessons

import (
	"strings"
	"time"
)

// ArchiveEntry returns a removed lesson word for word, under a heading that says when and from where it was removed.
func ArchiveEntry(removed Lesson, now time.Time) []string {
	heading := "## Archived " + now.Format(time.DateOnly)
	if removed.Section != "" {
		heading += " from " + removed.Section
	}
	return []string{heading, removed.Text}
}

// Append returns src with passages after it, each set off by a blank line, in the file's own line ends.
func Append(src []byte, passages ...string) ([]byte, error) {
	s, err := readSource(src)
	if err != nil {
		return nil, err
	}
	lines := strings.TrimSuffix(strings.Join(passages, "\n\n"), "\n") + "\n"
	if !s.blank(s.lineCount()) {
		lines = "\n" + lines
	}
	return s.splice(lines, after(s.lineCount())), nil
}
