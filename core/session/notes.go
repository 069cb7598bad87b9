package session

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"holdfast/core/conversation"
	"holdfast/core/snapshot"
	"holdfast/core/sys/hint"
	"holdfast/core/sys/safefile"
	"holdfast/core/text"
)

// Note adds some words to every snapshot of the session.
func (k Marker) Note(words string) ([]safefile.Change, error) {
	if err := text.CheckUTF8([]byte(words)); err != nil {
		return nil, fmt.Errorf("the note is %w", err)
	}
	note, secrets := k.markNow(strings.TrimSpace(text.Clean(words)))
	note.ByModel = k.byModel
	if note.Text.IsEmpty() {
		return nil, errors.New("the note is empty")
	}
	return k.update(func(m *conversation.Marks) error {
		m.Secrets = append(m.Secrets, secrets...)
		same := slices.IndexFunc(m.Notes, func(old conversation.Mark) bool { return old.Text == note.Text })
		if same >= 0 {
			if !k.mayChange(m.Notes[same]) {
				return nil // The user has already said it.
			}
			m.Notes = slices.Delete(m.Notes, same, same+1)
		}
		m.Notes = append(m.Notes, note)
		return nil
	})
}

// markNow makes a note or a prep that stands after all that has been said so far.
// It also returns the secrets that the session first learns of from these words.
func (k Marker) markNow(words string) (conversation.Mark, []conversation.Fingerprint) {
	c := k.session.Conversation
	named := conversation.SecretsIn(words)
	masked := conversation.Join(c.Secrets, named).Mask(words)
	return conversation.Mark{Record: k.latest(), Line: c.Lines, Text: masked}, named.Beyond(c.Secrets)
}

// Forget removes one pin or note.
func (k Marker) Forget(mark conversation.Mark) ([]safefile.Change, error) {
	if !k.mayChange(mark) {
		return nil, usersMark("made this note or pin")
	}
	same := func(m conversation.Mark) bool { return m == mark }
	return k.update(func(m *conversation.Marks) error {
		m.Pins = slices.DeleteFunc(m.Pins, same)
		m.Notes = slices.DeleteFunc(m.Notes, same)
		return nil
	})
}

// MarkWith is the one note, or pin without a line in this transcript, that holds some words.
func MarkWith(marks conversation.Marks, words string) (conversation.Mark, error) {
	finder := text.NewFinder(words)
	oldPins := slices.DeleteFunc(slices.Clone(marks.Pins), func(m conversation.Mark) bool { return m.Within(1, math.MaxInt) })
	found := slices.DeleteFunc(slices.Concat(marks.Notes, oldPins), func(m conversation.Mark) bool {
		return !finder.In(m.Text.String())
	})
	// A note whose whole text is also part of another could otherwise never be named.
	if whole := slices.IndexFunc(found, func(m conversation.Mark) bool { return m.Text.String() == words }); whole >= 0 {
		return found[whole], nil
	}
	if len(found) != 1 {
		return conversation.Mark{}, hint.Errorf("give words that are in exactly one note",
			"%q is in %s", words, text.Count(len(found), "note"))
	}
	return found[0], nil
}

// SavePrep stores the model's account of its state, and returns the text under each heading as it was read back.
func (k Marker) SavePrep(prep string) ([]string, error) {
	mark, secrets := k.markNow(prep)
	if _, err := snapshot.ParsePrep(mark.Text.String()); err != nil {
		return nil, err
	}
	_, err := k.update(func(m *conversation.Marks) error {
		m.Prep = mark
		m.Secrets = append(m.Secrets, secrets...)
		return nil
	})
	if err != nil {
		return nil, hint.Errorf("run /compact anyway: holdfast also reads this text from the transcript", "%w", err)
	}
	stored, _, err := k.session.Project.Store().Marks(k.session.ID)
	if err != nil || stored.Prep != mark {
		return nil, errors.Join(fmt.Errorf("%s: the saved text differs from what was given", k.session.MarksPath()), err)
	}
	return snapshot.ParsePrep(stored.Prep.Text.String())
}
