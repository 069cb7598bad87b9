package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"holdfast/core/session"
	"holdfast/core/snapshot"
	"holdfast/core/sys/hint"
	"holdfast/core/text"
)

func (a app) prep() *cobra.Command {
	var name string
	var showStored bool
	cmd := &cobra.Command{
		Use:   "prep",
		Short: "Store Claude's own account of its work (/compact-prep runs this)",
		RunE: func(cmd *cobra.Command, _ []string) error {
			if name == "" && a.env.SessionID == "" && !showStored {
				const fix = "pass --session with this session's id"
				return hint.Errorf(fix, "no session id was given, and prep never guesses")
			}
			s, err := a.edit(name)
			if s == nil { // A broken config must not cost a prep.
				return err
			}
			if showStored && s.Prep() == "" {
				return errors.New("this session has no prep")
			} else if showStored {
				return say(cmd, "%s", s.Prep())
			}
			prep, err := readStdin(cmd)
			if err != nil {
				return err
			}
			bodies, err := s.Marker().SavePrep(prep)
			if err != nil {
				return err
			}
			return say(cmd, "%s", prepReceipt(s, bodies))
		},
	}
	cmd.Flags().BoolVar(&showStored, "show", false, "print the session's latest prep instead")
	return a.withSessionFlag(cmd, &name)
}

var unconfirmedWords = []string{"unconfirmed", "unverified", "未確認", "未确认"}

func prepReceipt(s *session.Session, bodies []string) string {
	var saved, empty, unconfirmed []string
	for i, body := range bodies {
		heading, key := snapshot.PrepHeadings[i], text.DedupKey(body)
		if snapshot.SaysNothing(body) {
			empty = append(empty, heading)
			continue
		}
		saved = append(saved, heading)
		if slices.ContainsFunc(unconfirmedWords, func(word string) bool { return strings.Contains(key, word) }) {
			unconfirmed = append(unconfirmed, heading)
		}
	}
	list := func(headings []string) string { return cmp.Or(strings.Join(headings, ", "), "none") }
	receipt := fmt.Sprintf("Stored and read back: %s\nSaved: %s\nEmpty: %s\nUnconfirmed: %s\n",
		s.MarksPath(), list(saved), list(empty), list(unconfirmed))
	if room := snapshot.PrepRoom(s.Project.Config.Budget); text.Units(strings.Join(bodies, "")) > room {
		receipt += fmt.Sprintf("It is over %s characters, ", text.Number(room))
		receipt += "so the brief will shorten its longest sections and say where the rest is.\n"
	}
	return receipt + "Now run /compact."
}
