package session

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"holdfast/core/claude"
	"holdfast/core/hint"
	"holdfast/core/redact"
	"holdfast/core/safefile"
	"holdfast/core/snapshot"
	"holdfast/core/text"
	"holdfast/core/transcript"
)

// loadMarks gives the session's own marks. A fork without any has its parent's, as far as it shares their lines.
func (s *Session) loadMarks() (transcript.Marks, error) {
	const generations = 8
	store, parent := s.Project.Store(), s.Transcript.ForkedFrom
	marks, found, err := store.Marks(s.ID)
	if found || err != nil {
		return marks, err
	}
	for range generations {
		if parent == "" || err != nil {
			break
		}
		if marks, found, err = store.Marks(parent); found {
			return s.inherit(marks), nil
		}
		glance, _ := claude.Peek(s.Project.Env.Transcript(parent))
		parent = glance.ForkedFrom
	}
	return marks, err
}

// inherit moves marks to this transcript's lines: a fork copies records, but not their places.
func (s *Session) inherit(parents transcript.Marks) transcript.Marks {
	lines := map[string]int{}
	for _, e := range s.Transcript.Events {
		lines[e.ID] = e.Line
	}
	move := func(marks []transcript.Mark) (moved []transcript.Mark) {
		for _, mark := range marks {
			if mark.From == "" {
				mark.Line = lines[mark.Record]
			}
			if mark.From != "" || mark.Record != "" && mark.Line > 0 {
				moved = append(moved, mark)
			}
		}
		return moved
	}
	for i := range parents.Notes {
		parents.Notes[i].Line = 0
	}
	return transcript.Marks{Pins: move(parents.Pins), Drops: move(parents.Drops), Notes: parents.Notes}
}

func (s *Session) updateMarks(change func(*transcript.Marks)) ([]safefile.Change, error) {
	return safefile.Changed(s.Project.Store().UpdateMarks(s.ID, s.Marks, change))
}

// EventAt is what a line holds. A tool's result stands for its call.
func (s *Session) EventAt(line int) (*transcript.Event, error) {
	if events := s.Transcript.Range(line, line); len(events) > 0 {
		spoken := slices.IndexFunc(events, func(e transcript.Event) bool { return e.Speech() }) // rather than the host's beside it
		return &events[max(0, spoken)], nil
	}
	for i := range s.Transcript.Events {
		if e := &s.Transcript.Events[i]; e.Result != nil && e.Result.Line == line {
			return e, nil
		}
	}
	return nil, hint.Errorf("holdfast show "+ShortID(s.ID)+" prints the lines that hold something", "L%d of %d holds no message or tool call", line, s.Transcript.Lines)
}

func on(line int) func(transcript.Mark) bool {
	return func(m transcript.Mark) bool { return m.Line == line && m.From == "" }
}

func without(marks []transcript.Mark, line int) []transcript.Mark {
	return slices.DeleteFunc(marks, on(line))
}

// Pin always carries a line, or one of its sentences. It returns the text that is pinned.
func (s *Session) Pin(e *transcript.Event, sentence string) (string, []safefile.Change, error) {
	pins := []transcript.Mark{snapshot.PinOf(e, sentence)}
	for _, other := range s.Transcript.Range(e.Line, e.Line) { // answers to several questions share a line
		if sentence == "" && other.Via == transcript.Answer && other.About != e.About {
			pins = append(pins, snapshot.PinOf(&other, ""))
		}
	}
	changes, err := s.updateMarks(func(m *transcript.Marks) {
		m.Drops = without(m.Drops, e.Line)
		m.Pins = slices.DeleteFunc(m.Pins, func(old transcript.Mark) bool {
			return old.Line == e.Line && old.From == "" && (sentence == "" || !old.Sentence || old.Text == sentence)
		})
		m.Pins = append(m.Pins, pins...)
	})
	return pins[0].Text, changes, err
}

// SentenceWith is the one sentence of a message that holds some words.
func SentenceWith(e *transcript.Event, words string) (string, error) {
	holds := text.NewFinder(words).In
	found := slices.DeleteFunc(snapshot.Sentences(e.Text), func(sentence string) bool { return !holds(sentence) })
	if len(found) != 1 {
		return "", hint.Errorf("give words that exactly one sentence holds", "%s of L%d hold %q", text.Count(len(found), "sentence"), e.Line, words)
	}
	return found[0], nil
}

