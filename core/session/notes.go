package session

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"holdfast/core/claude/transcript"
	"holdfast/core/conversation/redact"
	"holdfast/core/snapshot"
	"holdfast/core/sys/hint"
	"holdfast/core/sys/safefile"
	"holdfast/core/text"
)

// Note adds some words to every snapshot of the session.
func (s *Session) Note(words string) ([]safefile.Change, error) {
	if err := text.CheckUTF8([]byte(words)); err != nil {
		return nil, fmt.Errorf("the note is %w", err)
	}
	note := transcript.Mark{Line: s.Transcript.Lines, Text: strings.TrimSpace(redact.Safe(words)), ByModel: s.byModel()}
	if note.Text == "" {
		return nil, errors.New("the note is empty")
	}
	return s.updateMarks(func(m *transcript.Marks) error {
		same := slices.IndexFunc(m.Notes, func(old transcript.Mark) bool { return old.Text == note.Text })
		if same >= 0 {
			if !s.mayChange(m.Notes[same]) {
				return nil // The user has already said it.
			}
			m.Notes = slices.Delete(m.Notes, same, same+1)
		}
		m.Notes = append(m.Notes, note)
		return nil
	})
}

// Forget removes one pin or note.
func (s *Session) Forget(mark transcript.Mark) ([]safefile.Change, error) {
	if !s.mayChange(mark) {
		return nil, usersMark("made this note or pin")
	}
	same := func(m transcript.Mark) bool { return m == mark }
	return s.updateMarks(func(m *transcript.Marks) error {
		m.Pins = slices.DeleteFunc(m.Pins, same)
		m.Notes = slices.DeleteFunc(m.Notes, same)
		return nil
	})
}

// MarkWith is the one note, or pin from before a /clear, that holds some words. Neither has a line to name it by.
func (s *Session) MarkWith(words string) (transcript.Mark, error) {
	finder := text.NewFinder(words)
	oldPins := slices.DeleteFunc(slices.Clone(s.Marks.Pins), func(m transcript.Mark) bool { return m.From == "" })
	found := slices.DeleteFunc(slices.Concat(s.Marks.Notes, oldPins), func(m transcript.Mark) bool {
		return !finder.In(m.Text)
	})
	// A note whose whole text is also part of another could otherwise never be named.
	if whole := slices.IndexFunc(found, func(m transcript.Mark) bool { return m.Text == words }); whole >= 0 {
		return found[whole], nil
	}
	if len(found) != 1 {
		return transcript.Mark{}, hint.Errorf("give words that are in exactly one note",
			"%q is in %s", words, text.Count(len(found), "note"))
	}
	return found[0], nil
}

// SavePrep stores the model's account of its state, and returns the text under each heading as it was read back.
func (s *Session) SavePrep(prep string) ([]string, error) {
	mark := transcript.Mark{Line: s.Transcript.Lines, Text: redact.Safe(prep)}
	if _, err := snapshot.ParsePrep(mark.Text); err != nil {
		return nil, err
	}
	_, err := s.updateMarks(func(m *transcript.Marks) error {
		m.Prep = mark
		return nil
	})
	if err != nil {
		return nil, hint.Errorf("run /compact anyway: holdfast also reads this text from the transcript", "%w", err)
	}
	stored, _, err := s.Project.Store().Marks(s.ID)
	if err != nil || stored.Prep != mark {
		return nil, errors.Join(fmt.Errorf("%s: the saved text differs from what was given", s.MarksPath()), err)
	}
	return snapshot.ParsePrep(stored.Prep.Text)
}

// Prep is the latest prep in full, or "".
func (s *Session) Prep() string { return snapshot.PrepText(s.input()) }
