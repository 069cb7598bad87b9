package conversation

// This file keeps marks on what they were put on. Lines move when a transcript is pruned or copied, and when a
// message leaves the queue, so a mark names the id of a record.

import (
	"cmp"
	"math"
	"slices"

	"holdfast/core/claude/transcript"
)

// Marks holds the pins, drops, notes and prep of one session. holdfast never deletes them by itself.
type Marks struct {
	Pins  []Mark `json:"pins,omitempty"`
	Drops []Drop `json:"drops,omitempty"`
	Notes []Mark `json:"notes,omitempty"`
	Prep  Mark   `json:"prep,omitzero"`
	// Secrets are those that a mark named and the transcript does not. They outlast the mark.
	Secrets []Fingerprint `json:"secrets,omitempty"`

	// dropped maps each dropped line to whether it was the model that dropped it. Place fills it in.
	dropped map[int]bool
}

// A Mark is a pin, a note or a prep.
type Mark struct {
	// Record is the id of the pinned event. For a note or a prep it is that of the session's latest event then.
	Record string `json:"record,omitempty"`
	// Line is where Place last found Record, or 0 if the transcript no longer has it.
	Line int `json:"line"`
	// After is the id of the session's latest event when a pin was made.
	After string `json:"after,omitempty"`
	Text  Text   `json:"text,omitzero"`
	// Sentence means that only Text is pinned, and not its whole line.
	Sentence bool `json:"sentence,omitzero"`
	// Label is printed before a pin. Source says whose words the pin quotes.
	Label  Text    `json:"speaker,omitzero"`
	Source Speaker `json:"source,omitempty"`
	// ByModel means that the mark was made from inside Claude Code, and so perhaps not by the user.
	ByModel bool `json:"by_model,omitzero"`
	// From is the session that Line belongs to, if the pin was made before a /clear.
	From string `json:"from,omitempty"`
}

// A Drop is some events that were dropped together.
type Drop struct {
	Records []string `json:"records,omitempty"`
	After   string   `json:"after,omitempty"` // as for a pin
	ByModel bool     `json:"by_model,omitzero"`
	LineRange
}

// A LineRange is how format 1 stored a drop. Place turns it into records, once it has the transcript.
type LineRange struct {
	Line    int    `json:"line,omitzero"`
	Through int    `json:"through,omitzero"`
	Record  string `json:"record,omitempty"` // the id of the event on Line, if it has one
}

// Within reports whether a pin is on one of this session's lines from first to last.
func (m Mark) Within(first, last int) bool {
	return m.From == "" && m.Line > 0 && first <= m.Line && m.Line <= last
}

// Pinned reports whether a line, or a sentence of it, is pinned.
func (m Marks) Pinned(line int) bool {
	return slices.ContainsFunc(m.Pins, func(pin Mark) bool { return pin.Within(line, line) })
}

// Dropped reports whether a line is dropped.
func (m Marks) Dropped(line int) bool {
	_, dropped := m.dropped[line]
	return dropped
}

// DroppedByModel reports whether a line is dropped, but not by the user.
func (m Marks) DroppedByModel(line int) bool { return m.dropped[line] }

// IsEmpty reports whether nothing is marked.
func (m Marks) IsEmpty() bool {
	return len(m.Pins)+len(m.Drops)+len(m.Notes) == 0 && m.Prep.Text.IsEmpty()
}

// Place returns a copy of the marks as they stand in a conversation: each on its line, and masked with all that is now
// known to be secret. It reports whether they should be stored again, because they had no anchor or held a secret.
func (m Marks) Place(c *Conversation) (placed Marks, outdated bool) {
	placed.Secrets = slices.Clone(m.Secrets)
	if m.IsEmpty() {
		return placed, false
	}
	p := placer{c: c, events: c.Everything.byID()}
	for _, pin := range m.Pins {
		placed.Pins = append(placed.Pins, p.mark(pin, c.Everything.At))
	}
	for _, note := range m.Notes {
		placed.Notes = append(placed.Notes, p.mark(note, c.Everything.LatestAt))
	}
	placed.Prep = p.mark(m.Prep, c.Everything.LatestAt)
	placed.dropped = map[int]bool{}
	for _, drop := range m.Drops {
		drop = p.anchorDrop(drop)
		placed.Drops = append(placed.Drops, drop)
		for _, id := range drop.Records {
			if e := p.events[id]; e != nil {
				byModel, known := placed.dropped[e.Line]
				placed.dropped[e.Line] = drop.ByModel && (byModel || !known)
			}
		}
	}
	return placed, p.outdated
}

