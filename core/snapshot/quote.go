package snapshot

import (
	"strings"
	"unicode/utf8"

	"holdfast/core/rank"
	"holdfast/core/redact"
	"holdfast/core/text"
)

// This file prints the candidates that were taken from one message as one item.

const (
	gap    = " " + text.Ellipsis + " "
	bullet = "• "
	pasted = "(pasted) "
)

// quote joins the taken candidates of m, and marks every place where something was left out.
func quote(m *rank.Message) Item {
	e := m.Event
	item := itemOf(e)
	var out strings.Builder
	var previous *rank.Candidate
	for _, c := range m.Candidates {
		if !c.Taken {
			continue
		}
		said := withMarks(previous, c)
		out.WriteString(separator(previous, c, said))
		out.WriteString(said)
		item.Quotes = append(item.Quotes, redact.Defang(c.Text))
		previous = c
	}
	if previous != nil && previous.Index < len(m.Candidates)-1 {
		out.WriteString(" " + text.Ellipsis)
	}
	if e.Option != "" {
		out.WriteString(" (Claude had described it as: " + redact.Excerpt(e.Option, 160) + ")")
	}
	item.Text = redact.Defang(out.String()) // A tag can span two sentences.
	return item
}

// withMarks is the candidate's text with the marks that say what it is.
func withMarks(previous, c *rank.Candidate) string {
	said := c.Text
	if c.Bulleted {
		said = bullet + said
	}
	if c.Pasted && (previous == nil || !previous.Pasted || c.StartsLine) {
		said = pasted + said
	}
	return said
}

// separator keeps list items, table rows and pasted text on lines of their own.
func separator(previous, c *rank.Candidate, said string) string {
	if previous == nil {
		if c.Index > 0 {
			return text.Ellipsis + " "
		}
		return ""
	}
	cut := ""
	if previous.Index+1 < c.Index {
		cut = " " + text.Ellipsis
	}
	last, _ := utf8.DecodeLastRuneInString(previous.Text)
	runsOn := c.Form == rank.Prose && previous.Form == rank.Prose && strings.ContainsRune(".!?:。！？：", last)
	switch {
	case c.Pasted == previous.Pasted && (!c.StartsLine || runsOn && !c.Pasted):
		if cut == "" && strings.ContainsRune("。！？、，", last) {
			return ""
		}
		return cut + " "
	case passesAsStructure().MatchString(said):
		return cut + " / "
	}
	return cut + "\n"
}

// passesAsStructure matches what, at the start of a line, could pass as a heading, a fence or another item.
var passesAsStructure = text.Pattern(
	"^(?:[-+*#>=_~<]|```|(?:\\d+[.)] *|• *)*(?:[-+*#>]|L\\d|(?i:user|claude|human|assistant|system)\\b[^ ]*:))")
