package handoff

import (
	"regexp"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"holdfast/core/text"
)

const monthName = `(?P<month>jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?`

// dateFormats are the ways to write a date. 01/02/2026 is not among them, because it can mean two different days.
var dateFormats = []struct {
	pattern func() *regexp.Regexp
	layout  string
}{
	{text.Pattern(`(?:^|\D)(?P<date>(?P<year>(?:19|20)\d\d) ?[-/.年년‐–−] ?(?P<month>\d\d?) ?[-/.月월‐–−] ?` +
		`(?P<day>\d\d?)[日일]?)(?:\D|$)`), "2006 1 2"},
	{text.Pattern(`\b(?P<date>` + monthName + ` (?P<day>\d\d?)(?:st|nd|rd|th)?,? (?P<year>\d{4}))\b`), "2006 Jan 2"},
	{text.Pattern(`\b(?P<date>(?P<day>\d\d?)(?:st|nd|rd|th|\.)?[ -]` + monthName +
		`,?[ -](?P<year>\d{4}))\b`), "2006 Jan 2"},
}

// A datedTitle is a heading's title, in lower case, split at its date.
type datedTitle struct {
	before, after string
	date          time.Time
}

// splitAtDate reports whether a title has a date. If it has none, before holds the whole title.
func splitAtDate(title string) (datedTitle, bool) {
	title = strings.ToLower(norm.NFKC.String(title))
	for _, format := range dateFormats {
		pattern := format.pattern()
		match := pattern.FindStringSubmatchIndex(title)
		written := pattern.ExpandString(nil, "$year $month $day", title, match)
		if date, err := time.Parse(format.layout, string(written)); err == nil {
			return datedTitle{before: title[:match[2]], after: title[match[3]:], date: date}, true
		}
	}
	return datedTitle{before: title}, false
}

// Day returns the date that t has in its own time zone, at midnight UTC, which is how summaries are dated.
func Day(t time.Time) time.Time { return time.Date(t.Year(), t.Month(), t.Day(), 0, 0, 0, 0, time.UTC) }
