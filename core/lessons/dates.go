package lessons

import (
	"fmt"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"holdfast/core/text"
)

const monthName = `(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?`

var (
	yearFirst  = text.Pattern(`(?:^|\D)((?:19|20)\d\d) ?[-/.年년‐–−] ?(\d\d?) ?[-/.月월‐–−] ?(\d\d?)(?:\D|$)`)
	monthFirst = text.Pattern(`\b` + monthName + ` (\d\d?)(?:st|nd|rd|th)?,? (\d{4})\b`)
	dayFirst   = text.Pattern(`\b(\d\d?)(?:st|nd|rd|th|\.)?[ -]` + monthName + `,?[ -](\d{4})\b`)
)

// dateIn finds a date in a title. 01/02/2026 is none: it means two different days.
func dateIn(title string) (time.Time, bool) {
	title = strings.ToLower(norm.NFKC.String(title))
	layout, written := "2006 Jan 2", ""
	if m := yearFirst().FindStringSubmatch(title); m != nil {
		layout, written = "2006 1 2", fmt.Sprint(m[1], " ", m[2], " ", m[3])
	} else if m := monthFirst().FindStringSubmatch(title); m != nil {
		written = fmt.Sprint(m[3], " ", m[1], " ", m[2])
	} else if m := dayFirst().FindStringSubmatch(title); m != nil {
		written = fmt.Sprint(m[3], " ", m[2], " ", m[1])
	}
	date, err := time.Parse(layout, written)
	return date, err == nil
}
