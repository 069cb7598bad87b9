package session

import (
	"fmt"
	"slices"

	"holdfast/core/claude/transcript"
	"holdfast/core/sys/hint"
	"holdfast/core/sys/safefile"
	"holdfast/core/text"
)

// A Receipt says what a pin, a drop or a reset did.
type Receipt struct {
	First, Last int               // These are the lines that were acted on.
	Count       int               // This many messages and tool calls were pinned, dropped or reset.
	Text        string            // This is the first of them. It is masked, but not shortened.
	TooMany     int               // This many earlier messages were not pinned, because no snapshot could hold them.
	Unpinned    int               // This many pins were removed.
	Changes     []safefile.Change // safefile.Undo takes these back.
}

// Lines writes the receipt's lines as L12 or L12-40.
func (r Receipt) Lines() string {
	if r.First == r.Last {
		return fmt.Sprintf("L%d", r.First)
	}
	return fmt.Sprintf("L%d-%d", r.First, r.Last)
}

// Pinned reports whether a line, or a sentence of it, is pinned.
func (s *Session) Pinned(line int) bool { return s.Marks.Pinned(line) }

// Dropped reports whether a line is dropped.
func (s *Session) Dropped(line int) bool { return s.Marks.Dropped(line) }

// MarksPath is the file that holds the session's marks.
func (s *Session) MarksPath() string { return s.Project.Store().MarksPath(s.ID) }

// EventAt is what a line holds. A tool's result stands for its call, and a queued message for its delivery.
func (s *Session) EventAt(line int) (*transcript.Event, error) {
	if events := s.Transcript.Range(line, line); len(events) > 0 {
		// A line can hold both the user's words and a notice from Claude Code. The words come first.
		spoken := slices.IndexFunc(events, func(e transcript.Event) bool { return e.Speech() })
		return &events[max(0, spoken)], nil
	}
	for i := range s.Transcript.Events {
		e := &s.Transcript.Events[i]
		isResult := e.Kind == transcript.ToolCall && e.Result != nil && e.Result.Line == line
		if isResult || line > 0 && e.QueuedAt == line {
			return e, nil
		}
	}
	return nil, s.nothingAt(line, line)
}

func (s *Session) nothingAt(first, last int) error {
	return hint.Errorf("holdfast show "+ShortID(s.ID)+" prints the lines that hold something",
		"%s holds no message or tool call; the session has %s",
		Receipt{First: first, Last: last}.Lines(), text.Count(s.Transcript.Lines, "line"))
}

// selectLines gives the events on some lines, and a receipt for them. One line is read as EventAt reads it.
// A range stops at the transcript's end, so that it never covers what is said later.
func (s *Session) selectLines(first, last int) ([]transcript.Event, Receipt, error) {
	events := s.Transcript.Range(first, last)
	if len(events) == 0 || first == last {
		e, err := s.EventAt(first)
		if err != nil {
			return nil, Receipt{}, s.nothingAt(first, last)
		}
		return []transcript.Event{*e}, Receipt{First: e.Line, Last: e.Line}, nil
	}
	return events, Receipt{First: first, Last: min(last, s.Transcript.Lines)}, nil
}

// DropRange keeps the lines from first to last out of every snapshot, and removes their pins.
func (s *Session) DropRange(first, last int) (Receipt, error) {
	events, receipt, err := s.selectLines(first, last)
	if err != nil {
		return receipt, err
	}
	first, last = receipt.First, receipt.Last
	receipt.Count = len(events)
	receipt.Text = QuoteOf(&events[0])
	receipt.Changes, err = s.updateMarks(func(m *transcript.Marks) error {
		if err := s.guard(m.Pins, first, last, "pinned"); err != nil {
			return err
		}
		kept := without(m.Pins, first, last)
		receipt.Unpinned = len(m.Pins) - len(kept)
		m.Pins = kept

		drops := []transcript.Mark{{Line: first, Through: last, ByModel: s.byModel()}}
		// A message that was queued in the range but delivered after it is shown outside it, and was not meant.
		for _, e := range s.Transcript.Range(last+1, s.Transcript.Lines) {
			if e.QueuedAt > 0 {
				drops = without(drops, e.QueuedAt, e.QueuedAt)
			}
		}
		for _, old := range m.Drops {
			if !s.mayChange(old) { // The user's drop stays the user's.
				drops = without(drops, old.Line, old.LastLine())
			}
		}
		for _, drop := range drops {
			m.Drops = without(m.Drops, drop.Line, drop.LastLine())
		}
		m.Drops = append(m.Drops, drops...)
		return nil
	})
	return receipt, err
}

