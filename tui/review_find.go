package tui

import (
	"slices"
	"strings"

	"holdfast/core/claude/transcript"
	"holdfast/core/conversation"
	"holdfast/core/conversation/load"
	"holdfast/core/session"
	"holdfast/core/snapshot/work"
	"holdfast/core/text"
	"holdfast/tui/widget"
)

// This file looks through the transcript for a text or an error, also in what is folded, and brings it into view.

// An eventTest may read the transcript's file. It returns the words to show, if it knows them.
type eventTest func(e *conversation.Event, details *load.Details) (words string, passed bool)

// search returns a search for the events that pass a test. It works on the rows as they are now.
func (p *transcriptPane) search(test eventTest) rowSearch {
	s, rows := p.session, p.rows
	return func(w walk, from, to int) *hit {
		details := load.DetailsOf(s.Path, s.Conversation)
		defer details.Close()
		for step := from; step < to; step++ {
			index := w.row(step)
			r := rows[index]
			switch {
			case r.isGroup() && r.unfolded: // Its calls are rows of their own.
				continue
			case !r.isGroup() && w.skips(step): // The calls of a folded group have not been seen yet.
				continue
			}
			order := slices.All(r.events)
			if w.direction < 0 {
				order = slices.Backward(r.events)
			}
			for call, e := range order {
				if words, passed := test(e, details); passed {
					return &hit{index, call, words}
				}
			}
		}
		return nil
	}
}

// searchText returns a search through what the rows show when they are unfolded.
func (p *transcriptPane) searchText(query string) rowSearch {
	s, matches, inCall := p.session, markdownMatcher(query), textMatcher(query, text.OneLine)
	return p.search(func(e *conversation.Event, details *load.Details) (string, bool) {
		if matches(eventText(s, e)) {
			return "", true
		}
		if e.Kind != transcript.ToolCall {
			return "", false
		}
		if details.Mentions(e, inCall) {
			detail, _ := details.Of(e) // An unfolded row shows any error.
			if inCall(detail.Input.Head(unfoldedBytes).String()) || inCall(detail.Output.Head(unfoldedBytes).String()) {
				return "", true
			}
		}
		return "", slices.ContainsFunc(s.Viewer().Subagent(e), func(step session.Line) bool { return matches(step.Text) })
	})
}

func eventText(s *session.Session, e *conversation.Event) string {
	if e.Kind == transcript.ToolCall {
		target := work.Relative(e.Call.Target.String(), s.Conversation.LaunchDir)
		return e.Call.Tool + " " + rowLabel(e) + " " + text.Head(target, unfoldedBytes)
	}
	return e.Occasion() + "\n" + rowLabel(e) + "\n" + e.Text.Head(unfoldedBytes).String()
}

// showMatch selects the row of a text that was found, and starts to bring the text into view.
func (t *reviewTab) showMatch(found hit) {
	t.transcript.jumpToCall(found.row, found.call)
	t.mark(nil)
	t.seeking = true
}

// goToError unfolds the next (1) or the previous (-1) error. It wraps around the ends.
func (t *reviewTab) goToError(direction int) {
	m, p := t.m, &t.transcript
	search := p.search(func(e *conversation.Event, details *load.Details) (string, bool) {
		return work.Failure(e, details.Printed)
	})
	start := p.list.Cursor
	w := walk{start: start, count: p.list.Count, direction: direction, skipsStart: true}
	m.find.run(w, search, func(found *hit) {
		if found == nil {
			m.flash.say("No tool call failed in this session.")
			return
		}
		if (found.row-start)*direction < 0 {
			m.flash.warn("There is no further error, so the search went on from the other end.")
		}
		t.focus = 0
		m.layout()
		p.jumpToCall(found.row, found.call)
		p.peek()
		t.mark(widget.NewMatcher(strings.Trim(found.words, text.Ellipsis)))
	})
}

// mark highlights some words of the transcript's selected row and brings them into view, until the cursor moves.
func (t *reviewTab) mark(words *widget.Matcher) {
	t.marked, t.markedLine = words, t.transcript.selectedLine()
	t.seeking = words != nil
}

// jumpToCall selects a row or, if it is a group, one of its calls.
func (p *transcriptPane) jumpToCall(index, call int) {
	if index < len(p.rows) && p.rows[index].isGroup() {
		p.setUnfolded(index, true)
		index += 1 + call
	}
	p.list.Jump(index)
}

// peek unfolds the selected row, and folds the call that it unfolded before, so that a search leaves no trail.
func (p *transcriptPane) peek() {
	r, ok := p.selected()
	if !ok || r.unfolded {
		return
	}
	delete(p.unfolded, p.peeked)
	p.setUnfolded(p.list.Cursor, true)
	if r.event().Kind == transcript.ToolCall && !r.isGroup() {
		p.peeked = p.idOf(p.list.Cursor)
		p.list.Jump(p.list.Cursor)
	}
}

// seekMatch takes one step towards the match in the selected row: it scrolls to the match, or unfolds what hides
// it. It reports whether another step is needed.
func (p *transcriptPane) seekMatch(matcher *widget.Matcher) bool {
	r, ok := p.selected()
	if !ok {
		return false
	}
	if line := matcher.FirstLine(p.list.RowLines(p.list.Cursor)); line >= 0 {
		p.list.RevealLine(line)
		return false
	}
	p.peek()
	return !r.unfolded
}
