package handoff

import (
	"iter"
	"slices"
	"strings"
	"time"

	"holdfast/core/lessons"
	"holdfast/core/text"
)

var (
	headingMark      = text.Pattern(`^#{1,6} `)
	sessionInHeading = text.Pattern(`\(session \S+\)`)
)

// A Draft is a summary as holdfast drafted it, and as it was saved after the user's edits.
type Draft struct {
	Project  string   `json:"project"`  // its root
	Sessions []string `json:"sessions"` // the ones that it covers
	Drafted  string   `json:"drafted"`
	Saved    string   `json:"saved"`
}

// SessionHeading opens a session's part of a draft. A later run finds the summary, and that part, by the id.
func SessionHeading(title, session string) string { return "### " + title + " " + sessionMark(session) }

func sessionMark(session string) string { return "(session " + session + ")" }

// Earlier finds today's summary that covers any of some sessions, and the saved draft that is most like it.
// The summary is "" if there is none. The draft is empty if the state folder has lost it.
func Earlier(src []byte, sessions []string, saved []Draft, now time.Time) (summary string, draft Draft) {
	// A summary that does not name its sessions is recognised by having at least this share of the saved lines.
	const minLikeness = 0.8
	file, err := lessons.Parse(src)
	if err != nil {
		return "", Draft{}
	}
	isCovered := func(session string) bool { return slices.Contains(sessions, session) }
	best := 0.0
	for _, s := range pastSummaries(file, now) {
		if !s.date.Equal(Day(now)) {
			continue
		}
		isNamed := func(session string) bool { return strings.Contains(s.Text, sessionMark(session)) }
		if summary == "" && slices.ContainsFunc(sessions, isNamed) {
			summary = s.Text
		}
		for _, version := range saved {
			likeness := likeness(version.Saved, bodyOf(s.Text))
			isVersion := likeness >= minLikeness || slices.ContainsFunc(version.Sessions, isNamed)
			if isVersion && likeness >= best && slices.ContainsFunc(version.Sessions, isCovered) {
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
	all := len(lineSet(a + "\n# \n" + b)) // The empty heading ends the part of a's last session.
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
	for key, line := range keyedLines(saved) {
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
	for key, line := range keyedLines(draft) {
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

// keyedLines gives each line a key, which is "" for a blank one. Two sessions can have the same line, so the key
// names the session too. It ignores a heading's level, because saving a summary may change that.
func keyedLines(s string) iter.Seq2[string, string] {
	return func(yield func(key, line string) bool) {
		session := ""
		for line := range strings.SplitSeq(s, "\n") {
			mark := headingMark().FindString(line)
			key := strings.TrimSpace(line[len(mark):])
			if mark != "" {
				session = sessionInHeading().FindString(key)
			}
			if key != "" {
				key = session + key
			}
			if !yield(key, line) {
				return
			}
		}
	}
}

func lineSet(s string) map[string]bool {
	set := map[string]bool{}
	for key := range keyedLines(s) {
		set[key] = true
	}
	delete(set, "")
	return set
}
