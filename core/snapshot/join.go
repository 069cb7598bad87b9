package snapshot

import (
	"cmp"
	"strings"
	"unicode/utf8"

	"holdfast/core/redact"
	"holdfast/core/text"
)

const (
	gap    = " " + text.Ellipsis + " " // between sentences that were not neighbours
	indent = "  "                      // of an item's further lines
)

// item joins the pieces that were taken from m.
func (m *message) item() Item {
	item := Item{Section: Conversation, Line: m.event.Line}
	var best, previous *piece
	for _, p := range m.pieces {
		if !p.taken {
			continue
		}
		if best == nil || best.because == "" && (p.because != "" || p.score > best.score) {
			best = p
		}
		item.Text += separator(previous, p) + p.text
		item.Pieces, previous = append(item.Pieces, p.text), p
	}
	if best == nil {
		return item
	}
	if m.byUser() && previous.index < len(m.pieces)-1 {
		item.Text += " " + text.Ellipsis
	}
	item.Text = redact.Defang(item.Text) // a tag can span two sentences
	item.Label, item.Reason = label(m.event), cmp.Or(best.because, best.reason())
	return item
}

// separator keeps a list's entries on lines of their own, and marks where something was left out.
func separator(previous, p *piece) string {
	if previous == nil {
		if p.index > 0 && p.byUser() {
			return text.Ellipsis + " "
		}
		return ""
	}
	skipped := previous.index+1 < p.index
	last, _ := utf8.DecodeLastRuneInString(previous.text)
	newLine := p.opening && (p.form != prose || previous.form != prose || !strings.ContainsRune(".!?:。！？：", last))
	switch {
	case newLine && !structural().MatchString(p.text) && (!skipped || !p.byUser()):
		return "\n"
	case skipped:
		return gap
	case newLine:
		return " / "
	case p.opening || !strings.ContainsRune("。！？", last):
		return " "
	}
	return ""
}

// structural matches what, at the start of a line, could pass as a heading, a fence or another item.
var structural = text.Pattern("^(?:[-+*#>=_~|<(]|```|(?:\\d+[.)] *)*(?:[-+*#>]|L\\d|(?i:user|claude|human|assistant|system)\\b))")

// Entries cuts a snapshot's text into its lines, keeping an item's further lines with it.
func Entries(snapshot string) (entries []string) {
	for line := range strings.SplitSeq(snapshot, "\n") {
		if len(entries) > 0 && strings.HasPrefix(line, indent) {
			entries[len(entries)-1] += "\n" + line
		} else {
			entries = append(entries, line)
		}
	}
	return entries
}
