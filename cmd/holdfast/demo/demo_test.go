package demo

import (
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"holdfast/core/session"
	"holdfast/core/snapshot"
)

func TestTheSessionHoldsAReminderFromItsOwnLessons(t *testing.T) {
	_, path, err := Create(t.TempDir(), time.Date(2026, 3, 2, 9, 0, 0, 0, time.UTC))
	if err != nil {
		t.Fatal(err)
	}
	transcript, err := os.ReadFile(path)
	if err != nil || !strings.Contains(string(transcript), "keep their CRLF line ends on purpose") {
		t.Errorf("the lesson about the fixtures was not delivered: %v", err)
	}
}

// demo.tape rescues the first line that is left out, so a change of the ranking can outdate it.
func TestTheRecordingHasARuleToRescue(t *testing.T) {
	env, path, err := Create(t.TempDir(), time.Date(2026, 3, 2, 9, 0, 0, 0, time.UTC))
	if err != nil {
		t.Fatal(err)
	}
	if err := ShrinkBudget(env); err != nil {
		t.Fatal(err)
	}
	s, err := session.Follow(env, path).Load()
	if err != nil {
		t.Fatal(err)
	}
	snap := s.Snapshot()
	misses := snap.LeftOutItems()
	first := slices.IndexFunc(misses, snapshot.Item.ByUser)
	if first < 0 || !strings.Contains(misses[first].Text, "migration that has shipped") {
		t.Errorf("the first of the user's words left out is not the rule about migrations: %+v", misses)
	}
}
