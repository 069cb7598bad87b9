package snapshot

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"holdfast/core/conversation"
	"holdfast/core/conversation/redact"
	"holdfast/core/snapshot/rank"
	"holdfast/core/text"
)

// This file prints the candidates that were taken from one message as one item.

const (
	gap    = " " + text.Ellipsis + " "
	bullet = "• "
	pasted = "(pasted) "
)

// itemBytes is the size past which a quotation goes on in another item. An item is never split between parts.
const itemBytes = 2000

// optionLength is how much is quoted of the description of an option that the user picked.
const optionLength = 160

// quote joins some candidates of m, and marks every place where something was left out.
func quote(m *rank.Message, include func(*rank.Candidate) bool) (items []Item) {
	e := m.Event
	item := itemOf(e)
	if m.WasCutShort() {
		item.Label += " (then stopped Claude)"
	}
	var out strings.Builder
	finish := func() {
		item.Text = redact.Defang(out.String()) // a tag can span two sentences
		items = append(items, item)
	}
	var previous *rank.Candidate
	for _, c := range m.Candidates {
		if !include(c) {
			continue
		}
		said := withMarks(previous, c)
		between := separator(previous, c, said)
		if out.Len() > itemBytes && (c.StartsLine || out.Len() > 2*itemBytes) {
			out.WriteString(strings.TrimRight(between, " /\n"))
			finish()
			out.Reset()
			item = itemOf(e)
			item.Label += ", continued"
			between = ""
		}
		out.WriteString(between + said)
		item.Quotes = append(item.Quotes, redact.Defang(c.Text))
		previous = c
	}
	if previous != nil && previous.Index < len(m.Candidates)-1 {
		out.WriteString(cutMark(m.Candidates[previous.Index+1:], previous))
	}
	if !e.Option.IsEmpty() {
		out.WriteString(" (the option read: " + e.Option.Excerpt(optionLength) + ")")
	}
	finish()
	return items
}

// withMarks is the candidate's text with the marks that say what it is.
func withMarks(previous, c *rank.Candidate) string {
	said := c.Text
	if c.Form == conversation.Code && !strings.Contains(said, "`") {
		said = "`" + said + "`"
	}
	if c.Bulleted {
		said = bullet + said
	}
	if c.Pasted && (previous == nil || !previous.Pasted || c.StartsLine || previous.Index+1 < c.Index) {
		said = pasted + said
	}
	return said
}

// separator keeps the line breaks of the message, and marks a cut.
func separator(previous, c *rank.Candidate, said string) string {
	if previous == nil {
		if c.Index > 0 {
			return text.Ellipsis + " "
		}
		return ""
	}
	between := c.Message.Candidates[previous.Index+1 : c.Index]
	last, _ := utf8.DecodeLastRuneInString(previous.Text)
	endsSentence := strings.ContainsRune(".!?:。！？：", last)
	mark := ""
	if previous.Form == conversation.Heading && !endsSentence && !strings.Contains(previous.Text, "://") {
		mark = ":"
	}
	if len(between) > 0 {
		mark += cutMark(between, previous, c)
	}
	startsLine := func(skipped *rank.Candidate) bool { return skipped.StartsLine }
	onNewLine := c.StartsLine || slices.ContainsFunc(between, startsLine)
	switch {
	case c.Pasted == previous.Pasted && !onNewLine:
		if mark == "" && strings.ContainsRune("。！？、，", last) {
			return ""
		}
		return mark + " "
	case passesAsStructure().MatchString(said):
		return mark + " / "
	}
	return mark + "\n"
}

// longestCutMark bounds the room that is freed when a candidate fills a gap.
const longestCutMark = len(" … [999 more] " + pasted)

// cutMark stands for some candidates that are left out. It counts those that belong to the same list or table as a
// quoted neighbour, since a list that looks complete would say something else.
func cutMark(skipped []*rank.Candidate, neighbours ...*rank.Candidate) string {
	entries := 0
	for _, c := range skipped {
		if slices.ContainsFunc(neighbours, c.IsListedWith) {
			entries++
		}
	}
	if entries == 0 {
		return " " + text.Ellipsis
	}
	return fmt.Sprintf(" %s [%d more]", text.Ellipsis, entries)
}

// passesAsStructure matches what, at the start of a line, could pass as a heading, a fence or another item.
var passesAsStructure = text.Pattern(
	"^(?:[-+*#>=_~<]|```|(?:\\d+[.)] *|[-+*•] *)*(?:#+ |L\\d|(?i:user|claude|human|assistant|system)(?:[:,]|'s note)))")
