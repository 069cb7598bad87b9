package tui

import (
	"fmt"
	"slices"
	"strings"

	"holdfast/core/claude/transcript"
	"holdfast/core/conversation"
	"holdfast/core/conversation/load"
	"holdfast/core/snapshot/work"
	"holdfast/core/text"
	"holdfast/tui/widget"
)

// This file has the lists that lead into the transcript: the prompts, and the changed files.

// showOutline lists the user's prompts, and starts at the one that the cursor is under.
func (t *reviewTab) showOutline() {
	m, p := t.m, &t.transcript
	var prompts conversation.Events
	current := 0
	for _, r := range p.rows {
		if e := r.event(); e.Speaker == conversation.User && !e.Rewound {
			if e.Line <= p.selectedLine() {
				current = len(prompts)
			}
			prompts = append(prompts, e)
		}
	}
	if prompts == nil {
		m.flash.warn("There is no prompt of yours here.")
		return
	}
	draw := func(row, width int) []string {
		e := prompts[row]
		prefix := " " + m.theme.Muted.Render(p.lineLabel(e.Line)+widget.Fit(clockTime(e.Time), len("Jan 22 15:04  ")))
		return []string{prefix + widget.Dotted(e.Text.Excerpt(width), m.theme.Muted.Render(e.Occasion()))}
	}
	rows := widget.RowsOf(prompts, draw, func(e *conversation.Event) string { return e.Text.String() })
	m.dialog.pick("Your prompts", rows, func(row int) { t.goToLine(prompts[row].Line) })
	m.dialog.startAt(current)
}

func (t *reviewTab) showChanges() {
	m, s := t.m, t.m.data.session
	m.jobs.start(blockingJob, func() result {
		files := s.Work().Changed
		return func() { t.pickFile(files, 0) }
	})
}

func (t *reviewTab) pickFile(files []work.Change, start int) {
	m := t.m
	if files == nil {
		m.flash.say("This session changed no file that holdfast can name.")
		return
	}
	draw := func(row, width int) []string {
		count := m.theme.Muted.Render(widget.Fit(text.Count(len(files[row].Lines), "change"), len("100 changes ")))
		return widget.Hang(" "+count, text.OneLine(files[row].Path), width)
	}
	rows := widget.RowsOf(files, draw, func(f work.Change) string { return f.Path })
	m.dialog.pick("Changed files · the latest first", rows, func(row int) {
		t.pickDiff(files[row], func() { t.pickFile(files, row) })
	})
	m.dialog.startAt(start)
}

// pickDiff shows a file's diffs in their order. Choosing one unfolds it in the transcript.
func (t *reviewTab) pickDiff(file work.Change, back func()) {
	m, s, p := t.m, t.m.data.session, &t.transcript
	m.jobs.start(blockingJob, func() result {
		details := load.DetailsOf(s.Path, s.Conversation)
		defer details.Close()
		var calls conversation.Events
		for _, line := range slices.Backward(file.Lines) {
			if e := s.Conversation.Everything.At(line); e != nil {
				calls = append(calls, e)
			}
		}
		diffs := make([]load.Detail, len(calls))
		for i, e := range calls {
			if e.Kind == transcript.ToolCall {
				diffs[i], _ = details.Of(e) // The transcript's row shows any error.
			}
		}
		draw := func(row, width int) []string {
			e, diff := calls[row], diffs[row]
			title := " " + m.theme.Title.Render(widget.Dotted(fmt.Sprint("L", e.Line), e.Occasion(), clockTime(e.Time)))
			lines := paintInput(m.theme, diff.Input.Head(foldedBytes).String(), diff.IsDiff, width-1)
			if len(diff.Input.String()) > foldedBytes {
				lines = append(lines, m.theme.Muted.Render(foldMark(false)+"enter shows the rest"))
			}
			return append(widget.Spaced(row, title), widget.Indent(" ", lines)...)
		}
		rows := widget.RowsOf(diffs, draw, func(d load.Detail) string { return strings.TrimSpace(d.Input.String()) })
		return func() {
			m.dialog.pick(text.OneLine(file.Path), rows, func(row int) {
				t.goToLine(calls[row].Line)
				p.peek()
			})
			m.dialog.picker.back = back
		}
	})
}
