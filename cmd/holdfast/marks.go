package main

import (
	"strings"

	"github.com/spf13/cobra"

	"holdfast/core/session"
	"holdfast/core/sys/hint"
	"holdfast/core/text"
)

// A markAction changes the marks on some lines, and returns what to tell the user.
type markAction func(s *session.Session, first, last int) (string, error)

// markCommand makes a command that takes [SESSION] L12[-40].
func (a app) markCommand(name, short, details string, action markAction) *cobra.Command {
	return &cobra.Command{
		Use:   name + " [SESSION] L12[-40]",
		Short: short,
		Long:  short + ". " + details,
		Args:  cobra.RangeArgs(1, 2),
		RunE: func(cmd *cobra.Command, args []string) error {
			from, to, err := parseLines(args[len(args)-1])
			if err != nil {
				return err
			}
			s, err := a.edit(first(args[:len(args)-1]))
			if err != nil {
				return err
			}
			message, err := action(s, from, to)
			if err != nil {
				return err
			}
			return say(cmd, "%s", message)
		},
	}
}

func (a app) pin() *cobra.Command {
	var words string
	cmd := a.markCommand("pin", "Always keep a line, or a range of lines, in the snapshot",
		"A pinned tool call brings an excerpt of its result. A range with many tool calls pins only its messages.",
		func(s *session.Session, first, last int) (string, error) {
			if words != "" {
				return pinSentence(s, first, last, words)
			}
			receipt, err := s.Marker().Pin(first, last)
			return describeMarks(receipt, "pinned"), err
		})
	cmd.Flags().StringVar(&words, "sentence", "", "pin only the sentence that holds these words")
	return cmd
}

func pinSentence(s *session.Session, first, last int, words string) (string, error) {
	if first != last {
		return "", hint.Errorf("name one line, such as L12", "--sentence cannot be used with a range")
	}
	e, err := s.EventAt(first)
	if err != nil {
		return "", err
	}
	sentence, err := session.SentenceWith(e, words)
	if err != nil {
		return "", err
	}
	receipt, err := s.Marker().PinSentence(e, sentence)
	return describeMarks(receipt, "pinned"), err
}

func (a app) drop() *cobra.Command {
	return a.markCommand("drop", "Keep a line, or a range of lines, out of the snapshot",
		"Any pins on those lines are removed.",
		func(s *session.Session, first, last int) (string, error) {
			receipt, err := s.Marker().Drop(first, last)
			return describeMarks(receipt, "dropped"), err
		})
}

func (a app) reset() *cobra.Command {
	return a.markCommand("reset", "Remove the pins and drops from a line, or a range of lines",
		"holdfast then decides again whether those lines go into the snapshot.",
		func(s *session.Session, first, last int) (string, error) {
			receipt, err := s.Marker().Reset(first, last)
			if len(receipt.Changes) == 0 {
				return receipt.Lines() + " was neither pinned nor dropped", err
			}
			return receipt.Lines() + " is no longer pinned or dropped", err
		})
}

func describeMarks(r session.Receipt, verb string) string {
	message := r.Lines() + " " + verb + ": "
	if r.Count > 1 {
		message += text.Count(r.Count, "item") + ", starting with "
	}
	message += r.Text.Excerpt(200)
	if r.TooMany > 0 {
		message += "\nNot pinned: " + text.Count(r.TooMany, "earlier item") + ". A snapshot cannot hold that much."
	}
	if r.Unpinned > 0 {
		message += "\nThis removed " + text.Count(r.Unpinned, "pin") + "."
	}
	return message
}

func (a app) note() *cobra.Command {
	var name string
	var remove bool
	cmd := &cobra.Command{
		Use:   "note TEXT",
		Short: "Add your own words to the snapshot",
		Args:  cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			s, err := a.edit(name)
			if err != nil {
				return err
			}
			words := strings.Join(args, " ")
			if remove {
				return removeNote(cmd, s, words)
			}
			if _, err = s.Marker().Note(words); err != nil {
				return err
			}
			return say(cmd, "Noted for %s: %s", session.ShortID(s.ID), s.Conversation.Secrets.Mask(words).Excerpt(200))
		},
	}
	cmd.Flags().BoolVar(&remove, "remove", false, "remove the note, or the pin that has no line, that holds TEXT")
	return a.withSessionFlag(cmd, &name)
}

func removeNote(cmd *cobra.Command, s *session.Session, words string) error {
	mark, err := session.MarkWith(s.Marks, words)
	if err != nil {
		return err
	}
	if _, err = s.Marker().Forget(mark); err != nil {
		return err
	}
	return say(cmd, "Removed from %s: %s", session.ShortID(s.ID), mark.Text.Excerpt(200))
}
