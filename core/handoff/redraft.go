package handoff

import (
	"strings"
	"time"

	"holdfast/core/lessons"
	"holdfast/core/text"
)

var headingMark = text.Pattern(`^#{1,6} `)

// A Draft is a summary as holdfast drafted it, and as it was saved after the user's edits.
type Draft struct{ Drafted, Saved string }

// Redraft finds the summary that was saved today from one of a session's earlier drafts, and applies what a person
// changed in it to the new draft. It returns the new text, and the summary to replace, or "" if there is none.
func Redraft(src []byte, session string, earlier []Draft, draft string, now time.Time) (body, replaces string) {
	// A summary that does not name its session is recognised by having at least this share of the saved lines.
	const minLikeness = 0.8
	file, err := lessons.Parse(src)
	if err != nil {
		return draft, ""
	}
	body = draft
	best := 0.0
	for _, s := range pastSummaries(file, now) {
		if !s.date.Equal(Day(now)) {
			continue
		}
		current := strings.TrimPrefix(s.Text, s.Own)
		for _, version := range earlier {
			likeness := likeness(version.Saved, current)
			isSame := likeness >= minLikeness
			if strings.Contains(version.Saved, session) {
				isSame = likeness > 0 && strings.Contains(current, session)
			}
			if isSame && likeness >= best {
				best = likeness
				body = mergeEdits(version.Drafted, current, draft)
				replaces = s.Text
			}
		}
	}
	return body, replaces
}

// likeness returns the share of their lines that two texts have in common.
func likeness(a, b string) float64 {
	all := len(lineSet(a + "\n" + b))
	return float64(len(lineSet(a))+len(lineSet(b))-all) / float64(max(1, all))
}

// mergeEdits is a three-way merge by whole lines, which cannot conflict. The lines that a person added to the earlier
// draft follow the same drafted line as before, and the lines that they deleted stay deleted.
func mergeEdits(earlier, saved, draft string) string {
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
