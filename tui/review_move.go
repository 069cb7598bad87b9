package tui

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/charmbracelet/x/ansi"
	"golang.org/x/text/width"

	"holdfast/core/conversation"
	"holdfast/tui/widget"
)

// followFocusedPane moves the other pane's cursor when the focused pane's cursor has moved.
func (t *reviewTab) followFocusedPane() {
	if t.transcript.list.Count == 0 || t.m.data.ranking {
		return
	}
	if t.focus == 0 && t.transcript.selectedLine() != t.lastLine {
		t.snapshot.follow(t.transcript.selectedLine())
	}
	if t.transcript.selectedLine() != t.markedLine {
		t.marked = nil
	}
	item := t.snapshot.atCursor()
	// After a rescue, another sentence of the same message can take the item's place.
	moved := item.Line != t.lastItem.Line || item.Text != t.lastItem.Text
	if t.focus == 1 && moved && item.Line > 0 {
		t.transcript.list.Select(t.transcript.indexOf(rowID{line: item.Line}))
		t.mark(widget.NewMatcher(widget.Unmark(unbrokenPart(t.snapshot.partAtCursor()))))
	}
	t.lastLine = t.transcript.selectedLine()
	t.lastItem = item
}

// unbrokenPart returns the part of a sentence that the transcript shows in one piece. Of a table row, that is the
// first cell that holds more than a number or a mark.
func unbrokenPart(sentence string) string {
	const minCellWidth = 6
	if strings.HasPrefix(sentence, "|") {
		for cell := range strings.SplitSeq(sentence, "|") {
			if ansi.StringWidth(strings.TrimSpace(cell)) >= minCellWidth {
				return cell
			}
		}
	}
	return widget.TrimLineMark(sentence)
}

// goToLine selects a line of the transcript. If the session is still loading, it does so afterwards.
func (t *reviewTab) goToLine(line int) {
	t.wantedLine = line
	if line == 0 || t.transcript.list.Count == 0 {
		return
	}
	t.wantedLine = 0
	t.focus = 0
	t.m.layout()
	t.transcript.jumpToLine(line)
	t.seeking = t.m.find.matcher != nil
}

// showLine switches to Review and selects the line that an item quotes.
func (t *reviewTab) showLine(line int) {
	if line == 0 {
		t.m.flash.warn("This item has no line in the transcript.")
		return
	}
	t.m.showTab(t)
	t.goToLine(line)
}

func (t *reviewTab) askLine() {
	m := t.m
	last := m.data.session.Conversation.Lines
	goTo := func(typed string) {
		line, err := strconv.Atoi(strings.TrimLeft(width.Fold.String(typed), "Ll"))
		if err != nil || line < 1 || line > m.data.session.Conversation.Lines {
			m.dialog.prompt.input.Error = fmt.Sprintf("type a number from 1 to %d", last)
			return
		}
		m.dialog.close()
		t.goToLine(line)
	}
	m.dialog.ask(prompt{title: fmt.Sprintf("Go to a line, from 1 to %d", last), verb: "go", onConfirm: goTo}, "")
}

// jumpToPrompt selects the user's next (1) or previous (-1) prompt.
func (t *reviewTab) jumpToPrompt(direction int) {
	t.focus = 0
	t.m.layout()
	p := &t.transcript
	for index := p.list.Cursor + direction; index >= 0 && index < len(p.rows); index += direction {
		if p.rows[index].event().Speaker == conversation.User {
			p.list.Jump(index)
			return
		}
	}
	t.m.flash.warn("There is no further prompt in that direction.")
}
