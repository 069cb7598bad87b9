// Package remind finds the lessons that a prompt, a path, a command or an error calls for, and prints them as a
// reminder for the model. It does no I/O.
//
// Start with Find, which matches a text against a lessons file, and Build, which prints the matches that the model
// does not have yet. CuesAt tells the user what would bring a given lesson. Behind Find:
//
//   - index.go and query.go turn the lessons and the text into terms. names.go adds paths, flags and packages to those.
//   - score.go compares them, with the weights in weights.go and the lists of common words in common.go.
//   - call.go chooses the text of a shell call, and teach.go what is quoted for an entry that matched.
//   - stored.go holds the form of the index that is cached.
//   - given.go tells which lessons the model has.
//   - explain.go says what matched, and what would.
package remind

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"holdfast/core/brief"
	"holdfast/core/conversation/redact"
	"holdfast/core/lessons"
	"holdfast/core/text"
)

// These limits keep reminders small. The sizes are in UTF-16 code units.
const (
	MaxLessons      = 2
	MaxUnits        = 2000
	MaxContextUnits = 16_000 // for all reminders between two compactions

	// minExcerpt is the least room in which the start of a lesson still says what it is about.
	minExcerpt = 400
)

const (
	// Title is the first line of every reminder.
	Title = "# Reminder (holdfast)\n"
	// cutNotice follows a lesson that was too long. Transcripts keep it, and so it must not change.
	cutNotice = "This is only the start."
)

// Lessons returns a reminder without its opening lines, which are always the same.
func Lessons(reminder string) string {
	_, lessons, _ := strings.Cut(reminder, "\n\n")
	return lessons
}

// A Reminder is what the model is given at one prompt or tool call.
type Reminder struct {
	Text    string  `json:"text"` // "" if there is nothing to say
	Lessons []Match `json:"lessons"`
}

// Build prints the best of the matches that the context does not have.
func Build(matches []Match, past Context) Reminder {
	reminder := Reminder{Lessons: []Match{}}
	var fresh []Match
	for i, match := range matches {
		isRepeat := slices.ContainsFunc(fresh, func(other Match) bool {
			return other.quote == match.quote || lettersOf(other.text) == lettersOf(match.text)
		})
		// A file with one lesson says it in several ways. Once the best one has come, the others add little.
		isRestated := match.topic != "" && slices.ContainsFunc(matches[:i], func(better Match) bool {
			return better.topic == match.topic && better.IsIn(past)
		})
		if len(fresh) < MaxLessons && !isRepeat && !isRestated && !match.IsIn(past) {
			fresh = append(fresh, match)
		}
	}

	lastPath := ""
	limit := min(MaxUnits, MaxContextUnits-past.Units)
	for i, match := range fresh {
		opening := ""
		if reminder.Text == "" {
			opening = Title + match.source() + ". They were found by matching words, so ignore one that does not apply."
		} else if match.Path != lastPath {
			opening = "\n\n" + match.source() + ":"
		}
		room := limit - text.Units(reminder.Text+opening)
		printed := match.whole()
		if text.Units(printed) > room {
			// A lesson that must be cut anyway leaves room for the start of the next.
			if i+1 < len(fresh) && room >= 2*minExcerpt {
				room -= minExcerpt
			}
			if room < minExcerpt {
				continue
			}
			printed = match.excerpt(room)
		}
		reminder.Text += opening + printed
		lastPath = match.Path
		reminder.Lessons = append(reminder.Lessons, match)
	}
	return reminder
}

// Notice is the one line that tells the user which lessons the model got.
func (r Reminder) Notice() string {
	const noticeUnits, nameUnits = 140, 40
	var places []string
	for i, match := range r.Lessons {
		place := match.String()
		if i == 0 || match.Path != r.Lessons[i-1].Path {
			place = redact.Excerpt(filepath.Base(match.Path), nameUnits) + " " + place
		}
		places = append(places, place)
	}
	if places == nil {
		return ""
	}
	gist := strings.ReplaceAll(r.Lessons[0].gist, "**", "")
	return text.Excerpt("reminded Claude of "+strings.Join(places, " and ")+": "+gist, noticeUnits)
}

// source says whose the lesson is, and names its file.
func (m Match) source() string {
	whose := "this project's lessons"
	switch m.Origin {
	case lessons.UserFile:
		whose = "the user's own lessons, for all projects,"
	case lessons.Memory:
		whose = "Claude's own notes (auto memory, which the user may not have checked)"
	}
	return "From " + whose + " in " + brief.ShownPath(m.Path)
}

func (m Match) whole() string { return "\n\n" + m.quote + m.reason() }

// excerpt prints the start of the lesson, and where to read the rest, in at most room units.
func (m Match) excerpt(room int) string {
	const notice = "\n" + cutNotice + " Read %s of the lessons file before you rely on it."
	ending := fmt.Sprintf(notice, m.Range) + m.reason()
	start := text.Clip("\n\n"+m.quote, room-text.Units(ending))
	// Half a sentence can say the opposite of the whole one.
	end := 0
	for _, stop := range []string{"\n", ". ", "。"} {
		end = max(end, strings.LastIndex(start, stop)+len(stop))
	}
	if end > len(start)/2 {
		start = strings.TrimRight(start[:end], " \n")
	}
	return start + ending
}

func (m Match) reason() string { return "\nMatched: `" + strings.Join(m.Matched, "`, `") + "`" }