type placer struct {
	c        *Conversation
	events   map[string]*Event
	outdated bool
}

// mark places a pin, a note or a prep. One that has only a line gets the record that eventAt finds there.
func (p *placer) mark(stored Mark, eventAt func(line int) *Event) Mark {
	m := stored
	m.Text = p.c.Secrets.Mask(m.Text.masked)
	m.Label = p.c.Secrets.Mask(m.Label.masked)
	if m.Record == "" && m.From == "" && m.Line > 0 {
		if e := eventAt(m.Line); e != nil {
			m.Record = e.ID
		}
	}
	p.outdated = p.outdated || m != stored
	if m.Record == "" || m.From != "" || len(p.events) == 0 { // Without a transcript, the last known line stands.
		return m
	}
	m.Line = 0
	if e := p.events[m.Record]; e != nil {
		m.Line = e.Line
	}
	return m
}

// anchorDrop turns a range of lines into records. If its first record has moved, the whole range has.
func (p *placer) anchorDrop(drop Drop) Drop {
	old := drop.LineRange
	start := p.events[old.Record]
	if old.Line == 0 || len(p.events) == 0 || old.Record != "" && start == nil {
		drop.Records = slices.Clone(drop.Records)
		return drop
	}
	first, last := old.Line, max(old.Line, old.Through)
	if start != nil {
		first, last = start.Line, last+start.Line-first
	}
	anchored := Drop{ByModel: drop.ByModel}
	for _, e := range p.c.Everything {
		if line := cmp.Or(e.QueuedAt, e.Line); first <= line && line <= last || first <= e.Line && e.Line <= last {
			anchored.Records = append(anchored.Records, e.ID)
		}
	}
	p.outdated = true
	return anchored
}

// byID finds an event by its own id, and a delivered message also by the id that it had in the queue.
func (events Events) byID() map[string]*Event {
	found := make(map[string]*Event, len(events))
	for _, e := range events {
		found[e.ID] = e
		if e.QueuedID != "" {
			found[e.QueuedID] = e
		}
	}
	return found
}

// SharedWith counts the events that another session has too, because one is a copy of the other.
func (events Events) SharedWith(other Events) (count int) {
	ids := other.byID()
	for _, e := range events {
		if ids[e.ID] != nil {
			count++
		}
	}
	return count
}

// LatestAt returns the last event up to a line, or nil. It passes over queued messages, which may still move.
func (events Events) LatestAt(line int) *Event {
	for _, e := range slices.Backward(events.Range(0, line)) {
		if e.Via != transcript.MidTurn {
			return e
		}
	}
	return nil
}

// Inherited returns the marks that a copy of a session takes over: those on what was said before the two parted.
// The marks must have been placed in the original. If the copy does not name the original, the two may be the
// other way round, so only marks that were also made before they parted count.
func (m Marks) Inherited(original, copied *Conversation, named bool) (kept Marks) {
	kept.Secrets = m.Secrets
	inOriginal, inCopy := original.Everything.byID(), copied.Everything.byID()
	parted := math.MaxInt // the line of the original's first message that came too late for the copy
	for _, e := range slices.Backward(original.Everything) {
		if inCopy[e.ID] != nil {
			break
		}
		if e.IsMessage() {
			parted = e.Line
		}
	}
	isEarlier := func(id string) bool {
		// A copy may start at a compaction, and so lack an early record. The original's transcript may be gone.
		return inCopy[id] != nil || inOriginal[id] != nil && inOriginal[id].Line < parted
	}
	counts := func(after string) bool { return named || after == "" || isEarlier(after) }
	for _, pin := range m.Pins {
		if pin.From != "" || isEarlier(pin.Record) && counts(pin.After) {
			kept.Pins = append(kept.Pins, pin)
		}
	}
	for _, drop := range m.Drops {
		if counts(drop.After) {
			kept.Drops = append(kept.Drops, drop)
		}
	}
	for _, note := range m.Notes {
		if inOriginal[note.Record] == nil || isEarlier(note.Record) {
			kept.Notes = append(kept.Notes, note)
		}
	}
	return kept
}