// Drop never carries a line.
func (s *Session) Drop(e *transcript.Event) ([]safefile.Change, error) {
	return s.updateMarks(func(m *transcript.Marks) {
		m.Pins = without(m.Pins, e.Line)
		m.Drops = append(without(m.Drops, e.Line), transcript.Mark{Line: e.Line, Record: e.ID, ByModel: s.Project.Env.InsideHost})
	})
}

// Reset leaves a line to the ranking again.
func (s *Session) Reset(line int) ([]safefile.Change, error) {
	return s.updateMarks(func(m *transcript.Marks) { m.Pins, m.Drops = without(m.Pins, line), without(m.Drops, line) })
}

// Note adds a line of one's own.
func (s *Session) Note(said string) ([]safefile.Change, error) {
	note := transcript.Mark{Line: s.Transcript.Lines, Text: strings.TrimSpace(redact.Safe(said)), ByModel: s.Project.Env.InsideHost}
	if note.Text == "" {
		return nil, errors.New("the note is empty")
	}
	return s.updateMarks(func(m *transcript.Marks) {
		m.Notes = append(slices.DeleteFunc(m.Notes, func(old transcript.Mark) bool { return old.Text == note.Text && old.ByModel == note.ByModel }), note)
	})
}

// Forget removes one pin or note.
func (s *Session) Forget(mark transcript.Mark) ([]safefile.Change, error) {
	if s.Project.Env.InsideHost && !mark.ByModel {
		return nil, hint.Errorf("run this in a terminal of your own", "what the user wrote cannot be removed from inside Claude Code")
	}
	is := func(m transcript.Mark) bool { return m == mark }
	return s.updateMarks(func(m *transcript.Marks) {
		m.Pins, m.Notes = slices.DeleteFunc(m.Pins, is), slices.DeleteFunc(m.Notes, is)
	})
}

// MarkWith is the one note, or pin from a cleared session, that holds some words.
func (s *Session) MarkWith(words string) (transcript.Mark, error) {
	holds := text.NewFinder(words).In
	found := slices.DeleteFunc(slices.Concat(s.Marks.Notes, s.Marks.Pins), func(m transcript.Mark) bool { return !holds(m.Text) || m.Speaker != "" && m.From == "" })
	if len(found) != 1 {
		return transcript.Mark{}, hint.Errorf("give words that exactly one holds", "%s hold %q", text.Count(len(found), "note"), words)
	}
	return found[0], nil
}

// SavePrep stores the model's account of its state, and returns the text under each heading as it was read back.
func (s *Session) SavePrep(prep string) ([]string, error) {
	mark := transcript.Mark{Line: s.Transcript.Lines, Text: redact.Safe(prep)}
	if _, err := snapshot.ParsePrep(mark.Text); err != nil {
		return nil, err
	}
	if _, err := s.updateMarks(func(m *transcript.Marks) { m.Prep = mark }); err != nil {
		return nil, hint.Errorf("run /compact all the same: a prep given inline in the command is taken from the transcript", "%w", err)
	}
	stored, _, err := s.Project.Store().Marks(s.ID)
	if err != nil || stored.Prep != mark {
		return nil, errors.Join(fmt.Errorf("%s: what was read back differs", s.MarksPath()), err)
	}
	return snapshot.ParsePrep(stored.Prep.Text)
}

// Prep is the latest prep in full, or "".
func (s *Session) Prep() string { return snapshot.PrepText(s.input()) }

// MarksPath is the file that holds the session's marks.
func (s *Session) MarksPath() string { return s.Project.Store().MarksPath(s.ID) }

// AcrossClear is the pins and notes as they stand in the session that follows /clear.
func AcrossClear(cleared string, marks transcript.Marks) transcript.Marks {
	kept := transcript.Marks{Pins: slices.Clone(marks.Pins), Notes: slices.Clone(marks.Notes)}
	for i := range kept.Pins {
		kept.Pins[i].From = cmp.Or(kept.Pins[i].From, cleared)
	}
	for i := range kept.Notes {
		kept.Notes[i].Line = 0
	}
	return kept
}

// Pinned reports whether a line, or a sentence of it, is pinned.
func (s *Session) Pinned(line int) bool { return slices.ContainsFunc(s.Marks.Pins, on(line)) }

// Dropped reports whether a line is dropped.
func (s *Session) Dropped(line int) bool { return slices.ContainsFunc(s.Marks.Drops, on(line)) }
