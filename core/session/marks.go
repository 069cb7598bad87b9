package session

import (
	"fmt"
	"slices"

	"holdfast/core/conversation"
	"holdfast/core/sys/hint"
	"holdfast/core/sys/safefile"
)

// A Marker changes the marks of a session. The session itself stays as it is: load it again to see the change.
type Marker struct {
	session *Session
	// byModel means that this process was started from inside Claude Code, where the model runs commands.
	byModel bool
}

// Marker returns the marker of the session.
func (s *Session) Marker() Marker { return Marker{s, s.Project.Env.InsideHost} }

// A Receipt says what a pin, a drop or a reset did.
type Receipt struct {
	First, Last int               // the lines that were acted on
	Count       int               // the messages and tool calls among them
	Text        conversation.Text // the first of those, whole
	TooMany     int               // earlier messages that were not pinned, because no snapshot could hold them
	Unpinned    int               // pins that were removed
	Changes     []safefile.Change // for safefile.Undo
}

// Lines writes the receipt's lines as L12 or L12-40.
func (r Receipt) Lines() string {
	if r.First == r.Last {
		return fmt.Sprintf("L%d", r.First)
	}
	return fmt.Sprintf("L%d-%d", r.First, r.Last)
}

// selectLines gives the events on some lines, and a receipt for them. One line is read as EventAt reads it.
func (k Marker) selectLines(first, last int) (conversation.Events, Receipt, error) {
	c := k.session.Conversation
	if events := c.Everything.Range(first, last); len(events) > 0 && first < last {
		return events, Receipt{First: first, Last: min(last, c.Lines)}, nil
	}
	e := c.Everything.At(first)
	if e == nil {
		return nil, Receipt{}, k.session.nothingAt(first, last)
	}
	return conversation.Events{e}, Receipt{First: e.Line, Last: e.Line}, nil
}

// Drop keeps the lines from first to last out of every snapshot, and removes their pins.
func (k Marker) Drop(first, last int) (Receipt, error) {
	events, receipt, err := k.selectLines(first, last)
	if err != nil {
		return receipt, err
	}
	receipt.Count = len(events)
	receipt.Text = k.quote(events[0])
	receipt.Changes, err = k.update(func(m *conversation.Marks) (err error) {
		if receipt.Unpinned, err = k.unpin(m, receipt); err != nil {
			return err
		}
		drop := conversation.Drop{After: k.latest(), ByModel: k.byModel}
		for _, e := range events {
			// The user's drop stays the user's, and the user takes over the model's.
			if !m.Dropped(e.Line) || m.DroppedByModel(e.Line) && !k.byModel {
				drop.Records = append(drop.Records, e.ID)
			}
		}
		if drop.Records != nil {
			m.Drops = append(m.Drops, drop)
		}
		return nil
	})
	return receipt, err
}

// Reset removes the pins and drops from the lines from first to last.
func (k Marker) Reset(first, last int) (Receipt, error) {
	_, receipt, err := k.selectLines(first, last)
	if err != nil { // A pin outlives its transcript, and can still be removed.
		receipt = Receipt{First: first, Last: last}
	}
	marks := k.session.Marks
	for _, e := range k.session.Conversation.Everything.Range(receipt.First, receipt.Last) {
		if marks.Pinned(e.Line) || marks.Dropped(e.Line) {
			receipt.Count++
		}
	}
	isWithin := func(pin conversation.Mark) bool { return pin.Within(receipt.First, receipt.Last) }
	if receipt.Count == 0 && !slices.ContainsFunc(marks.Pins, isWithin) {
		return receipt, nil
	}
	receipt.Changes, err = k.update(func(m *conversation.Marks) error {
		if _, err := k.unpin(m, receipt); err != nil {
			return err
		}
		return k.undrop(m, receipt)
	})
	return receipt, err
}

// unpin removes the pins from the receipt's lines, and counts them.
func (k Marker) unpin(m *conversation.Marks, lines Receipt) (count int, err error) {
	var kept []conversation.Mark
	for _, pin := range m.Pins {
		switch {
		case !pin.Within(lines.First, lines.Last):
			kept = append(kept, pin)
		case !k.mayChange(pin):
			return 0, usersMark(fmt.Sprint("pinned L", pin.Line))
		}
	}
	count = len(m.Pins) - len(kept)
	m.Pins = kept
	return count, nil
}

// undrop removes the drops from the receipt's lines.
func (k Marker) undrop(m *conversation.Marks, lines Receipt) error {
	ids := map[string]bool{}
	for _, e := range k.session.Conversation.Everything.Range(lines.First, lines.Last) {
		if k.byModel && m.Dropped(e.Line) && !m.DroppedByModel(e.Line) {
			return usersMark(fmt.Sprint("dropped L", e.Line))
		}
		ids[e.ID], ids[e.QueuedID] = true, true
	}
	for i, drop := range m.Drops {
		m.Drops[i].Records = slices.DeleteFunc(drop.Records, func(id string) bool { return ids[id] })
	}
	m.Drops = slices.DeleteFunc(m.Drops, func(d conversation.Drop) bool { return len(d.Records) == 0 && d.Line == 0 })
	return nil
}

// mayChange is the rule that the model can change only its own marks, while the user can change any.
func (k Marker) mayChange(mark conversation.Mark) bool { return mark.ByModel || !k.byModel }

func usersMark(did string) error {
	return hint.Errorf("the user can change it with holdfast in a terminal of their own",
		"the user %s, and that cannot be changed from inside Claude Code", did)
}

// latest is the id of the session's latest event, or "".
func (k Marker) latest() string {
	c := k.session.Conversation
	if e := c.Everything.LatestAt(c.Lines); e != nil {
		return e.ID
	}
	return ""
}

// update makes one change to the stored marks, which one safefile.Undo takes back.
func (k Marker) update(change func(*conversation.Marks) error) ([]safefile.Change, error) {
	s := k.session
	settleBranches(s.Project, s.ID)
	return safefile.Changed(s.Project.Store().UpdateMarks(s.ID, s.Marks, func(m *conversation.Marks) error {
		*m, _ = m.Place(s.Conversation)
		return change(m)
	}))
}
