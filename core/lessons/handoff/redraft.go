package handoff

import (
	"strings"
	"time"

	"holdfast/core/lessons"
	"holdfast/core/text"
)

var headingMark = text.Pattern(`^#{1,6} `)

// A Draft is a summary as holdfast drafted it, and as it was saved after the user's edits.
type Draft struct {
	Drafted string `json:"drafted"`
	Saved   string `json:"saved"`
}

// Drafted opens a session's draft with a line that names the session. A later run finds the summary by that line,
// and the next session learns from it where to look for more.
func Drafted(session, draft string) string { return sourceLine(session) + "\n\n" + draft }

func sourceLine(session string) string {
	return "From session " + session + ". For more, run `holdfast recall --session " + session + "`."
}

// Earlier finds the summary that was saved today for a session, and the one of its saved drafts that is most like it.
// The summary is "" if there is none. The draft is empty if the state folder has lost it.
func Earlier(src []byte, session string, saved []Draft, now time.Time) (summary string, draft Draft) {
	// A summary that does not name its session is recognised by having at least this share of the saved lines.
	const minLikeness = 0.8
	file, err := lessons.Parse(src)
	if err != nil {
		return "", Draft{}
	}
	best := 0.0
	for _, s := range pastSummaries(file, now) {
		if !s.date.Equal(Day(now)) {
			continue
		}
		named := lineSet(s.Text)[sourceLine(session)]
		if named && summary == "" {
			summary = s.Text
		}
		for _, version := range saved {
			likeness := likeness(version.Saved, bodyOf(s.Text))
			if (named || likeness >= minLikeness) && likeness >= best {
				best = likeness
				summary, draft = s.Text, version
			}
		}
	}
	return summary, draft
}

// bodyOf removes a summary's heading.
func bodyOf(summary string) string {
	_, body, _ := strings.Cut(summary, "\n")
	return body
}

// likeness returns the share of their lines that two texts have in common.
func likeness(a, b string) float64 {
	all := len(lineSet(a + "\n" + b))
	return float64(len(lineSet(a))+len(lineSet(b))-all) / float64(max(1, all))
}

// Redraft applies what a person changed in a summary to a new draft. It is a three-way merge by whole lines, which
// cannot conflict. Added lines follow the same drafted line as before, and deleted lines stay deleted.
func Redraft(earlier, summary, draft string) string {
	saved := bodyOf(summary)
	inEarlier, inSaved, inDraft := lineSet(earlier), lineSet(saved), lineSet(draft)
	addedAfter := map[string][]string{} // The key "" stands for the top.
	anchor := ""
	blanks := 0
	for line := range strings.SplitSeq(saved, "\n") {
		key := lineKey(line)
		switch {
		case strings.TrimSpace(line) == "":
			blanks++
			continue
		case !inEarlier[key]:
			addedAfter[anchor] = append(addedAfter[anchor], strings.Repeat("\n", blanks)+line)
		case inDraft[key]:
			anchor = key
		}
		blanks = 0
	}

	merged := addedAfter[""]
	if len(merged) > 0 {
		merged = append(merged, "")
	}
	var pending []string // Blank lines and headings wait here until a line follows them.
	for line := range strings.SplitSeq(draft, "\n") {
		key := lineKey(line)
		isHeading := headingMark().MatchString(line)
		deleted := inEarlier[key] && !inSaved[key]
		switch {
		case key == "":
			pending = []string{""}
		case isHeading && deleted:
			pending = append(pending, line)
		case !deleted:
			merged = append(append(append(merged, pending...), line), addedAfter[key]...)
			delete(addedAfter, key)
			pending = nil
		}
	}
	return strings.TrimSpace(strings.Join(merged, "\n"))
}

// lineKey ignores a heading's level, because saving a summary may change that.
func lineKey(line string) string {
	return strings.TrimSpace(line[len(headingMark().FindString(line)):])
}

func lineSet(s string) map[string]bool {
	set := map[string]bool{}
	for line := range strings.SplitSeq(s, "\n") {
		if key := lineKey(line); key != "" {
			set[key] = true
		}
	}
	return set
}
