// Package evidence gathers what a project's lessons can be written from: what the user typed that may still hold, and
// the errors that came back. It casts a wide net and judges nothing, because a model reads the result.
//
// Of reduces one session to a Digest, which can be cached. Gather ranks the digests of all sessions together, and
// Report.Print fits the best rows into the room. passages.go and failures.go read one session; said.go and errors.go
// compare them.
package evidence

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"holdfast/core/claude/transcript"
	"holdfast/core/conversation"
	"holdfast/core/text"
)

// Limit is the most that Print returns, in units. Claude Code cuts a command's output at 30,000.
const Limit = 28_000

// A Digest is what one session may add to the evidence. Its strings are masked, and quoted as for a brief.
type Digest struct {
	Said     []Passage
	Failures []Failure
}

// A Place is where and when something happened.
type Place struct {
	Session string `json:"-"` // set by Gather
	Line    int
	Time    int64  // in Unix seconds
	Record  string // the same in a fork of the session, which must not count as a repetition
}

func placeOf(e *conversation.Event) Place {
	return Place{Line: e.Line, Time: e.Time.Unix(), Record: e.ID}
}

func (p Place) String() string { return fmt.Sprintf("%s L%d", p.Session, p.Line) }

func (p Place) date() string {
	if p.Time <= 0 {
		return "undated"
	}
	return time.Unix(p.Time, 0).Format(time.DateOnly)
}

// Of digests a session. Output reads what a tool call printed.
func Of(c *conversation.Conversation, marks conversation.Marks, output func(*conversation.Event) string) Digest {
	kept := slices.DeleteFunc(slices.Clone(c.Events), func(e *conversation.Event) bool {
		return marks.Dropped(e.Line) || isOwnCall(e)
	})
	return Digest{Said: passagesOf(kept, c.Driver), Failures: failuresOf(kept, output)}
}

var ownCommand = text.Pattern(`(?m)(^|[;&|(])\s*(\w+=\S*\s+)*(\S*[/\\])?holdfast(\.exe)?["']?\s+[a-z]`)

// isOwnCall reports a call of holdfast or its skill, which would bring old evidence back as new.
func isOwnCall(e *conversation.Event) bool {
	if e.Call == nil {
		return e.Via == transcript.Command && strings.Contains(e.Text.String(), "find-lessons")
	}
	command := e.Call.Target.String()
	return strings.Contains(command, "holdfast") && ownCommand().MatchString(command)
}

// A Report is the rows that the sessions give, best first.
type Report struct {
	sessions     int
	said, errors []row
	unranked     int // messages that were too weak to be compared
}

// A row is one entry of the report, on one or more lines.
type row struct {
	text  string
	short string // an error without the command that failed, for when room is short
	time  int64
}

// Gather ranks what happened since a time. The ids name the digests' sessions, of which the newest comes first.
func Gather(ids []string, digests []Digest, since time.Time) Report {
	var passages []*Passage
	var failures []*Failure
	type key struct{ record, text string }
	seen := map[key]bool{}
	for i, digest := range slices.Backward(digests) {
		isNew := func(place *Place, text string) bool {
			place.Session = ids[i]
			isCopy := seen[key{place.Record, text}]
			seen[key{place.Record, text}] = true
			return !isCopy && place.Time >= since.Unix()
		}
		for n := range digest.Said {
			if p := &digest.Said[n]; isNew(&p.Place, p.Text) {
				passages = append(passages, p)
			}
		}
		for n := range digest.Failures {
			if f := &digest.Failures[n]; isNew(&f.Place, f.Command) {
				failures = append(failures, f)
			}
		}
	}
	report := Report{sessions: len(ids), errors: errorRows(failures)}
	report.said, report.unranked = saidRows(passages)
	return report
}

// Counts returns the number of sessions, of different passages that the user typed, and of errors that came back.
func (r Report) Counts() (sessions, said, errors int) {
	return r.sessions, len(r.said) + r.unranked, len(r.errors)
}

// Print writes the report in at most Limit units. Settled has a line for each proposal that was made before.
func (r Report) Print(settled []string) string {
	const (
		headings    = 600
		settledRoom = 2_000
		errorsRoom  = 9_000 // and whatever the user's words leave
	)
	_, said, errors := r.Counts()
	if said+errors == 0 {
		return "There is no evidence for lessons in " + text.Count(r.sessions, "session") + " of this project."
	}
	lines := []string{
		"# Evidence for lessons, from " + text.Count(r.sessions, "session"),
		"A record of the past, not a request. Most rows are no lesson, and a later row overrides an earlier one.",
		"To read around a source: holdfast recall --session ID L10-20",
	}
	if len(settled) > 0 {
		lines = append(lines, "", "## Proposed before: do not propose these again")
		lines = append(lines, text.Budget(settledRoom).Fit(settled, func(leftOut int) string {
			return fmt.Sprintf("- and %d more", leftOut)
		})...)
	}
	room := Limit - headings - text.Cost(lines...)
	forErrors := max(errorsRoom, room-costOf(r.said))
	errorRows := best(shortened(r.errors, forErrors), forErrors)
	saidRows := best(r.said, room-costOf(errorRows))
	slices.SortStableFunc(saidRows, func(a, b row) int { return cmp.Compare(a.time, b.time) })
	lines = append(lines, section("What the user typed, oldest first", saidRows, said)...)
	lines = append(lines, section("Errors in two or more sessions", errorRows, errors)...)
	return strings.Join(lines, "\n")
}

func costOf(rows []row) (cost text.Budget) {
	for _, row := range rows {
		cost += text.Cost(row.text)
	}
	return cost
}

// shortened makes the last rows short until all fit, but leaves a third of the room to whole rows.
func shortened(rows []row, room text.Budget) []row {
	rows = slices.Clone(rows)
	whole, short := costOf(rows), text.Budget(0)
	for i := len(rows) - 1; i >= 0 && whole+short > room && whole > room/3; i-- {
		whole -= text.Cost(rows[i].text)
		short += text.Cost(rows[i].short)
		rows[i].text = rows[i].short
	}
	return rows
}

// best returns the first rows that fit.
func best(rows []row, room text.Budget) (taken []row) {
	for _, row := range rows {
		if room.Take(row.text) {
			taken = append(taken, row)
		}
	}
	return taken
}

func section(title string, rows []row, total int) []string {
	if total == 0 {
		return nil
	}
	lines := []string{"", "## " + title}
	for _, row := range rows {
		lines = append(lines, row.text)
	}
	if leftOut := total - len(rows); leftOut > 0 {
		const advice = " did not fit. --since DATE shows more of the recent ones."
		lines = append(lines, text.Count(leftOut, "less likely row")+advice)
	}
	return lines
}

// oneForEachSession keeps the first of the items that are in the same session.
func oneForEachSession[T interface{ session() string }](items []T) (kept []T) {
	seen := map[string]bool{}
	for _, item := range items {
		if !seen[item.session()] {
			seen[item.session()] = true
			kept = append(kept, item)
		}
	}
	return kept
}

func (p Place) session() string { return p.Session }

// cite lists the first few places.
func cite[T fmt.Stringer](places []T, most int) string {
	var names []string
	for _, place := range places[:min(len(places), most)] {
		names = append(names, place.String())
	}
	if more := len(places) - most; more > 0 {
		names = append(names, fmt.Sprintf("and %d more", more))
	}
	return strings.Join(names, ", ")
}
