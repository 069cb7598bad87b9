package demo

import (
	"os"
	"strings"
	"testing"
	"time"

	"holdfast/core/session"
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

// demo.tape rescues the nearest miss and drops the aside, so a change of the ranking can outdate it.
func TestTheRecordingHasALineToRescueAndOneToDrop(t *testing.T) {
	env, path, err := Create(t.TempDir(), time.Date(2026, 3, 2, 9, 0, 0, 0, time.UTC))
	if err != nil {
		t.Fatal(err)
	}
	s, err := session.Follow(env, path).Load()
	if err != nil {
		t.Fatal(err)
	}
	snap := s.Snapshot()
	misses := snap.LeftOutItems()
	if len(misses) == 0 || !strings.Contains(misses[0].Text, "staging replica") {
		t.Errorf("the nearest miss is not the one about the staging replica: %+v", misses)
	}
	if !strings.Contains(snap.Text, "good lunch") {
		t.Errorf("the aside about lunch is not carried:\n%s", snap.Text)
	}
}
