package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"holdfast/core/redact"
	"holdfast/core/session"
	"holdfast/core/transcript"
)

type lineEdit func(s *session.Session, line int) (receipt string, err error)

// onEvent is an edit of what the line holds. A tool's result stands for its call.
func onEvent(do func(*session.Session, *transcript.Event) (string, error)) lineEdit {
	return func(s *session.Session, line int) (string, error) {
		e, err := s.EventAt(line)
		if err != nil {
			return "", err
		}
		receipt, err := do(s, e)
		return fmt.Sprintf("L%d %s", e.Line, receipt), err
	}
}

// lineCommand makes a command that takes [SESSION] L12.
func (a app) lineCommand(name, short string, do lineEdit) *cobra.Command {
	return &cobra.Command{
		Use:               name + " SESSION L12",
		Long:              short + ". SESSION can be left out.",
		Short:             short,
		Args:              cobra.RangeArgs(1, 2),
		ValidArgsFunction: a.completeSession,
		RunE: func(cmd *cobra.Command, args []string) error {
			session, line, err := sessionAndLine(args)
			if err != nil {
				return err
			}
			s, err := a.edit(session)
			if err != nil {
				return err
			}
			receipt, err := do(s, line)
			if err != nil {
				return err
			}
			return say(cmd, "%s", receipt)
		},
	}
}

func (a app) pin() *cobra.Command {
	var words string
	cmd := a.lineCommand("pin", "Always carry a line", onEvent(func(s *session.Session, e *transcript.Event) (_ string, err error) {
		var sentence string
		if words != "" {
			if sentence, err = session.SentenceWith(e, words); err != nil {
				return "", err
			}
		}
		pinned, _, err := s.Pin(e, sentence)
		return "pinned: " + redact.Excerpt(pinned, 200), err
	}))
	cmd.Flags().StringVar(&words, "sentence", "", "pin only the sentence that holds these words")
	return cmd
}

func (a app) drop() *cobra.Command {
	return a.lineCommand("drop", "Never carry a line", onEvent(func(s *session.Session, e *transcript.Event) (string, error) {
		_, err := s.Drop(e)
		return "dropped: " + redact.Excerpt(e.Subject(), 200), err
	}))
}

func (a app) reset() *cobra.Command {
	return a.lineCommand("reset", "Take back a pin or a drop", func(s *session.Session, line int) (string, error) {
		if e, err := s.EventAt(line); err == nil { // there is none where a queued message has moved since it was marked
			line = e.Line
		}
		if !s.Pinned(line) && !s.Dropped(line) {
			return fmt.Sprintf("L%d was neither pinned nor dropped", line), nil
		}
		_, err := s.Reset(line)
		return fmt.Sprintf("L%d is left to the ranking again", line), err
	})
}

func (a app) note() *cobra.Command {
	var name string
	var remove bool
	cmd := &cobra.Command{
		Use:   "note TEXT",
		Short: "Add a line of your own to what is carried",
		Args:  cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			s, err := a.edit(name)
			if err != nil {
				return err
			}
			said, did := strings.Join(args, " "), "Noted for"
			if remove {
				mark, err := s.MarkWith(said)
				if err != nil {
					return err
				}
				if _, err = s.Forget(mark); err != nil {
					return err
				}
				said, did = mark.Text, "Removed from"
			} else if _, err = s.Note(said); err != nil {
				return err
			}
			return say(cmd, "%s %s: %s", did, session.ShortID(s.ID), redact.Excerpt(said, 200))
		},
	}
	cmd.Flags().BoolVar(&remove, "remove", false, "remove the note, or the pin from before /clear, that holds TEXT")
	return a.withSessionFlag(cmd, &name)
}
