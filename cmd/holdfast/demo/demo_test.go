package demo

import (
	"os"
	"strings"
	"testing"
	"time"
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
