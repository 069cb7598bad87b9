package main

import (
	"os"
	"strings"
	"testing"
	"time"

	"holdfast/cmd/holdfast/demo"
	"holdfast/core/session"
)

func TestTheReadmeQuotesTheDemosSnapshot(t *testing.T) {
	env, path, err := demo.Create(t.TempDir(), time.Date(2026, 12, 1, 12, 0, 0, 0, time.UTC))
	if err != nil {
		t.Fatal(err)
	}
	s, err := session.Follow(env, path).Load()
	if err != nil {
		t.Fatal(err)
	}
	readme, err := os.ReadFile("../../README.md")
	if err != nil {
		t.Fatal(err)
	}
	_, sample, found := strings.Cut(string(readme), "```markdown")
	sample, _, _ = strings.Cut(sample, "```")
	if !found {
		t.Error("the README has no sample")
	}
	snapshot := s.Snapshot().Text
	for line := range strings.Lines(sample) {
		if !strings.Contains(snapshot, strings.TrimSpace(line)) {
			t.Errorf("the demo's snapshot lacks %q", line)
		}
	}
	if t.Failed() {
		t.Log(snapshot)
	}
}
