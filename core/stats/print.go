package stats

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"holdfast/core/snapshot/audit"
	"holdfast/core/text"
)

// A Section is a part of the totals in words. The command and the UI show the same ones.
type Section struct {
	Title string
	Lines []string
}

// Sections puts the totals into words.
func (t Totals) Sections() []Section {
	scope := "in this project"
	if t.all {
		scope = "in all projects"
	}
	if !t.Since.IsZero() {
		scope += " since " + t.Since.Local().Format("2006-01-02 15:04")
	}
	if t.Sessions == 0 {
		return []Section{{"No sessions " + scope, []string{"The totals come from Claude Code's transcripts."}}}
	}
	sections := []Section{{
		Title: text.Count(t.Sessions, "session") + " " + scope,
		Lines: []string{fmt.Sprintf("%s, %s, %s", text.Count(t.Compactions, "compaction"),
			text.Count(t.Reminders, "reminder"), text.Count(t.Recalls, "recall")), t.cost()},
	}}
	if loss := t.With; loss.Compactions > 0 {
		carried := func(i Items) string { return "holdfast carried " + text.Number(i.Carried) + " of those" }
		sections = append(sections, loss.section("with a snapshot", carried))
	}
	if loss := t.Without; loss.Compactions > 0 {
		carried := func(Items) string { return "holdfast would have carried those" }
		sections = append(sections, loss.section("without a snapshot", carried))
	}
	if len(t.Days) > 1 {
		sections = append(sections, t.chart())
	}
	if t.Compactions > 0 {
		sections = append(sections, t.caveats())
	}
	return sections
}

func (t Totals) cost() string {
	if t.Tokens == 0 {
		return "The transcripts show nothing from holdfast; an old Claude Code does not record it. " +
			"`holdfast doctor` checks the setup."
	}
	return fmt.Sprintf("About %s tokens: snapshots %s, briefs %s, reminders %s, recall %s", text.Round(t.Tokens),
		text.Round(t.Cost.Snapshots), text.Round(t.Cost.Briefs), text.Round(t.Cost.Reminders), text.Round(t.Cost.Recalls))
}

func (l Loss) section(which string, carried func(Items) string) Section {
	line := func(whose string, i Items) string {
		lost := fmt.Sprintf("%s: %s of %s not found", whose, text.Number(i.Lost), text.Count(i.All, "item"))
		if i.Lost == 0 {
			return lost
		}
		return lost + "; " + carried(i)
	}
	return Section{
		Title: "Items looked for in the summary, in " + text.Count(l.Compactions, "compaction") + " " + which,
		Lines: []string{line("Your own words", l.Own), line("Everything else", l.Other)},
	}
}

func (t Totals) caveats() Section {
	lines := []string{
		"An item is an entry of the snapshot. The comparison goes by words.",
		"An item that was not found may be in the summary in other words, or may no longer matter.",
		"`holdfast audit` lists the items of a session.",
	}
	if skipped := t.Compactions - t.With.Compactions - t.Without.Compactions; skipped > 0 {
		lines = append(lines, fmt.Sprintf("Only a session's latest %d compactions are compared, which leaves out %s.",
			audit.Latest, text.Number(skipped)))
	}
	return Section{"How to read this", lines}
}

// chart has a column for each day, up to the last on which something happened.
func (t Totals) chart() Section {
	const mostDays = 30
	dates := slices.Sorted(maps.Keys(t.Days))
	last, _ := time.Parse(time.DateOnly, dates[len(dates)-1])
	first, _ := time.Parse(time.DateOnly, dates[0])
	if earliest := last.AddDate(0, 0, 1-mostDays); first.Before(earliest) {
		first = earliest
	}
	var compactions, reminders, recalls, tokens []int
	for date := first; !date.After(last); date = date.AddDate(0, 0, 1) {
		day := t.Days[date.Format(time.DateOnly)]
		compactions = append(compactions, day.Compactions)
		reminders = append(reminders, day.Reminders)
		recalls = append(recalls, day.Recalls)
		tokens = append(tokens, day.Tokens)
	}
	chart := Section{Title: "By day, " + first.Format(time.DateOnly) + " to " + last.Format(time.DateOnly)}
	addRow := func(name string, values []int) {
		if peak := slices.Max(values); peak > 0 {
			row := fmt.Sprintf("%-11s %s  peak %s", name, bars(values, peak), text.Round(peak))
			chart.Lines = append(chart.Lines, row)
		}
	}
	addRow("compactions", compactions)
	addRow("reminders", reminders)
	addRow("recalls", recalls)
	addRow("tokens", tokens)
	return chart
}

// bars rounds up, so that only a day with nothing looks empty.
func bars(values []int, peak int) string {
	heights := []rune("·▁▂▃▄▅▆▇")
	var out strings.Builder
	for _, value := range values {
		out.WriteRune(heights[(value*(len(heights)-1)+peak-1)/peak])
	}
	return out.String()
}