// ResetRange removes the pins and drops from the lines from first to last.
func (s *Session) ResetRange(first, last int) (Receipt, error) {
	_, receipt, err := s.selectLines(first, last)
	if err != nil { // A mark can outlive what was on its line, and it can still be removed.
		receipt = Receipt{First: first, Last: last}
	}
	first, last = receipt.First, receipt.Last
	marked := func(m transcript.Mark) bool { return m.Overlaps(first, last) }
	if !slices.ContainsFunc(slices.Concat(s.Marks.Pins, s.Marks.Drops), marked) {
		return receipt, nil
	}
	for _, e := range s.Transcript.Range(first, last) {
		if s.Pinned(e.Line) || s.Dropped(e.Line) {
			receipt.Count++
		}
	}
	receipt.Changes, err = s.updateMarks(func(m *transcript.Marks) error {
		if err := s.guard(m.Pins, first, last, "pinned"); err != nil {
			return err
		}
		if err := s.guard(m.Drops, first, last, "dropped"); err != nil {
			return err
		}
		m.Pins = without(m.Pins, first, last)
		m.Drops = without(m.Drops, first, last)
		return nil
	})
	return receipt, err
}

// without takes the lines from first to last out of the marks. A range that reaches further keeps the rest.
func without(marks []transcript.Mark, first, last int) []transcript.Mark {
	var kept []transcript.Mark
	for _, mark := range marks {
		if !mark.Overlaps(first, last) {
			kept = append(kept, mark)
			continue
		}
		if mark.Line < first {
			kept = append(kept, transcript.Mark{Line: mark.Line, Through: first - 1, ByModel: mark.ByModel})
		}
		if mark.LastLine() > last {
			kept = append(kept, transcript.Mark{Line: last + 1, Through: mark.Through, ByModel: mark.ByModel})
		}
	}
	return kept
}

// byModel reports whether this process was started from inside Claude Code, where the model runs commands.
func (s *Session) byModel() bool { return s.Project.Env.InsideHost }

// mayChange is the rule that the model can change only its own marks, while the user can change any.
func (s *Session) mayChange(mark transcript.Mark) bool { return mark.ByModel || !s.byModel() }

// guard returns an error if the model is about to undo one of the user's marks on some lines.
func (s *Session) guard(marks []transcript.Mark, first, last int, verb string) error {
	for _, mark := range marks {
		if mark.Overlaps(first, last) && !s.mayChange(mark) {
			return usersMark(fmt.Sprintf("%s L%d", verb, max(first, mark.Line)))
		}
	}
	return nil
}

func usersMark(did string) error {
	return hint.Errorf("the user can change it with holdfast in a terminal of their own",
		"the user %s, and that cannot be changed from inside Claude Code", did)
}

// updateMarks makes one change to the stored marks, which one safefile.Undo takes back.
func (s *Session) updateMarks(change func(*transcript.Marks) error) ([]safefile.Change, error) {
	s.settleBranches()
	return safefile.Changed(s.Project.Store().UpdateMarks(s.ID, s.Marks, func(m *transcript.Marks) error {
		followQueue(s.Transcript, m)
		if err := change(m); err != nil {
			return err
		}
		for i, drop := range m.Drops {
			if drop.Through == drop.Line {
				m.Drops[i].Through = 0
			}
			if events := s.Transcript.Range(drop.Line, drop.Line); len(events) > 0 {
				m.Drops[i].Record = events[0].ID
			}
		}
		return nil
	}))
}
